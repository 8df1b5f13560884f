import { JevError } from "../http/jev-error.ts";
import type { Answer } from "../system-one/answers.ts";
import { fieldsOf, textOf } from "../system-one/fields.ts";
import { answerOf, sum } from "../system-one/probabilities.ts";
import { type Content, optionsOf, type Question } from "../system-one/questions.ts";
import { send } from "../system-one/send.ts";
import type { Settings } from "../system-one/settings.ts";
import { writeRequest } from "../system-one/write-request.ts";
import { wasCut } from "./cut-prompt.ts";
import type { Vote } from "./judge.ts";
import { GENERAL, quote, showOption } from "./prompt.ts";

/** Without I, with which a model begins a sentence. A server lists at most 20 tokens. */
const LETTERS = "ABCDEFGHJKLMNOPQRSTU";
/** With less of its probability on the labels, the model was about to say something else. */
export const LEAST_MASS = 0.5;
/** A smaller lead over the runner-up is a toss-up. */
const LEAST_MARGIN = 0.1;
/** How the thoughts of Qwen, DeepSeek, Mistral, Seed, gpt-oss and their like begin. */
const THOUGHT = /^\s*(?:[<[◁]\|?\/?(?:\w+[:_])*(?:think|thought|reason)|<\|channel)/i;

const ONE_TOKEN = { max_tokens: 1, temperature: 0, logprobs: true, top_logprobs: 20 };
const NO_EFFORT = { reasoning_effort: "none" };
const NO_THINKING = { chat_template_kwargs: { enable_thinking: false } };
/** Otherwise a reasoning model's first token is the start of its thoughts. A server may refuse either field. */
const SWITCHES = [{ ...NO_EFFORT, ...NO_THINKING }, NO_EFFORT, NO_THINKING, {}];

export const CHAT = { ...GENERAL, name: "chat", limits: { ...GENERAL.limits, maxOptions: LETTERS.length } };

// The state goes first, so that a server can reuse its work on it for the next question.
const promptFor = (state: Content, question: Question): string =>
  [
    `${quote(state)}\n\nQuestion: ${quote(question.instructions)}`,
    ...optionsOf(question).map((option, index) => `${LETTERS[index]}. ${showOption(option)}`),
    "\nAnswer with the letter of one option.",
  ].join("\n");

const listOf = (value: unknown): Record<string, unknown>[] =>
  Array.isArray(value) ? value.map(fieldsOf) : [];

/** Reads the first token's log-probabilities. The text of the reply is never taken for an answer. */
function readCompletion(
  { logprobs, message }: Record<string, unknown>,
  question: Question,
): Answer | undefined {
  const { content } = fieldsOf(logprobs);
  const tokens = listOf(listOf(content)[0]?.top_logprobs);
  const massOf = (letter: string | undefined): number =>
    sum(
      tokens.map(({ token, logprob }) =>
        textOf(token)?.trim() === letter && typeof logprob === "number" && logprob <= 1e-6
          ? Math.exp(logprob)
          : 0,
      ),
    );
  const masses = optionsOf(question).map((_, index) => massOf(LETTERS[index]));
  const mass = sum(masses);
  const row = masses.map((share) => share / mass);
  const [first = 0, second = 0] = row.toSorted((one, other) => other - one);
  if (mass >= LEAST_MASS && first - second >= LEAST_MARGIN) return answerOf(question, row);

  const { content: text, reasoning, reasoning_content } = fieldsOf(message);
  if (
    reasoning ||
    reasoning_content ||
    [text, tokens[0]?.token].some((start) => THOUGHT.test(textOf(start) ?? ""))
  )
    throw new JevError("model_thinks", "The model thinks before it answers. Switch that off in the server.");
  // An empty list means that the model stopped at once, which is no fault of the server's.
  if (!Array.isArray(content) || (content.length > 0 && tokens.length === 0))
    throw new JevError("unsupported", "The server gave no log-probabilities.");
}

/** Votes on one question through an OpenAI-compatible server. */
export function chatModel(settings: Settings, purpose: string): Vote {
  const root = settings.baseUrl.replace(/\/chat\/completions$/, "");
  // A root gets `/v1`. Any other path is taken for the API's own prefix, as OpenAI's clients take it.
  const url = `${root}${new URL(root).pathname === "/" ? "/v1" : ""}/chat/completions`;
  let firstAccepted = 0;

  return async (ballot, call) => {
    writeRequest(ballot, CHAT);
    const [[id, question]] = Object.entries(ballot.questions) as [[string, Question]];
    const prompt = promptFor(ballot.state, question);
    const messages = [
      { role: "system", content: `${purpose} Reply with one letter and nothing else.` },
      { role: "user", content: prompt },
    ];
    for (let tried = firstAccepted; ; tried++) {
      const body = JSON.stringify({ model: settings.model, messages, ...ONE_TOKEN, ...SWITCHES[tried] });
      try {
        return await send(
          settings,
          call,
          { url, body, state: prompt },
          ({ choices }, { model = settings.model, usage }) => {
            const [completion] = listOf(choices);
            if (!completion) throw new JevError("invalid_response", "The reply is no chat completion.");
            if (usage?.inputTokens && wasCut(prompt, usage.inputTokens))
              throw new JevError(
                "state_truncated",
                "The server cut the prompt. Give the model a longer context.",
              );
            const answer = readCompletion(completion, question);
            firstAccepted = tried;
            return { answers: { [id]: answer }, model, usage };
          },
        );
      } catch (error) {
        if ((error as JevError).code !== "bad_request" || tried === SWITCHES.length - 1) throw error;
      }
    }
  };
}
