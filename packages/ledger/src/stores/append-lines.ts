import { type FileHandle, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { LedgerError } from "../records/ledger-error.ts";

const LF = 0x0a;
const MAX_WAITING_MB = 64;
const LINES_PER_WRITE = 4096;

async function startsLine(file: FileHandle, place: number): Promise<boolean> {
  return place === 0 || (await file.read(Buffer.alloc(1), 0, 1, place - 1)).buffer[0] === LF;
}

/** Where this handle's last write ended. The handle stands there, so it is the file's size less what can be read on. */
async function endOfWrite(file: FileHandle): Promise<number> {
  const buffer = Buffer.allocUnsafe(1024 * 1024);
  for (let after = 0; ; ) {
    const { size } = await file.stat();
    const { bytesRead } = await file.read(buffer, 0, buffer.length, null);
    if (bytesRead === 0) return size - after;
    after += bytesRead;
  }
}

/** A handle that appends cannot write anywhere else. */
async function endLineAt(path: string, place: number): Promise<void> {
  const file = await open(path, "r+");
  await file.write("\n", place).finally(() => file.close());
}

async function append(file: FileHandle, path: string, lines: string): Promise<void> {
  const before = await file.stat();
  const isAtLineStart = await startsLine(file, before.size);
  const bytes = Buffer.from(`${isAtLineStart ? "" : "\n"}${lines}`);
  // One write, so that no other writer's bytes land inside it.
  if ((await file.write(bytes)).bytesWritten < bytes.length)
    throw new LedgerError("The record was written only in part. The disk may be full.");
  if (!before.isFile()) return;
  if (isAtLineStart && (await file.stat()).size !== before.size + bytes.length) {
    // Another writer came between the look and the write. If it died in mid-line, its last byte makes way for a line
    // end: to write again instead could leave a record there twice.
    const start = (await endOfWrite(file)) - bytes.length;
    if (!(await startsLine(file, start))) await endLineAt(path, start - 1);
  }
  await file.datasync();
}

/** Resolves once each line stands whole on a line of its own, on the disk, whatever another writer left torn. */
async function appendLines(path: string, lines: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const file = await open(path, "a+", 0o600);
  // Some file systems report a failed write only on closing.
  await append(file, path, lines).finally(() => file.close());
}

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
      await appendLines(path, turn.map(({ line }) => `${line}\n`).join(""));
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
