import { type Deadline, withDeadline } from "../http/deadline.ts";
import { isJevError } from "../http/jev-error.ts";
import { createQueue, type Turn } from "../http/queue.ts";
import type { AskResult, LocateResult, Model } from "./answers.ts";
import { askServer } from "./ask-server.ts";
import { type Platform, withEnvironment } from "./environment.ts";
import { planOrders } from "./orders.ts";
import type { Provider } from "./providers.ts";
import type { BoxQuestions, Content, Questions } from "./questions.ts";
import { readModels } from "./reply/read-reply.ts";
import { send } from "./send.ts";
import { type ClientOptions, checkTimeout, resolveSettings } from "./settings.ts";

/** What any one call may set for itself. */
export interface CallOptions {
  readonly signal?: AbortSignal | undefined;
  /** In place of the client's. */
  readonly timeoutMs?: number | undefined;
  /** The caller paces and retries by itself, as `askEach` does. The call is then tried once, and meets no default limit or pause. */
  readonly isPaced?: boolean | undefined;
}

/** One state, and the questions about it by id. */
export interface AskRequest<Qs extends Questions = Questions> extends CallOptions {
  /** What the questions are about. Batch questions about one subject, never several subjects. */
  readonly state: Content;
  readonly questions: Qs;
  /** In place of the client's. */
  readonly model?: string | undefined;
}

/** As a request to `ask`, but its questions may be boxes. */
export interface LocateRequest<Qs extends BoxQuestions = BoxQuestions> extends Omit<AskRequest, "questions"> {
  readonly questions: Qs;
}

/** A client for one server. Make it with `createJevClient`. */
export interface JevClient {
  readonly provider: Provider;
  /** Where questions go. */
  readonly url: string;
  /** The model that is asked for, unless a call names another. */
  readonly model: string | undefined;
  readonly timeoutMs: number;
  /** Resolves with a valid answer to every question, or rejects with a `JevError`. */
  ask<const Qs extends Questions>(request: AskRequest<Qs>, options?: CallOptions): Promise<AskResult<Qs>>;
  /** As `ask`, but it also takes `box` questions. */
  locate<const Qs extends BoxQuestions>(
    request: LocateRequest<Qs>,
    options?: CallOptions,
  ): Promise<LocateResult<Qs>>;
  listModels(options?: CallOptions): Promise<Model[]>;
}

/** The settings stay in this closure, so inspecting a client shows no key. */
export function clientWith(options: ClientOptions, platform: Platform): JevClient {
  const settings = resolveSettings(withEnvironment(options, platform));
  const { provider, endpoint, clock, log } = settings;
  const enqueue = createQueue(settings.maxConcurrency);
  const prepare = askServer(settings);
  const layout = { isTogether: provider.hasIndependentQuestions };

  function call<T>(
    options: CallOptions,
    work: (deadline: Deadline, turn: Turn | undefined) => Promise<T>,
  ): Promise<T> {
    const timeoutMs = checkTimeout(options.timeoutMs ?? settings.timeoutMs);
    const result = enqueue(options, (signal, turn) =>
      withDeadline({ timeoutMs, signal, clock }, (deadline) => work(deadline, turn)),
    );
    if (log) result.catch((error) => isJevError(error) && log("warn", `${error.code}. ${error.message}`));
    return result;
  }

  async function ask(request: LocateRequest, more?: CallOptions): Promise<LocateResult> {
    const { state, model } = request;
    const options = more ? { ...request, ...more } : request;
    const plan = planOrders(request.questions, layout);
    const requests = plan.batches.map((questions) => prepare({ state, questions, model }));
    return call(options, (deadline, turn) => {
      const sending = { turn, isPaced: options.isPaced };
      return plan.combine(requests.map((sendIt) => sendIt(deadline, sending)));
    });
  }

  return {
    provider,
    url: endpoint.ask,
    model: settings.model,
    timeoutMs: settings.timeoutMs,
    // Each answer has been checked against its own question, which is what these types say.
    ask: ask as JevClient["ask"],
    locate: ask as JevClient["locate"],
    listModels: async (options = {}) =>
      call(options, async (deadline, turn) =>
        readModels(await send({ url: endpoint.models }, settings, deadline, { turn })),
      ),
  };
}
