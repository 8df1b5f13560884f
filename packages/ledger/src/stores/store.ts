import type { RecordFormat } from "../records/define-record.ts";
import { LedgerError } from "../records/ledger-error.ts";
import { type JsonLine, readJsonLines } from "./json-lines.ts";

/** A line that held no record. */
export interface SkippedLine {
  /** Counted from 1. */
  readonly line: number;
  readonly problem: "torn" | "unknown-version" | "invalid";
}

/** What a store holds, oldest first. */
export interface StoreContents<T> {
  readonly records: T[];
  readonly skipped: SkippedLine[];
}

/** An append-only list of records. */
export interface RecordStore<T> {
  /** Rejects a record that its format would not read back. */
  append(record: T): Promise<void>;
  readAll(): Promise<StoreContents<T>>;
}

export function toLine<T>(format: RecordFormat<T>, record: T): string {
  const checked = format.read(record);
  if (!checked.ok) throw new LedgerError(`The record was not stored: ${checked.problem}.`);
  return JSON.stringify(checked.record);
}

export function readRows<T>(format: RecordFormat<T>, rows: readonly JsonLine[]): StoreContents<T> {
  const contents: StoreContents<T> = { records: [], skipped: [] };
  for (const row of rows) {
    const read = "value" in row ? format.read(row.value) : ({ ok: false, problem: "torn" } as const);
    if (read.ok) contents.records.push(read.record);
    else contents.skipped.push({ line: row.line, problem: read.problem });
  }
  return contents;
}

/** The file store's twin, for tests and for runtimes without files. */
export function createMemoryStore<T>({ format }: { format: RecordFormat<T> }): RecordStore<T> {
  const lines: string[] = [];
  return {
    async append(record) {
      lines.push(toLine(format, record));
    },
    readAll: async () => readRows(format, readJsonLines(lines)),
  };
}

/** A new list with `item` at its end, and the oldest items dropped to keep within `capacity`. */
export function pushBounded<T>(ring: readonly T[], item: T, capacity: number): readonly T[] {
  return [...ring, item].slice(Math.max(0, ring.length + 1 - capacity));
}
