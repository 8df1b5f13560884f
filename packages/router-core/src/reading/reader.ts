import type { Feature } from "../model/route.ts";
import type { SplitPrompt } from "../model/split-prompt.ts";

/** An option of a question. */
type Choice = "yes" | "no";

/** What a coding prompt is asked about. `complaint` comes up only with `afterChange`. */
export type Subject = Feature | "complaint";

/** Tokens that a reading cost. */
export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** One feature, asked in one order. */
export interface Question<Name extends string = Feature> {
  /** Unique within a reading. It does not give the order away. */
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
  readonly strength?: number | undefined;
  /** Who really answered. Another provider than the reader's own discards the reading. */
  readonly provider?: string;
  readonly model?: string;
  /** The id that the provider gave to the request. Never invent one. */
  readonly receipt?: string;
  /** A short code for why there is no choice. `content_refused` does not count against the reader's health. */
  readonly failure?: string;
  readonly latencyMs?: number;
}

/** All that a reader gave for one request. */
export interface Reply {
  readonly answers: readonly Answer[];
  /** Requests made or processes started. Default 1. */
  readonly calls?: number;
  readonly usage?: Usage;
}

/** Anything that can pick an option. One call has its questions in both orders. It may throw or hang without harm. */
export interface OptionReader<Name extends string = Feature> {
  readonly kind: "options";
  readonly provider: string;
  readonly deadlineMs: number;
  /** Whether an answer counts only with a receipt. Default false. */
  readonly needsReceipt?: boolean;
  /** With one, this reader is asked only when the filter answers something other than `no`. The filter never decides. */
  readonly filter?: Classifier | undefined;
  /** `state` is at most 400 characters, already screened for credentials. `signal` fires at the deadline. */
  ask(request: {
    readonly state: string;
    readonly questions: readonly Question<Name>[];
    readonly signal: AbortSignal;
  }): Promise<Reply>;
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

/** Yes/no questions about a text, by id. */
export interface Survey {
  readonly state: string;
  readonly questions: Readonly<Record<string, string>>;
  /** For a probe, which only shows that the reader is up. */
  readonly isOneOrder?: boolean;
}

/** The answer in each order; null where there was none, or no options were shown. */
export interface Picks {
  readonly yesFirst: Choice | null;
  readonly noFirst: Choice | null;
  /** The probability of `yes`, where the reader has one. */
  readonly strength: number | null;
}

/** Who answered, and at what cost. */
export interface Source {
  /** The code of what went wrong. */
  readonly failure: string | null;
  readonly provider: string | null;
  readonly model: string | null;
  readonly receipts: readonly string[];
  /** Requests made or processes started. */
  readonly calls: number;
  readonly wallMs: number;
  /** The provider's own latencies, summed. */
  readonly providerMs: number | null;
  readonly usage: Usage | null;
}

/** What came back from a survey, as yet unchecked. */
export interface Poll extends Partial<Source> {
  readonly answers: Readonly<Record<string, Picks | undefined>>;
}

/** A reader outside the process, as `openReader` gives it. */
export interface ModelReader extends Pick<OptionReader, "provider" | "filter"> {
  readonly kind: "model";
  poll(survey: Survey): Promise<Poll>;
}

/** Whatever judges the tasks that the rules leave open. */
export type Reader = Classifier | ModelReader | OptionReader<string>;
