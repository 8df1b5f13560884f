import { isUtf8 } from "node:buffer";
import { createLineCutter, readLineBytes, type StreamedLine } from "@evenhand/ledger/node";
import type { HostProfile } from "../hosts/host-profile.ts";
import type { Entry, RowReader } from "../hosts/transcripts/entry.ts";
import { TRANSCRIPT_FORMATS } from "../hosts/transcripts/formats.ts";
import { isRow } from "../hosts/transcripts/rows.ts";
import type { Chunks } from "./file-chunks.ts";

export type LineProblem = Extract<StreamedLine, { problem: string }>["problem"];

/** An entry and where it stands. `line` counts from 1. */
export interface Placed {
  readonly entry: Entry;
  readonly host: HostProfile;
  readonly file: string;
  readonly line: number;
  readonly bytes: number;
}

const CLOSING_BRACE = 0x7d;

/**
 * The entries of each chunk of one transcript, whichever host wrote it, with all that it wrote twice. A file of another
 * kind has none.
 */
export async function* readTranscript(
  chunks: Chunks,
  file = "",
  onBadLine?: (problem: LineProblem, line: number) => void,
): AsyncGenerator<Placed[]> {
  let host: HostProfile | undefined;
  let reader: RowReader | undefined;
  const placed: Placed[] = [];

  function skim(bytes: Buffer): Entry | undefined {
    try {
      return bytes[bytes.length - 1] === CLOSING_BRACE && isUtf8(bytes) ? reader?.skim?.(bytes) : undefined;
    } catch {
      return undefined;
    }
  }

  function parse(bytes: Buffer | undefined, line: number): Entry | undefined {
    const read = readLineBytes(bytes, line);
    if (!read) return undefined;
    if (!("value" in read)) return void onBadLine?.(read.problem, line);
    const row = read.value;
    if (!isRow(row)) return void onBadLine?.("not-json", line);
    if (!reader) {
      const format = TRANSCRIPT_FORMATS.find(({ recognises }) => recognises(row));
      [host, reader] = [format?.host, format?.open(file)];
    }
    return reader?.read(row);
  }

  const cutter = createLineCutter((bytes, line) => {
    const entry = (bytes && reader && skim(bytes)) ?? parse(bytes, line);
    if (host && bytes && entry?.found.length) placed.push({ entry, host, file, line, bytes: bytes.length });
  });
  for await (const chunk of chunks) {
    cutter.push(chunk);
    yield placed.splice(0);
  }
  cutter.end();
  yield placed;
}
