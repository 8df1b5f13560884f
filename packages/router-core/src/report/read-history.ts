import type { Found } from "../hosts/transcripts/entry.ts";
import { groupConversations } from "./conversations.ts";
import { chunksOf } from "./file-chunks.ts";
import type { TranscriptFile } from "./find-transcripts.ts";
import { mergeByTime } from "./merge-by-time.ts";
import { type Batch, noteOf } from "./note.ts";
import { plainPath } from "./plain-path.ts";
import { type LineProblem, type Placed, readTranscript } from "./read-transcript.ts";
import type { Sources } from "./report.ts";
import { createSeen } from "./seen.ts";
import { beyond, tokensOf } from "./usage.ts";

/** Of the lines that its notes come from. A count of notes would not bound memory, as one may hold a long output. */
const BYTES_IN_A_BATCH = 1536 * 1024;

interface Listener {
  /** The reading waits for it. */
  onBatch(batch: Batch): unknown;
  onRead(bytes: number): void;
  onUnreadable(path: string, error: unknown): void;
}

/** Notes every conversation in turn, with its subagents. A file or a line that cannot be read costs no other. */
export async function readHistory(files: readonly TranscriptFile[], listener: Listener): Promise<Sources> {
  const linesByProblem = { "not-json": 0, "not-text": 0, "too-long": 0 };
  const skipped: Sources["skipped"] = {
    lines: 0,
    linesByProblem,
    firstLine: null,
    otherFiles: 0,
    unreadableFiles: 0,
  };
  const transcripts: Sources["transcripts"] = {};
  const batch: Batch = [];
  let batchBytes = 0;
  const meet = createSeen();
  let conversation = 0;

  async function* entriesOf({ path }: TranscriptFile): AsyncGenerator<Placed[]> {
    let host: string | undefined;
    function onBadLine(problem: LineProblem, line: number): void {
      linesByProblem[problem] += 1;
      skipped.lines += 1;
      skipped.firstLine ??= `${plainPath(path)}:${line}`;
    }
    try {
      for await (const entries of readTranscript(chunksOf(path, listener), path, onBadLine)) {
        host ??= entries[0]?.host.name;
        yield entries;
      }
      if (!host) skipped.otherFiles += 1;
    } catch (error) {
      skipped.unreadableFiles += 1;
      listener.onUnreadable(path, error);
    }
    if (host) transcripts[host] = (transcripts[host] ?? 0) + 1;
  }

  /** A host may write a row again, and one failure must not pass for two. A request that has grown is news. */
  function take(found: Found, placed: Placed): void {
    const usage = "usage" in found ? found.usage : undefined;
    const earlier = meet(found, usage, conversation);
    const isRepeat = earlier?.conversation === conversation;
    if (isRepeat && !(usage && tokensOf(beyond(usage, earlier)) > 0)) return;
    const note = noteOf(found, placed);
    if (!note) return;
    if (earlier && !isRepeat) note.isCopy = true;
    if (earlier && usage) note.counted = earlier;
    batch.push(note);
    batchBytes += placed.bytes;
  }

  for (const { file, subagents } of await groupConversations(files)) {
    const branches = subagents.map(({ file, startsAt }) => ({ startsAt, open: () => entriesOf(file) }));
    const merged = branches.length > 0 ? mergeByTime(entriesOf(file), branches) : entriesOf(file);
    let isOpen = false;
    conversation += 1;
    for await (const entries of merged) {
      if (!isOpen && entries[0]) batch.push(entries[0].host.name);
      isOpen ||= entries.length > 0;
      for (const placed of entries) for (const found of placed.entry.found) take(found, placed);
      if (batchBytes < BYTES_IN_A_BATCH) continue;
      batchBytes = 0;
      await listener.onBatch(batch.splice(0));
    }
  }
  await listener.onBatch(batch);
  return { transcripts, skipped };
}
