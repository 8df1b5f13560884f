import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadBuiltinReader } from "../src/readers/builtin/load-builtin-reader.ts";
import { findTranscripts } from "../src/report/find-transcripts.ts";
import { gatherFindings } from "../src/report/findings.ts";
import { readHistory } from "../src/report/read-history.ts";
import { jsonLines, runCli, scratchFolder } from "./run-cli.ts";
import { ask, CIRCLES, say } from "./transcripts.ts";

export const TASK = "Make the heading on the pricing page bigger";
export const COMPLAINTS = ["It doesn't work, the total is still wrong", "Still broken, I get the same error"];
export const LINE = "Cockpit router: complaint. Reproduce the problem first.";
/** One task that gets stuck and goes on for two requests, then one that needs a scout. */
export const STUCK_DAY = [
  say(TASK),
  ...CIRCLES,
  ask(2000, "git status"),
  ask(2000),
  say("Find all callers of the old logger"),
  ask(3000),
];

/** Each file is given by its path, as rows or as its content. They are read in this order. */
export function aFolder(files) {
  const folder = scratchFolder();
  for (const [index, [name, content]] of Object.entries(files).entries()) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), Array.isArray(content) ? jsonLines(content) : content);
    utimesSync(join(folder, name), index + 1, index + 1);
  }
  return folder;
}

export async function reportOn(paths, env = {}) {
  const { stdout, stderr, code } = await runCli(["report", "--json", ...paths], { env });
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

export const reader = loadBuiltinReader();
export const ignore = () => {};
export async function reportOf(files) {
  const { push, finish } = gatherFindings();
  const found = findTranscripts([aFolder(files)], ignore);
  const sources = await readHistory(found.files, { onBatch: push, onRead: ignore, onUnreadable: ignore });
  return { ...finish(), ...sources };
}
export const replay = (rows) => reportOf({ "a.jsonl": rows });
