import { accessSync, constants, existsSync, promises, statSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { TRANSCRIPT_HOSTS } from "../hosts/command-line.ts";
import { TRANSCRIPT_FORMATS } from "../hosts/transcripts/formats.ts";
import { EXTENSION, findTranscripts, type Transcripts } from "../report/find-transcripts.ts";
import type { Gatherer } from "../report/findings.ts";
import { plainPath } from "../report/plain-path.ts";
import { readHistory } from "../report/read-history.ts";
import type { Report } from "../report/report.ts";
import { createProgress, megabytesOf } from "./display.ts";
import { findHome, requireHome } from "./home.ts";
import { describeFileError, EXIT, InputError, print, printJson, warn } from "./output.ts";

const REPORT_OPTIONS = { json: { type: "boolean" }, html: { type: "string" } } as const;
const WARNINGS_SHOWN = 5;
/** Below this a second thread takes longer to start than it saves. */
const BYTES_FOR_A_WORKER = 8 * 1024 * 1024;

async function orRefuse(action: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    throw new InputError(`cannot ${plainPath(action)}: ${describeFileError(error)}`);
  }
}

/** Before the transcripts are read, which can take a while. */
function checkWritable(page: string): void {
  const stats = statSync(page, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Error("it is a folder; name a file in it");
  accessSync(stats ? page : `${dirname(page)}/`, constants.W_OK);
}

function refuseToOverwrite(page: string, found: Transcripts): void {
  // `--html *.jsonl` names a transcript that is no input.
  if (EXTENSION.test(page) || (existsSync(page) && statSync(page).isFile() && found.includes(statSync(page))))
    throw new InputError(
      `${plainPath(page)} is named like a transcript or is one; give --html another file, such as report.html`,
    );
}

/** The page quotes prompts, so it is private even where it replaces a file that was not. */
async function writePrivately(path: string, text: string): Promise<void> {
  const file = await promises.open(path, "w", 0o600);
  try {
    if ((await file.stat()).isFile()) await file.chmod(0o600);
    await file.writeFile(text);
  } finally {
    await file.close();
  }
}

async function writePage(page: string, report: Report): Promise<void> {
  const { reportPage } = await import("../report/page/page.ts");
  const text = reportPage(report);
  return orRefuse(`write ${page}`, () => writePrivately(page, text));
}

/** With no home folder, those that a variable has moved are still found. */
function usualFolders(): string[] {
  const under = (home: string): string[] =>
    TRANSCRIPT_FORMATS.flatMap(({ folders }) => folders(process.env, home));
  const moved = findHome() ? [] : under("~").filter((folder) => !folder.startsWith("~"));
  return moved.length > 0 ? moved : under(requireHome("name the transcripts: evenhand report PATH…"));
}

async function gathererFor(bytes: number): Promise<Gatherer> {
  if (bytes < BYTES_FOR_A_WORKER) return (await import("../report/findings.ts")).gatherFindings();
  const { gatherInWorker } = await import("../report/in-worker.ts");
  return gatherInWorker(new URL("./report-worker.js", import.meta.url));
}

async function reportOn(paths: readonly string[], page: string | undefined): Promise<Report> {
  const progress = createProgress();
  let unreadableFiles = 0;
  function onUnreadable(path: string, error: unknown): void {
    progress.clear();
    if (++unreadableFiles <= WARNINGS_SHOWN)
      warn(`cannot read ${plainPath(path)}: ${describeFileError(error)}`);
  }
  const found = findTranscripts(paths.filter(existsSync), onUnreadable);
  if (page !== undefined) refuseToOverwrite(page, found);

  const gatherer = await gathererFor(found.bytes);
  let done = 0;
  function onRead(bytes: number): void {
    done += bytes;
    progress.show(done, found.bytes, megabytesOf);
  }
  const { transcripts, skipped } = await readHistory(found.files, {
    onBatch: gatherer.push,
    onRead,
    onUnreadable,
  });
  const findings = await gatherer.finish();
  progress.clear();
  return { ...findings, transcripts, skipped: { ...skipped, unreadableFiles } };
}

export async function reportCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: REPORT_OPTIONS, allowPositionals: true });
  const { html: page, json } = values;
  for (const path of positionals) await orRefuse(`read ${path}`, () => accessSync(path, constants.R_OK));
  if (page === "" || page === "-")
    throw new InputError("--html needs the name of a file, such as report.html");
  if (page !== undefined) await orRefuse(`write ${page}`, () => checkWritable(page));
  const isNamed = positionals.length > 0;
  const paths = isNamed ? positionals : usualFolders();

  const report = await reportOn(paths, page);

  if (Object.keys(report.transcripts).length === 0) {
    const { describeSkipped } = await import("../report/wording.ts");
    const message = [
      `found no transcript of ${TRANSCRIPT_HOSTS} in`,
      ...paths.map((path) => `  ${plainPath(path)}`),
      ...describeSkipped(report),
      isNamed
        ? "A transcript is a UTF-8 .jsonl file with one JSON object a line, as the host wrote it."
        : "If yours are elsewhere: evenhand report PATH…",
    ].join("\n");
    if (isNamed) throw new InputError(message);
    warn(message);
    if (page !== undefined) warn(`did not write ${plainPath(page)}`);
    if (json) printJson(report);
    return EXIT.ok;
  }
  // The page first: a reader of stdout that stops early, such as `head`, ends the process.
  const failure =
    page === undefined ? undefined : await writePage(page, report).catch((error: unknown) => error);
  const width = process.stdout.columns || widthWhenPiped();
  if (json) printJson(report);
  else
    print((await import("./format-report.ts")).formatReport(report, { width, hasPage: page !== undefined }));
  if (report.skipped.firstLine) warn(`the first bad line is ${plainPath(report.skipped.firstLine)}`);
  if (failure) throw failure;
  if (page !== undefined) warn(`wrote ${plainPath(page)}`);
  return EXIT.ok;
}

function widthWhenPiped(): number {
  return /^[1-9]\d{1,2}$/.test(process.env.COLUMNS ?? "") ? Number(process.env.COLUMNS) : 100;
}
