import type { Answer } from "../system-one/answers.ts";
import { answerOf } from "../system-one/combine-orders.ts";
import { optionsOf, type Question } from "../system-one/questions.ts";
import { sum } from "../system-one/reply/confidence.ts";
import { type Exchange, errorIn, readJson } from "../system-one/reply/exchange.ts";
import { countOf, fieldsOf, textOf } from "../system-one/reply/fields.ts";
import type { Votes } from "./backend.ts";
import { wasCut } from "./cut-prompt.ts";

/** Without I, with which a model begins a sentence. A server lists at most 20 tokens. */
export const LETTERS = "ABCDEFGHJKLMNOPQRSTU";
/** With less of its probability on the labels, the model was about to say something else. */
export const LEAST_MASS = 0.5;
/** A smaller lead over the runner-up is a toss-up. */
const LEAST_MARGIN = 0.1;
/** How the thoughts of Qwen, DeepSeek, Mistral, Seed, gpt-oss and their like begin. */
const THOUGHT = /^\s*(?:[<[◁]\|?\/?(?:\w+[:_])*(?:think|thought|reason)|<\|channel)/i;

interface Token {
  readonly text: string;
  readonly probability: number;
}

const firstOf = (list: unknown): Record<string, unknown> =>
  fieldsOf(Array.isArray(list) ? list[0] : undefined);

function tokenOf(sent: unknown): Token {
  const { token, logprob } = fieldsOf(sent);
  const isValid = typeof logprob === "number" && logprob <= 1e-6;
  return { text: textOf(token) ?? "", probability: isValid ? Math.exp(logprob) : 0 };
}

function answerFrom(tokens: readonly Token[], question: Question): Answer | undefined {
  const masses = optionsOf(question).map((_, index) =>
    sum(tokens.map(({ text, probability }) => (text.trim() === LETTERS[index] ? probability : 0))),
  );
  const mass = sum(masses);
  const row = masses.map((share) => share / mass);
  const [first = 0, second = 0] = row.toSorted((one, other) => other - one);
  return mass >= LEAST_MASS && first - second >= LEAST_MARGIN ? answerOf(question, row) : undefined;
}

/** Reads the first token's log-probabilities. The text of the reply is never taken for an answer. */
export function readChatReply(exchange: Exchange, id: string, question: Question, prompt: string): Votes {
  const reply = fieldsOf(readJson(exchange));
  if (!Array.isArray(reply.choices) || reply.choices.length === 0)
    throw errorIn(exchange, "invalid_response", "The reply is no chat completion.");
  const inputTokens = countOf(fieldsOf(reply.usage).prompt_tokens);
  const outputTokens = countOf(fieldsOf(reply.usage).completion_tokens) ?? 0;
  const usage = inputTokens === undefined ? undefined : { inputTokens, outputTokens };
  if (inputTokens && wasCut(prompt, inputTokens))
    throw errorIn(
      exchange,
      "state_truncated",
      `The server read only ${inputTokens} tokens of the prompt. Give the model a longer context.`,
      { usage },
    );

  const { logprobs, message } = firstOf(reply.choices);
  const { content } = fieldsOf(logprobs);
  const listed = firstOf(content).top_logprobs;
  const tokens = Array.isArray(listed) ? listed.map(tokenOf) : [];
  const answer = answerFrom(tokens, question);
  const { content: text, reasoning, reasoning_content } = fieldsOf(message);
  const thinks =
    reasoning ||
    reasoning_content ||
    [textOf(text), tokens[0]?.text].some((start) => THOUGHT.test(start ?? ""));
  if (thinks && !answer)
    throw errorIn(
      exchange,
      "model_thinks",
      "The model thinks before it answers. Switch that off in the server, or serve another.",
      { usage },
    );
  // An empty list means that the model stopped at once, which is no fault of the server's.
  if (!Array.isArray(content) || (content.length > 0 && tokens.length === 0))
    throw errorIn(exchange, "unsupported", "The server gave no log-probabilities.", { usage });
  return { answers: { [id]: answer }, model: textOf(reply.model), usage };
}
