import * as z from "zod/mini";
import type { Option } from "../system-one/questions.ts";
import { type Exchange, errorIn, readJson } from "../system-one/reply/exchange.ts";
import type { Vote, Votes } from "./language-model.ts";

/** Without I, with which a model begins a sentence. A server lists at most 20 tokens. */
export const LETTERS = "ABCDEFGHJKLMNOPQRSTU";
/** With less of its probability on the letters, the model was about to say something else. */
const LEAST_MASS = 0.5;
/** A smaller lead over the runner-up is a toss-up. */
const LEAST_MARGIN = 0.1;

const lenient = <T extends z.ZodMiniType>(schema: T) => z.catch(z.optional(schema), undefined);
const count = z.int().check(z.gte(0));
const Token = z.object({ token: z.string(), logprob: z.nullable(z.number().check(z.lte(1e-6))) });
const Logprobs = z.object({ content: z.array(z.object({ top_logprobs: z.array(Token) })) });
const ChatReply = z.object({
  model: lenient(z.string()),
  usage: lenient(z.object({ prompt_tokens: count, completion_tokens: count })),
  choices: z.array(z.object({ logprobs: lenient(Logprobs) })),
});

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function voteOf(tokens: readonly z.infer<typeof Token>[], options: readonly Option[]): Vote | null {
  const masses = options.map((_, index) =>
    sum(
      tokens
        .filter(({ token }) => token.trim() === LETTERS[index])
        .map(({ logprob }) => Math.exp(logprob ?? Number.NEGATIVE_INFINITY)),
    ),
  );
  const mass = sum(masses);
  const shares = options.map(({ label }, index) => [label, (masses[index] as number) / mass] as const);
  const [first, second] = shares.toSorted((one, other) => other[1] - one[1]);
  if (!first || mass < LEAST_MASS || first[1] - (second?.[1] ?? 0) < LEAST_MARGIN) return null;
  return { label: first[0], probabilities: Object.fromEntries(shares) };
}

/** Reads the first token's log-probabilities. The text of the reply is never used. */
export function readChatReply(exchange: Exchange, options: readonly Option[]): Votes {
  const reply = ChatReply.safeParse(readJson(exchange)).data;
  if (!reply?.choices[0]) throw errorIn(exchange, "invalid_response", "The reply is no chat completion.");
  const content = reply.choices[0].logprobs?.content;
  // An empty list means that the model stopped at once, which is no fault of the server's.
  if (!content || content[0]?.top_logprobs.length === 0)
    throw errorIn(exchange, "unsupported", "The server gave no log-probabilities.");
  const { model, usage } = reply;
  return {
    votes: [voteOf(content[0]?.top_logprobs ?? [], options)],
    model,
    usage: usage && { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens },
    requests: 1,
  };
}
