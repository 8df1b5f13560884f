import type { TranscriptEntry } from "../hosts/transcripts/entry.ts";
import type { Conversation } from "./conversations.ts";
import { chunksOf } from "./file-chunks.ts";
import type { TranscriptFile } from "./find-transcripts.ts";
import { mergeByTime } from "./merge-by-time.ts";
import { type Note, noteOf } from "./note.ts";
import { type LineProblem, readEntries } from "./read-transcript.ts";
import { createSeen } from "./seen.ts";
import { beyond, tokensOf } from "./usage.ts";

/** How the reading of one file went. */
export interface Outcome {
  readonly path: string;
  /** Undefined if it holds no conversation. */
  host?: string;
  readonly badLines: Partial<Record<LineProblem, number>>;
  firstBadLine?: number;
  error?: { readonly errno: number | undefined; readonly message: string };
}

/** The next stretch of a history. A host's name among the notes opens the next conversation. */
export interface Batch {
  readonly notes: (Note | string)[];
  readonly outcomes: Outcome[];
  bytes: number;
}

const NOTES_IN_A_BATCH = 400;

/** Every conversation in turn, with its subagents. A file or a line that cannot be read costs no other. */
export async function* readHistory(conversations: readonly Conversation[]): AsyncGenerator<Batch> {
  let batch: Batch = { notes: [], outcomes: [], bytes: 0 };
  const meet = createSeen();
  let conversation = 0;

  async function* entriesOf({ path }: TranscriptFile): AsyncGenerator<TranscriptEntry[]> {
    const outcome: Outcome = { path, badLines: {} };
    function onRead(bytes: number): void {
      batch.bytes += bytes;
    }
    function onBadLine(problem: LineProblem, line: number): void {
      outcome.badLines[problem] = (outcome.badLines[problem] ?? 0) + 1;
      outcome.firstBadLine ??= line;
    }
    try {
      for await (const entries of readEntries(chunksOf(path, { onRead }), { file: path, onBadLine })) {
        if (entries[0]) outcome.host = entries[0].host.name;
        yield entries;
      }
    } catch (error) {
      const { errno, syscall, message } = error as NodeJS.ErrnoException;
      // A decoder's numbers are not the system's.
      outcome.error = { errno: syscall ? errno : undefined, message };
    }
    batch.outcomes.push(outcome);
  }

  /** A host may write a row again, and one failure must not pass for two. A request that has grown is news. */
  function take(entry: TranscriptEntry): void {
    const usage = "usage" in entry ? entry.usage : undefined;
    const earlier = meet(entry, usage, conversation);
    const isRepeat = earlier?.conversation === conversation;
    if (isRepeat && !(usage && tokensOf(beyond(usage, earlier)) > 0)) return;
    const note = noteOf(entry);
    if (!note) return;
    if (earlier && !isRepeat) note.isCopy = true;
    if (earlier && usage) note.counted = earlier;
    batch.notes.push(note);
  }

  for (const { file, subagents } of conversations) {
    const branches = subagents.map(({ file, startsAt }) => ({ startsAt, open: () => entriesOf(file) }));
    let isOpen = false;
    conversation += 1;
    for await (const entries of branches.length > 0
      ? mergeByTime(entriesOf(file), branches)
      : entriesOf(file)) {
      if (!isOpen && entries[0]) batch.notes.push(entries[0].host.name);
      isOpen ||= entries.length > 0;
      for (const entry of entries) take(entry);
      if (batch.notes.length < NOTES_IN_A_BATCH) continue;
      yield batch;
      batch = { notes: [], outcomes: [], bytes: 0 };
    }
  }
  yield batch;
}
