import { type Deadline, withDeadline } from "../http/deadline.ts";
import { createFetchTransport } from "../http/fetch-transport.ts";
import { isJevError, JevError } from "../http/jev-error.ts";
import { quote, showOption } from "../judges/quote.ts";
import { PROVIDERS } from "../system-one/providers.ts";
import type { ChoiceQuestion, Content } from "../system-one/questions.ts";
import { send } from "../system-one/send.ts";
import { type ClientOptions, resolveSettings } from "../system-one/settings.ts";
import { type Ballot, type LanguageModel, sumUsage, type Votes } from "./language-model.ts";
import { LETTERS, readChatReply } from "./read-chat-reply.ts";

/** The settings of `createChatModel`. `baseUrl` is required, and nothing comes from the environment. */
export type ChatModelOptions = Pick<
  ClientOptions,
  "baseUrl" | "model" | "apiKey" | "transport" | "clock" | "maxRetries" | "logger"
>;

const CHAT = { ...PROVIDERS.custom, name: "chat", model: undefined };
const ONE_TOKEN = { max_tokens: 1, temperature: 0, logprobs: true, top_logprobs: 20 };

/** A root gets `/v1`. Any other path is taken for the API's own prefix, as OpenAI's clients take it. */
function endpointOf(baseUrl: string): string {
  const { origin, pathname } = new URL(baseUrl);
  return `${origin}${pathname.replace(/(?:\/chat\/completions)?\/?$/, "") || "/v1"}/chat/completions`;
}

// The state goes first, so that a server can reuse its work on it for the next question.
function promptFor(state: Content, { instructions, options }: ChoiceQuestion): string {
  if (options.length > LETTERS.length)
    throw new JevError("invalid_question", `A chat model takes at most ${LETTERS.length} options.`);
  return [
    quote(state),
    "",
    `Question: ${quote(instructions)}`,
    ...options.map((option, index) => `${LETTERS[index]}. ${showOption(option)}`),
    "",
    "Answer with the letter of one option.",
  ].join("\n");
}

/**
 * Votes through an OpenAI-compatible server, in one request a question, by the log-probabilities of one token.
 * Throws a `JevError` for a bad setting. The default transport is global `fetch`.
 */
export function createChatModel(options: ChatModelOptions): LanguageModel {
  const settings = resolveSettings({ ...options, provider: CHAT }, createFetchTransport);
  const url = endpointOf(options.baseUrl ?? "");
  let knowsEffort = true;

  async function ask(ballot: Ballot, question: ChoiceQuestion, deadline: Deadline): Promise<Votes> {
    const messages = [
      { role: "system", content: `${ballot.system} Reply with one letter and nothing else.` },
      { role: "user", content: promptFor(ballot.state, question) },
    ];
    const post = async (more: object): Promise<Votes> => {
      const body = JSON.stringify({ model: settings.model, messages, ...ONE_TOKEN, ...more });
      return readChatReply(await send({ url, body }, settings, deadline, undefined), question.options);
    };
    if (!knowsEffort) return post({});
    try {
      // Otherwise a reasoning model's first token is the start of its thoughts.
      return await post({ reasoning_effort: "none" });
    } catch (error) {
      if (!isJevError(error) || error.code !== "bad_request") throw error;
      const votes = await post({});
      knowsEffort = false;
      return votes;
    }
  }

  /** Callers record the name, and a server could echo the key in it. */
  const unlessSecret = (name: string | undefined): string | undefined =>
    settings.credentials.some((secret) => secret.length >= 8 && name?.includes(secret)) ? undefined : name;

  return {
    async vote(ballot) {
      const { questions, timeoutMs, signal } = ballot;
      try {
        const replies = await withDeadline({ timeoutMs, signal, clock: settings.clock }, (deadline) =>
          Promise.all(questions.map(([, question]) => ask(ballot, question, deadline))),
        );
        return {
          votes: replies.flatMap(({ votes }) => votes),
          model: unlessSecret(replies[0]?.model) ?? settings.model,
          usage: sumUsage(replies),
          requests: replies.length,
        };
      } catch (error) {
        if (!isJevError(error)) throw error;
        const { code: failure, status, proxyFault } = error;
        return { failure, status, ...(proxyFault && { proxyFault }) };
      }
    },
  };
}
