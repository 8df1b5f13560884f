import { isJevError } from "../http/jev-error.ts";
import { type Call, type CallOptions, createQueue } from "../http/queue.ts";
import type { AskResult, LocateResult, Model } from "./answers.ts";
import { allReplies, planOrders, type Reply } from "./orders.ts";
import type { Provider } from "./providers.ts";
import type { Ballot, BoxQuestions, Questions } from "./questions.ts";
import { askServer, endpointOf, listModels } from "./server.ts";
import { type ClientOptions, checkOptions, type Platform, resolveSettings } from "./settings.ts";

/** What `ask` and `locate` take. */
export interface AskRequest<Qs extends BoxQuestions = Questions> extends Ballot<Qs>, CallOptions {
  /** In place of the client's. */
  readonly model?: string | undefined;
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
    request: AskRequest<Qs>,
    options?: CallOptions,
  ): Promise<LocateResult<Qs>>;
  listModels(options?: CallOptions): Promise<Model[]>;
}

/** The settings stay in this closure, so inspecting a client shows no key. */
export function clientWith(given: ClientOptions, platform: Platform): JevClient {
  checkOptions(given);
  const options = platform.withEnvironment?.(given) ?? given;
  const settings = resolveSettings(options, options.transport ?? platform.createTransport());
  const { provider, model, log } = settings;
  const queue = createQueue(options);
  const prepare = askServer(settings);

  function run<T>(options: CallOptions, work: (call: Call) => Promise<T>): Promise<T> {
    const result = queue.run(options, work);
    if (log) result.catch((error) => isJevError(error) && log("warn", `${error.code}. ${error.message}`));
    return result;
  }

  async function ask(request: AskRequest<BoxQuestions>, more?: CallOptions): Promise<Reply> {
    const { state, model } = request;
    const plan = planOrders(request.questions, { isTogether: provider.hasIndependentQuestions });
    // Written now, since the caller may change its state while the call waits in the queue.
    const requests = plan.batches.map((questions) => prepare({ state, questions }, model));
    const sendAll = (call: Call): Promise<Reply[]> => allReplies(requests.map((sendIt) => sendIt(call)));
    return plan.combine(await run(more ? { ...request, ...more } : request, sendAll));
  }

  return {
    provider,
    url: endpointOf(settings),
    model,
    timeoutMs: queue.timeoutMs,
    // Each answer has been checked against its own question, which is what these types say.
    ask: ask as JevClient["ask"],
    locate: ask as JevClient["locate"],
    listModels: (options = {}) => run(options, (call) => listModels(settings, call)),
  };
}
