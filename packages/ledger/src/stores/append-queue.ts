import { LedgerError } from "../records/ledger-error.ts";
import { appendLines } from "./append-lines.ts";

const MAX_WAITING_MB = 64;
const LINES_PER_WRITE = 4096;

interface Append {
  readonly line: string;
  resolve(): void;
  reject(error: unknown): void;
}

// One queue for all stores, since the limit on open files is the process's. Files take turns, in the map's order.
const waiting = new Map<string, Append[]>();
let waitingBytes = 0;
let isWriting = false;

async function drain(): Promise<void> {
  isWriting = true;
  for (const [path, appends] of waiting) {
    const turn = appends.splice(0, LINES_PER_WRITE);
    try {
      await appendLines(
        path,
        turn.map(({ line }) => line),
      );
      for (const { resolve } of turn) resolve();
    } catch (error) {
      for (const { reject } of turn) reject(error);
    }
    waiting.delete(path);
    if (appends.length > 0) waiting.set(path, appends);
  }
  isWriting = false;
}

/** Lines for one path are written in the order of the calls. At most one file is open at a time. */
export async function queueAppend(path: string, line: string): Promise<void> {
  const bytes = Buffer.byteLength(line);
  if (waitingBytes + bytes > MAX_WAITING_MB * 1024 * 1024)
    throw new LedgerError(`The record was not stored: at most ${MAX_WAITING_MB} MB may wait to be written.`);
  waitingBytes += bytes;
  await new Promise<void>((resolve, reject) => {
    const appends = waiting.get(path) ?? [];
    appends.push({ line, resolve, reject });
    waiting.set(path, appends);
    if (!isWriting) void drain();
  }).finally(() => {
    waitingBytes -= bytes;
  });
}
