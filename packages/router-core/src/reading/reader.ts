import type { Feature } from "../model/route.ts";
import type { SplitPrompt } from "../model/split-prompt.ts";

/** An option of a question. */
export type Choice = "yes" | "no";

/** What a coding prompt is asked about. `complaint` comes up only with `afterChange`. */
export type Subject = Feature | "complaint";

/** One feature, asked in one order. */
export interface Question<Name extends string = Feature> {
  /** Unique within a reading, in snake case. It does not give the order away. */
  readonly id: string;
  readonly feature: Name;
  readonly text: string;
  /** To be shown in exactly this order. */
  readonly options: readonly [Choice, Choice];
}

/** A reader's answer to one question. Nothing in it is trusted. */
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

/** Tokens that a reading cost. */
export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** All that a reader gave for one request. */
export interface Reply {
  readonly answers: readonly Answer[];
  /** Requests made or processes started. Default 1. */
  readonly calls?: number;
  readonly usage?: Usage;
}

/** What an `OptionReader` is asked. */
export interface ReaderRequest<Name extends string = Feature> {
  /** Of a coding prompt: at most 400 characters, already screened for credentials. */
  readonly state: string;
  readonly questions: readonly Question<Name>[];
  /** Fires at the deadline. */
  readonly signal: AbortSignal;
}

/** A reader that is shown options. It is asked in both orders, and may throw or hang without harm. */
export interface OptionReader<Name extends string = Feature> {
  readonly kind: "options";
  /** An answer that names another provider discards the reading. */
  readonly provider: string;
  readonly deadlineMs: number;
  /** Whether an answer counts only with a receipt. Default false. */
  readonly needsReceipt?: boolean;
  /** With one, this reader is asked only when the filter answers something other than `no`. The filter never decides. */
  readonly filter?: Classifier | undefined;
  ask(request: ReaderRequest<Name>): Promise<Reply>;
}

/** A classifier's answer about one feature. */
export interface Classification {
  /** `yes` only when it is sure, `no` only when it sees next to no chance, and `undecided` between the two. */
  readonly answer: Choice | "undecided";
  readonly strength: number;
  /** The words that weighed most. Shown on request, never recorded. */
  readonly words: readonly string[];
}

/** A reader inside the process. It sees the whole prompt and no options, so no order check applies. */
export interface Classifier {
  readonly kind: "classifier";
  readonly provider: string;
  classify(message: SplitPrompt): Readonly<Record<Feature, Classification>>;
  /** Whether a message that follows a change of code says that the work is wrong or does not work. */
  complaint?(message: SplitPrompt): Classification;
}

/** Whatever judges the tasks that the rules leave open. */
export type Reader = OptionReader<string> | Classifier;
