import { TRANSCRIPT_FORMATS } from "../hosts/transcripts/formats.ts";
import type { Classifier } from "../reading/reader.ts";
import { createAdder } from "./add-up.ts";
import { groupConversations } from "./conversations.ts";
import { plainPath } from "./excerpt.ts";
import { type Found, findTranscripts } from "./find-transcripts.ts";
import { startWorker } from "./in-worker.ts";
import { type Outcome, readHistory } from "./read-history.ts";
import type { LineProblem } from "./read-transcript.ts";
import { createReplay, type Replay } from "./replay.ts";
import type { Report, Sources } from "./report.ts";

/** Below this a second thread takes longer to start than it saves. */
const BYTES_FOR_A_WORKER = 8 * 1024 * 1024;

export interface ReportOptions {
  loadReader(): Classifier;
  /** The built `report-worker.ts`. With it, one thread reads while this one replays. */
  readonly worker?: URL | undefined;
  /** Before anything is read. It may throw, to stop. */
  onFound(found: Found): void;
  onProgress(bytesRead: number, bytes: number): void;
  onUnreadable(path: string, error: unknown): void;
}

/** Replays every conversation under `paths`. A file or a line that cannot be read is counted and costs no other. */
export async function buildReport(paths: readonly string[], options: ReportOptions): Promise<Report> {
  const linesByProblem = { "not-json": 0, "not-text": 0, "too-long": 0 };
  const skipped: Sources["skipped"] = {
    lines: 0,
    linesByProblem,
    firstLine: null,
    otherFiles: 0,
    unreadableFiles: 0,
  };
  const transcripts: Sources["transcripts"] = {};

  function onUnreadable(path: string, error: unknown): void {
    skipped.unreadableFiles += 1;
    options.onUnreadable(path, error);
  }
  const found = findTranscripts(paths, onUnreadable);
  options.onFound(found);
  const { files, bytes } = found;

  function countOutcome({ path, host, badLines, firstBadLine, error }: Outcome): void {
    for (const [problem, count] of Object.entries(badLines)) {
      linesByProblem[problem as LineProblem] += count;
      skipped.lines += count;
    }
    if (firstBadLine) skipped.firstLine ??= `${plainPath(path)}:${firstBadLine}`;
    if (error) onUnreadable(path, error);
    if (host) transcripts[host] = (transcripts[host] ?? 0) + 1;
    else if (!error) skipped.otherFiles += 1;
  }

  const reader = options.loadReader();
  const read = options.worker && bytes > BYTES_FOR_A_WORKER ? startWorker(options.worker) : readHistory;
  const adder = createAdder();
  let replay: Replay | undefined;

  function openConversation(host: string): void {
    const format = TRANSCRIPT_FORMATS.find((each) => each.host.name === host);
    replay?.end();
    replay = format && createReplay(format.host, reader, adder.openConversation(format));
  }

  let bytesRead = 0;
  for await (const batch of read(await groupConversations(files))) {
    for (const note of batch.notes) {
      if (typeof note === "string") openConversation(note);
      else replay?.push(note);
    }
    for (const outcome of batch.outcomes) countOutcome(outcome);
    bytesRead += batch.bytes;
    options.onProgress(bytesRead, bytes);
  }
  replay?.end();
  return { ...adder.finish(), transcripts, skipped };
}
