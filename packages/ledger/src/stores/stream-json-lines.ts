import { isUtf8 } from "node:buffer";
import { type JsonLine, readJsonLine } from "./json-lines.ts";

/** A line of a stream. One that is `too-long` was passed over without being kept. */
export type StreamedLine = JsonLine | { readonly line: number; readonly problem: "too-long" };

const LF = 0x0a;
const CR = 0x0d;

/** Takes each line's bytes, which are valid only during the call, or undefined for one that is too long. `place` counts bytes. */
type OnLine = (bytes: Buffer | undefined, line: number, place: number) => void;

/**
 * Cuts chunks into lines, in the memory of one line. Lines end in LF, CRLF or CR. They are not decoded, so that one
 * bad byte costs one line. `maxLineBytes` is 16 MB by default.
 */
export function createLineCutter(
  onLine: OnLine,
  maxLineBytes: number = 16 * 1024 * 1024,
): { push(chunk: Uint8Array): void; end(): void } {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let line = 0;
  let isAfterCr = false;
  let bytesBefore = 0;

  function finishLine(tail: Buffer, tailStart: number): void {
    const place = bytesBefore + tailStart - heldBytes;
    line += 1;
    if (heldBytes + tail.length > maxLineBytes) onLine(undefined, line, place);
    else onLine(heldBytes === 0 ? tail : Buffer.concat([...held, tail]), line, place);
    held = [];
    heldBytes = 0;
  }

  function push(view: Uint8Array): void {
    const chunk = Buffer.from(view.buffer, view.byteOffset, view.byteLength);
    const find = (byte: number, from: number): number => {
      const index = chunk.indexOf(byte, from);
      return index < 0 ? chunk.length : index;
    };
    let start = 0;
    let nextLf = -1;
    let nextCr = -1;
    while (start < chunk.length) {
      if (isAfterCr && chunk[start] === LF) start += 1;
      if (nextLf < start) nextLf = find(LF, start);
      if (nextCr < start) nextCr = find(CR, start);
      const end = Math.min(nextLf, nextCr);
      isAfterCr = end < chunk.length && chunk[end] === CR;
      if (end === chunk.length) break;
      finishLine(chunk.subarray(start, end), start);
      start = end + 1;
    }
    bytesBefore += chunk.length;
    heldBytes += chunk.length - start;
    if (heldBytes > maxLineBytes) held = [];
    // A copy, so that the caller may fill one buffer again and again.
    else if (start < chunk.length) held.push(Buffer.from(chunk.subarray(start)));
  }

  return { push, end: () => finishLine(Buffer.alloc(0), 0) };
}

/** Undefined for a blank line. */
export function readLineBytes(bytes: Buffer | undefined, line: number): StreamedLine | undefined {
  if (!bytes) return { line, problem: "too-long" };
  return readJsonLine(isUtf8(bytes) ? bytes.toString() : undefined, line);
}

/**
 * Reads JSON Lines from a stream of any length. One bad line costs no other. `withText` adds each line as it was written,
 * for writing it back: parsing rounds a long number.
 */
export async function* streamJsonLines(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { maxLineBytes, withText }: { maxLineBytes?: number; withText?: boolean } = {},
): AsyncGenerator<StreamedLine> {
  const rows: StreamedLine[] = [];
  const cutter = createLineCutter((bytes, line) => {
    const row = readLineBytes(bytes, line);
    if (row) rows.push(withText && "value" in row ? { ...row, text: bytes?.toString().trim() } : row);
  }, maxLineBytes);
  for await (const chunk of chunks) {
    cutter.push(chunk);
    yield* rows.splice(0);
  }
  cutter.end();
  yield* rows;
}
