export type { ReadResult, RecordDefinition, RecordFormat, RecordOf } from "./define-record.ts";
export { defineRecord } from "./define-record.ts";
export { digest } from "./digest.ts";
export { field, toToken } from "./field.ts";
export { LedgerError } from "./ledger-error.ts";
export { pushBounded } from "./ring.ts";
export type { RecordStore, SkippedLine, StoreContents } from "./store.ts";
export { createMemoryStore } from "./store.ts";
