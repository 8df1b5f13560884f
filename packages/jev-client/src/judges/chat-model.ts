import { isJevError, JevError } from "../http/jev-error.ts";
import { type Content, optionsOf, type Question } from "../system-one/questions.ts";
import { unlessSecret } from "../system-one/reply/exchange.ts";
import { send } from "../system-one/send.ts";
import type { Settings } from "../system-one/settings.ts";
import { oneByOne, type Vote } from "./backend.ts";
import { quote, showOption } from "./quote.ts";
import { LETTERS, readChatReply } from "./read-chat-reply.ts";

const ONE_TOKEN = { max_tokens: 1, temperature: 0, logprobs: true, top_logprobs: 20 };
const NO_EFFORT = { reasoning_effort: "none" };
const NO_THINKING = { chat_template_kwargs: { enable_thinking: false } };
/** Otherwise a reasoning model's first token is the start of its thoughts. A server may refuse either field. */
const SWITCHES = [{ ...NO_EFFORT, ...NO_THINKING }, NO_EFFORT, NO_THINKING, {}];

// The state goes first, so that a server can reuse its work on it for the next question.
function promptFor(state: Content, question: Question): string {
  const options = optionsOf(question);
  if (options.length > LETTERS.length)
    throw new JevError("invalid_question", `A chat model takes at most ${LETTERS.length} options.`);
  return [
    quote(state),
    "",
    `Question: ${quote(question.instructions)}`,
    ...options.map((option, index) => `${LETTERS[index]}. ${showOption(option)}`),
    "",
    "Answer with the letter of one option.",
  ].join("\n");
}

/** Votes through an OpenAI-compatible server, in one request a question, by the log-probabilities of one token. */
export function chatModel({ origin, pathname }: URL, settings: Settings, purpose: string): Vote {
  // A root gets `/v1`. Any other path is taken for the API's own prefix, as OpenAI's clients take it.
  const url = `${origin}${pathname.replace(/(?:\/chat\/completions)?\/?$/, "") || "/v1"}/chat/completions`;
  let firstAccepted = 0;

  return oneByOne(async ({ state, questions, deadline, isPaced }) => {
    const [[id, question]] = Object.entries(questions) as [[string, Question]];
    const prompt = promptFor(state, question);
    const messages = [
      { role: "system", content: `${purpose} Reply with one letter and nothing else.` },
      { role: "user", content: prompt },
    ];
    for (let tried = firstAccepted; ; tried++) {
      try {
        const body = JSON.stringify({ model: settings.model, messages, ...ONE_TOKEN, ...SWITCHES[tried] });
        const votes = readChatReply(
          await send({ url, body }, settings, deadline, { isPaced }),
          id,
          question,
          prompt,
        );
        firstAccepted = tried;
        return { ...votes, model: unlessSecret(votes.model, settings.credentials) ?? settings.model };
      } catch (error) {
        if (!isJevError(error) || error.code !== "bad_request" || tried === SWITCHES.length - 1) throw error;
      }
    }
  });
}
