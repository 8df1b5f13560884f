import { isUtf8 } from "node:buffer";
import { createLineCutter, readLineBytes, type StreamedLine } from "@evenhand/ledger/node";
import type { Entry, Row, TranscriptEntry, TranscriptFormat } from "../hosts/transcripts/entry.ts";
import { TRANSCRIPT_FORMATS } from "../hosts/transcripts/formats.ts";
import { isRow } from "../hosts/transcripts/rows.ts";
import type { Chunks } from "./file-chunks.ts";

export type LineProblem = Extract<StreamedLine, { problem: string }>["problem"];

interface ReadOptions {
  /** The name that each entry carries. */
  readonly file?: string;
  readonly onBadLine?: (problem: LineProblem, line: number) => void;
}

const CLOSING_BRACE = 0x7d;

/** The entries of each chunk of one transcript, with all that its host wrote twice. */
export async function* readEntries(
  chunks: Chunks,
  { file = "", onBadLine }: ReadOptions = {},
): AsyncGenerator<TranscriptEntry[]> {
  let format: TranscriptFormat | undefined;
  let entriesOf: ((row: Row) => Entry[]) | undefined;
  const entries: TranscriptEntry[] = [];

  function rowOf(bytes: Buffer | undefined, line: number): Row | undefined {
    const isWhole = bytes !== undefined && bytes[bytes.length - 1] === CLOSING_BRACE;
    const skimmed = isWhole && format?.skim && isUtf8(bytes) ? format.skim(bytes) : undefined;
    if (skimmed) return skimmed;
    const read = readLineBytes(bytes, line);
    if (read && "value" in read && isRow(read.value)) return read.value;
    if (read) onBadLine?.("problem" in read ? read.problem : "not-json", line);
    return undefined;
  }

  const cutter = createLineCutter((bytes, line) => {
    const row = rowOf(bytes, line);
    if (!row) return;
    format ??= TRANSCRIPT_FORMATS.find(({ recognises }) => recognises(row));
    if (!format) return;
    entriesOf ??= format.open(file);
    for (const entry of entriesOf(row)) entries.push(Object.assign(entry, { host: format.host, file, line }));
  });
  for await (const chunk of chunks) {
    cutter.push(chunk);
    yield entries.splice(0);
  }
  cutter.end();
  yield entries;
}

/** The entries of one transcript, whichever host wrote it, each at its first mention. A file of another kind has none. */
export async function* readTranscript(
  chunks: Chunks,
  options?: ReadOptions,
): AsyncGenerator<TranscriptEntry> {
  const met = new Set<string | undefined>();
  for await (const entries of readEntries(chunks, options)) {
    for (const entry of entries) {
      if (entry.id === undefined || !met.has(entry.id)) yield entry;
      met.add(entry.id);
    }
  }
}
