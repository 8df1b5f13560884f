import type { ProxyFault, Usage } from "../http/jev-error.ts";
import type { ChoiceQuestion, Content } from "../system-one/questions.ts";

/** Choices about one state, to be shown in exactly the given order. */
export interface Ballot {
  /** What the model is for. It must hold nobody else's text. */
  readonly system: string;
  readonly state: Content;
  /** Ids are letters, digits and underscores. */
  readonly questions: readonly (readonly [id: string, question: ChoiceQuestion])[];
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/** The option that a model picked. */
export interface Vote {
  readonly label: string;
  /** By label. Only where the server gave log-probabilities. */
  readonly probabilities?: Readonly<Record<string, number>>;
}

/** A model's votes on a ballot. */
export interface Votes {
  /** In the order of the questions. Null where the model replied, but with no clear option. */
  readonly votes: readonly (Vote | null)[];
  readonly model: string | undefined;
  readonly usage: Required<Usage> | undefined;
  readonly requests: number;
}

/** A general model that can be made to pick options. Make it with `createHostModel` or `createChatModel`. */
export interface LanguageModel {
  /** Resolves to a short code where the model could not be asked. */
  vote(
    ballot: Ballot,
  ): Promise<
    | Votes
    | { readonly failure: string; readonly status?: number | undefined; readonly proxyFault?: ProxyFault }
  >;
}

export function sumUsage(all: readonly Pick<Votes, "usage">[]): Votes["usage"] {
  const known = all.flatMap(({ usage }) => usage ?? []);
  const total = (key: keyof Usage): number => known.reduce((sum, usage) => sum + usage[key], 0);
  return known.length > 0
    ? { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") }
    : undefined;
}
