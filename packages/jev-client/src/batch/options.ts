import { invalidConfig, type JevError } from "../http/jev-error.ts";
import { checkTimeout } from "../http/queue.ts";
import type { JudgeResult } from "../judges/judge.ts";
import { PROVIDERS } from "../system-one/providers.ts";
import type { Content, Questions } from "../system-one/questions.ts";
import { checkNames } from "../system-one/settings.ts";
import { writeRequest } from "../system-one/write-request.ts";

/** How far a run has come. The tokens are those billed in this run, for failures too. */
export interface Progress {
  /** Rows that have a result, the cached and the failed among them. */
  readonly done: number;
  readonly cached: number;
  readonly failed: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** The options of `askEach`. */
export interface BatchOptions<Row, Qs extends Questions = Questions, Id = number> {
  readonly questions: Qs;
  /** What the questions are about. Default: the row itself. */
  readonly state?: ((row: Row) => Content) | undefined;
  /** Names the row in its result, and need not be unique. Default: its index, from 0. If it throws, the row is an error with no id. */
  readonly id?: ((row: Row, index: number) => Id) | undefined;
  /** A file that keeps each answer under a digest of its state, the questions and the model. What is there is not asked again. */
  readonly journal?: string | undefined;
  /** The most rows to send in a second. Default: as many as the judge accepts. */
  readonly perSecond?: number | undefined;
  /** The most rows under way at once. Default 128, and fewer while answers are slow. */
  readonly maxConcurrency?: number | undefined;
  /** Input and output tokens that this run may spend. It stops with `over_budget` before the row that would pass it. */
  readonly maxTokens?: number | undefined;
  /** For each try at a row. Default: the judge's own, or 10,000. */
  readonly timeoutMs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Called before each result is given. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** One row's result. One of `answers` and `error` is set. */
export type BatchResult<Row, Qs extends Questions = Questions, Id = number> = {
  readonly id: Id;
  readonly row: Row;
  /** Whether the answers came from the journal, at no cost. */
  readonly isCached: boolean;
} & (
  | { readonly answers: JudgeResult<Qs>["answers"]; readonly error?: undefined }
  | { readonly answers?: undefined; readonly error: JevError }
);

const NAMES =
  "questions, state, id, journal, perSecond, maxConcurrency, maxTokens, timeoutMs, signal, onProgress";

/** A misspelt budget or journal would otherwise show only on the bill. */
export function checkBatch<Row>(rows: unknown, options: BatchOptions<Row, Questions, unknown>): void {
  checkNames(options, NAMES);
  if (!(rows instanceof Object && (Symbol.iterator in rows || Symbol.asyncIterator in rows)))
    throw invalidConfig("The rows must be an array, an iterable or a stream.");
  for (const name of ["state", "id", "onProgress"] as const)
    if (options[name] != null && typeof options[name] !== "function")
      throw invalidConfig(`${name} must be a function.`);
  for (const name of ["perSecond", "maxConcurrency", "maxTokens"] as const)
    if (options[name] !== undefined && !(typeof options[name] === "number" && options[name] > 0))
      throw invalidConfig(`${name} must be a number above 0.`);
  const { journal = "none", timeoutMs = 1 } = options;
  if (typeof journal !== "string" || journal === "")
    throw invalidConfig("journal must be the path of a file.");
  checkTimeout(timeoutMs);
  writeRequest({ state: "", questions: options.questions ?? {} }, PROVIDERS.custom);
}
