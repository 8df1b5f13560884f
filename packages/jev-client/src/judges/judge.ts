import type { JevError } from "../http/jev-error.ts";
import type { Call, CallOptions } from "../http/queue.ts";
import type { AnswerTo, Orders, PlainAnswerTo, Receipt } from "../system-one/answers.ts";
import type { Layout, Reply } from "../system-one/orders.ts";
import type { Ballot, Question, Questions } from "../system-one/questions.ts";
import type { ClientOptions } from "../system-one/settings.ts";

/** What a judge is asked. */
export interface JudgeRequest<Qs extends Questions = Questions> extends Ballot<Qs>, CallOptions {
  /** For someone who is waiting: if the judge timed out last time, give it a second to show a sign of life, or fail unsent. */
  readonly skipIfSilent?: boolean | undefined;
}

/** What a judge gives back. Of an answer, `{ choice }`, `{ score }` or `{ probability }` is enough. */
export interface JudgeReply extends Partial<Receipt> {
  readonly answers: Readonly<Record<string, object | undefined>>;
}

/** Anything that answers typed questions: a Jev client, what `openJudge` gives, or an object of your own. */
export interface Judge {
  ask(request: JudgeRequest): Promise<JudgeReply> | JudgeReply;
}

/** As from a Jev client. A general model is asked every question in both orders, so any answer may tell of them. */
export type JudgedAnswer<Q extends Question = Question> = AnswerTo<Q> & Partial<Orders<PlainAnswerTo<Q>>>;

/** A checked answer to every question, under the question's id. */
export interface JudgeResult<Qs extends Questions = Questions> extends Receipt {
  readonly answers: { readonly [Id in keyof Qs]: JudgedAnswer<Qs[Id]> };
  readonly requests: number;
  readonly requestIds: readonly string[];
}

/** One request to a chat model. */
export interface CompletionRequest {
  readonly system: string;
  readonly prompt: string;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/** The model's text, or a short code for why there is none. A `JevErrorCode` is understood best. */
export type Completion =
  | {
      readonly text: string;
      /** The model that answered, as `provider/id` where the host knows both. */
      readonly model?: string | undefined;
      readonly usage?: { readonly inputTokens: number; readonly outputTokens: number };
    }
  | { readonly failure: string };

/** The settings of `openJudge`: those of a Jev client, and more kinds of provider. */
export interface JudgeSettings extends Omit<ClientOptions, "provider"> {
  /** Also `chat` for an OpenAI-compatible server at `baseUrl`, `host` for `complete`, and `none`, which always fails. */
  readonly provider?: ClientOptions["provider"] | "chat" | "host" | "none";
  /** A judge of your own, in place of a provider. */
  readonly judge?: Judge | undefined;
  /** Asks a model that gives text alone. With no provider named, this is the judge. */
  readonly complete?: ((request: CompletionRequest) => Promise<Completion>) | undefined;
  /**
   * Called for every request, so that a new or revoked key applies at once. Give that provider's key and no other.
   * With it, no variable is read.
   */
  readonly getKey?: ((provider: string) => Promise<string | undefined> | string | undefined) | undefined;
  /** What a general model is told that it is for. It must hold nobody else's text. */
  readonly purpose?: string | undefined;
  /** One request a question, where they would see each other. Default false. */
  readonly oneByOne?: boolean | undefined;
}

/** Who judges. */
export interface JudgeIdentity {
  /** For a judge of your own, `own`, unless it has a `provider`. */
  readonly provider: string;
  /** Where questions go, if they go over HTTP. */
  readonly url?: string | undefined;
  /** The model that is asked for. */
  readonly model?: string | undefined;
  /** The provider that `getKey` is asked about. A `baseUrl` of no known provider is nobody's. Absent without HTTP. */
  readonly keyOwner?: string | undefined;
  /** Whether it is a general model, which is asked every question in both orders. */
  readonly isGeneral: boolean;
  /** If not, an answer's probabilities are 0 and 1, and only the agreement of the orders means anything. */
  readonly hasProbabilities: boolean;
}

/** How a judge has been answering. */
export interface JudgeHealth {
  /** Why the last request got no answer, unless that was about the one request. A pause keeps the failure that led to it. */
  readonly failure: JevError | undefined;
  readonly isPaused: boolean;
  /** Whether it replies, which is no outage, yet its two orders keep agreeing on nothing. */
  readonly isInconclusive: boolean;
}

/** What `openJudge` gives. Keep it and share it: it holds the connections, and knows of an outage. */
export interface OpenJudge extends JudgeIdentity {
  /** Rejects only with a `JevError`. After three failures in a row it does so at once, for a minute. */
  ask<const Qs extends Questions>(request: JudgeRequest<Qs>): Promise<JudgeResult<Qs>>;
  /** Asks a fixed question that carries nothing of the user's, even during a pause. */
  check(options?: CallOptions): Promise<JudgeResult>;
  /** The failure that every request would meet: no judge, bad settings or no key. Sends nothing; undefined in doubt. */
  whyUnready(): Promise<JevError | undefined>;
  health(): JudgeHealth;
  /** Stops a check that `skipIfSilent` left running. */
  close(): void;
}

/** Makes one request. */
export type Vote = (ballot: Ballot<Questions>, call: Call) => Promise<Reply>;

/** One kind of judge. It knows nothing of orders, deadlines or outages. */
export interface Backend extends Partial<JudgeIdentity> {
  readonly provider: string;
  readonly layout: Layout;
  /** Finds the key and checks the settings. Sends nothing. */
  connect(): Promise<Vote> | Vote;
}
