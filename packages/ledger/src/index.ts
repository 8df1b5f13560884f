export type { ReadResult, RecordDefinition, RecordFormat, RecordOf } from "./records/define-record.ts";
export { defineRecord } from "./records/define-record.ts";
export { createDigestKey, digest, isDigestKey, keyedDigest, matchesDigest } from "./records/digest.ts";
export { field } from "./records/field.ts";
export { LedgerError } from "./records/ledger-error.ts";
export { formatTable } from "./records/table.ts";
export { toToken } from "./records/token.ts";
export type {
  History,
  HistoryDefinition,
  HistoryEntry,
  HistoryOptions,
  SavedHistory,
} from "./stores/history.ts";
export { defineHistory } from "./stores/history.ts";
export type { JsonLine } from "./stores/json-lines.ts";
export { readJsonLine, readJsonLines } from "./stores/json-lines.ts";
export type { RecordStore, SkippedLine, StoreContents } from "./stores/store.ts";
export { createMemoryStore, pushBounded } from "./stores/store.ts";
