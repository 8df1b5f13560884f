import type { RecordFormat } from "./define-record.ts";
import { LedgerError } from "./ledger-error.ts";

export interface SkippedLine {
  /** Counted from 1. */
  readonly line: number;
  readonly problem: "torn" | "unknown-version" | "invalid";
}

export interface StoreContents<T> {
  readonly records: T[];
  readonly skipped: SkippedLine[];
}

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

export function readLines<T>(format: RecordFormat<T>, lines: readonly string[]): StoreContents<T> {
  const contents: StoreContents<T> = { records: [], skipped: [] };
  lines.forEach((text, index) => {
    if (text.trim() === "") return;
    try {
      const read = format.read(JSON.parse(text.trim()));
      if (read.ok) contents.records.push(read.record);
      else contents.skipped.push({ line: index + 1, problem: read.problem });
    } catch {
      contents.skipped.push({ line: index + 1, problem: "torn" });
    }
  });
  return contents;
}

/** The file store's twin, for tests and for runtimes without files. */
export function createMemoryStore<T>({ format }: { format: RecordFormat<T> }): RecordStore<T> {
  const lines: string[] = [];
  return {
    async append(record) {
      lines.push(toLine(format, record));
    },
    readAll: async () => readLines(format, lines),
  };
}
