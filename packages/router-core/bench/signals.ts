// How true the status facts and the stuck signal are on public transcripts: node bench/signals.ts FOLDER
// FOLDER holds transcripts of the repositories in signals-sources.tsv as OWNER+NAME/BLOB.jsonl, where BLOB is git's id of
// the file. Fires that signals-labels.tsv does not judge are printed.

import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NO_TURN, type Turn, withActivity } from "../src/activity/turn.ts";
import { footnoteOf, statusOf } from "../src/activity/turn-wording.ts";
import { loadBuiltinReader } from "../src/readers/builtin/load-builtin-reader.ts";
import { readHistory } from "../src/report/read-history.ts";
import { type Replayed, replayHistory } from "../src/report/replay.ts";

const KINDS = { tests: /tests? /, types: /type check /, build: /build /, lint: /lint /, other: /a check / };

const reader = loadBuiltinReader();
const [, , folder = ""] = process.argv;
if (!folder) throw new Error("Name the folder of the transcripts.");

const readTable = (name: string): string[][] =>
  readFileSync(new URL(name, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .filter((row) => !row.startsWith("#"))
    .slice(1)
    .map((row) => row.split("\t"));

/** Replays one transcript as the report does. */
async function replayOf(path: string): Promise<Replayed[]> {
  const replayed: Replayed[] = [];
  const history = replayHistory(reader, () => (each) => void replayed.push(each));
  await readHistory([{ path, bytes: 0, changedAt: 0 }], {
    onBatch: history.push,
    onRead() {},
    onUnreadable() {},
  });
  history.end();
  return replayed;
}

async function turnAt(file: string, line: number): Promise<Turn> {
  let turn = NO_TURN;
  for (const { note, activity } of await replayOf(file)) {
    if (!("line" in note) || note.line <= line) continue;
    if (note.type === "prompt") break;
    if (activity) turn = withActivity(turn, activity);
  }
  return turn;
}

/** Every claim must hold. Silence counts as false, unless the turn changed nothing that matters. */
function isTrue(turn: Turn, [files = "", ran, passed = "", failing = "", lost]: string[]): boolean {
  const status = statusOf(turn);
  const [least = 0, most = files.endsWith("+") ? Number.NaN : least] = (files.match(/\d+/g) ?? []).map(
    Number,
  );
  if (status === null) return least === 0;
  const [, atLeast, count] = /(at least )?(\d+) files? changed/.exec(status) ?? [];
  const kind = Object.entries(KINDS).find(([, words]) => words.test(status))?.[0] ?? "";
  const holds = (kinds: string): boolean => kinds.includes(kind) || (kind === "other" && kinds !== "-");
  return [
    !count || (atLeast ? Number(count) <= (most || least) : Number(count) >= least && Number(count) <= most),
    !status.includes("nothing ran") || ran === "nothing",
    !status.includes(" passed") || holds(passed),
    !status.includes(" failing") || holds(failing),
    (/skipped|deleted/.exec(footnoteOf(turn) ?? "")?.[0] ?? "-") === lost,
  ].every(Boolean);
}

const turns = { labelled: 0, true: 0, "with a verdict or 'nothing ran'": 0 };
for (const [repository = "", blob, line, ...label] of readTable("signals-turns.tsv")) {
  const file = join(folder, repository.replace("/", "+"), `${blob}.jsonl`);
  if (!existsSync(file)) continue;
  const turn = await turnAt(file, Number(line));
  turns.labelled += 1;
  if (/passed|failing|nothing ran/.test(statusOf(turn) ?? "")) turns["with a verdict or 'nothing ran'"] += 1;
  if (isTrue(turn, label)) turns.true += 1;
  else console.log("False:", repository, blob, line, label.join(" "), "→", statusOf(turn), footnoteOf(turn));
}
console.table({ turns });

const verdicts = new Map(
  readTable("signals-labels.tsv").map((cells) => [cells.slice(0, 3).join("\t"), cells[3]]),
);
const stuck = { transcripts: 0, fires: 0, right: 0, wrong: 0 };
for (const name of globSync("*/*.jsonl", { cwd: folder }).sort()) {
  const [repository = "", blob] = name.replace(".jsonl", "").split(/[\\/]/);
  for (const { note, effects } of await replayOf(join(folder, name))) {
    if (!effects.some((effect) => effect.type === "observed" && effect.record.signal === "stuck-check"))
      continue;
    const key = [repository.replace("+", "/"), blob, "line" in note && note.line].join("\t");
    const verdict = verdicts.get(key);
    stuck.fires += 1;
    if (verdict === "right" || verdict === "wrong") stuck[verdict] += 1;
    else console.log(key);
  }
  stuck.transcripts += 1;
}
console.table({ stuck });
