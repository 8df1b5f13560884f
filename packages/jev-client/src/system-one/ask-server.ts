import type { Deadline } from "../http/deadline.ts";
import type { LocateResult } from "./answers.ts";
import { PROVIDERS } from "./providers.ts";
import type { BoxQuestions, Content } from "./questions.ts";
import { readReply } from "./reply/read-reply.ts";
import { writeRequest } from "./request/write-request.ts";
import { type Sending, send } from "./send.ts";
import type { Settings } from "./settings.ts";

/** Checks and writes a request at once, and gives the function that sends it. */
type Prepare = (request: {
  readonly state: Content;
  readonly questions: BoxQuestions;
  readonly model?: string | undefined;
}) => (deadline: Deadline, sending: Sending) => Promise<LocateResult>;

/** Asks a System One server, with the options in exactly the order given. */
export function askServer(given: Settings): Prepare {
  let known = given;
  const prepare: Prepare = (request) => {
    const settings = known;
    const { state, questions, model = settings.model } = request;
    const { body, headers, questions: asked } = writeRequest({ state, questions, model }, settings.provider);
    return async (deadline, sending) => {
      const exchange = await send({ url: settings.endpoint.ask, body, headers }, settings, deadline, sending);
      // llama.cpp sorts labels, so the two orders would be one. Its port does not tell of it, but its reply does.
      const isUnnamed =
        settings.provider === PROVIDERS.custom && exchange.response.headers.server === "llama.cpp";
      if (!isUnnamed) return readReply(exchange, asked, settings);
      known = { ...settings, provider: PROVIDERS["llama.cpp"] };
      return prepare(request)(deadline, sending);
    };
  };
  return prepare;
}
