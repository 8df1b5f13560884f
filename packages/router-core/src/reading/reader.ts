import type { Parts } from "../intake/own-words.ts";
import type { Feature } from "../route.ts";

export type Choice = "yes" | "no";

export interface Question {
  /** Unique within a reading, in snake case. It does not give the order away. */
  readonly id: string;
  readonly feature: Feature;
  readonly text: string;
  /** To be shown in exactly this order. */
  readonly options: readonly [Choice, Choice];
}

export interface Answer {
  /** The id of the question. */
  readonly id: string;
  /** Anything but `yes` or `no` leaves the feature undecided. */
  readonly choice: string | null;
  /** The probability of `yes`, where the reader has one. */
  readonly strength?: number;
  /** Who really answered, where that may differ from the reader's own provider. */
  readonly provider?: string;
  readonly model?: string;
  /** The id that the provider or the transport gave to the request. Never invent one. */
  readonly receipt?: string;
  /** A short code for why there is no choice. `content_refused` does not count against the reader's health. */
  readonly failure?: string;
  readonly latencyMs?: number;
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export interface Reply {
  readonly answers: readonly Answer[];
  /** Requests made or processes started. Default 1. */
  readonly calls?: number;
  readonly usage?: Usage;
}

export interface ReaderRequest {
  /** At most 400 characters, already screened for credentials. */
  readonly state: string;
  readonly questions: readonly Question[];
  /** Fires at the deadline. */
  readonly signal: AbortSignal;
}

/** A reader that is shown options. It is asked in both orders, and may throw or hang without harm. */
export interface OptionReader {
  readonly kind: "options";
  /** An answer that names another provider discards the reading. */
  readonly provider: string;
  readonly deadlineMs: number;
  /** Whether an answer counts only with a receipt. Default false. */
  readonly needsReceipt?: boolean;
  ask(request: ReaderRequest): Promise<Reply>;
}

export interface Classification {
  readonly answer: Choice | "undecided";
  readonly strength: number;
  /** The words that weighed most. Shown on request, never recorded. */
  readonly words: readonly string[];
}

/** A reader inside the process. It sees the whole prompt and no options, so no order check applies. */
export interface Classifier {
  readonly kind: "classifier";
  readonly provider: string;
  classify(message: Parts): Readonly<Record<Feature, Classification>>;
}

export type Reader = OptionReader | Classifier;
