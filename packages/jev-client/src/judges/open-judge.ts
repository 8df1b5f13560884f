import { systemClock } from "../http/clock.ts";
import { type Deadline, withDeadline } from "../http/deadline.ts";
import { createFetchTransport } from "../http/fetch-transport.ts";
import { JevError } from "../http/jev-error.ts";
import { createQueue } from "../http/queue.ts";
import type { LocateResult } from "../system-one/answers.ts";
import { planOrders } from "../system-one/orders.ts";
import { bool, type Questions } from "../system-one/questions.ts";
import { checkConcurrency, checkTimeout } from "../system-one/settings.ts";
import { asJevError, type Backend, mergeVotes } from "./backend.ts";
import { chooseBackend, failing, type Platform } from "./choose-backend.ts";
import type { Judge, JudgeRequest, JudgeResult, JudgeSettings, OpenJudge } from "./judge.ts";
import { trackOutages } from "./outages.ts";
import { isClient } from "./own-judge.ts";
import { LEAST_MASS } from "./read-chat-reply.ts";

const OPENED = Symbol.for("@evenhand/jev-client/judge");
const KEY_LOOK_UP_MS = 2000;
export const PROBE = {
  state: "This is a connection check.",
  questions: { probe: bool("Is this a connection check?") },
};

/** Whether `openJudge` made it, in this copy of the package or another. */
const isOpen = (judge: Judge | undefined): judge is OpenJudge => judge instanceof Object && OPENED in judge;

async function consult(
  backend: Backend,
  { state, questions, isPaced }: JudgeRequest,
  deadline: Deadline,
): Promise<JudgeResult> {
  const vote = await backend.connect();
  // The deadline may have passed while the key was being found, and nothing is sent late.
  if (deadline.signal.aborted) throw deadline.signal.reason;
  const plan = planOrders(questions, backend.layout);
  const votes = plan.batches.map((batch) =>
    vote({ state, questions: batch as Questions, deadline, isPaced }).catch((error) =>
      Promise.reject(asJevError(error)),
    ),
  );
  const { answers, usage } = await plan.combine(votes as Promise<LocateResult>[]);
  const question = Object.keys(questions).find((id) => !answers[id]);
  if (question !== undefined)
    throw new JevError("invalid_answer", `The answer to "${question}" is missing, or names no option.`, {
      question,
      usage,
    });
  // A choice or a score shows this in its confidence. A bool has none.
  const [unmeant] =
    Object.entries(answers).find(
      ([, answer]) => answer.type === "bool" && (answer.labelMass ?? 1) < LEAST_MASS,
    ) ?? [];
  if (unmeant !== undefined)
    throw new JevError(
      "invalid_answer",
      `The model was about to answer "${unmeant}" with neither yes nor no.`,
      { question: unmeant, usage, blame: "request" },
    );
  return { ...mergeVotes(await Promise.all(votes)), answers } as JudgeResult;
}

export function judgeWith(
  settings: JudgeSettings,
  platform: Platform = { env: {}, createTransport: createFetchTransport },
): OpenJudge {
  const { judge, clock = systemClock } = settings;
  let backend: Backend;
  let limit: number | undefined;
  try {
    backend = chooseBackend(settings, platform);
    limit = checkConcurrency(settings.maxConcurrency);
  } catch (error) {
    backend = failing(typeof settings.provider === "string" ? settings.provider : "none", error);
  }
  const enqueue = createQueue(limit);
  const outages = trackOutages(clock);

  async function attempt(request: JudgeRequest): Promise<JudgeResult> {
    const timeoutMs = checkTimeout(
      request.timeoutMs ?? settings.timeoutMs ?? (isClient(judge) ? judge.timeoutMs : 10_000),
    );
    try {
      return await withDeadline({ timeoutMs, signal: request.signal, clock }, (deadline) =>
        consult(backend, request, deadline),
      );
    } catch (error) {
      throw asJevError(error);
    }
  }

  async function noted(asking: Promise<JudgeResult>): Promise<JudgeResult> {
    try {
      const result = await asking;
      outages.noteAnswer(result);
      return result;
    } catch (error) {
      outages.noteFailure(error as JevError);
      throw error;
    }
  }

  async function ask(request: JudgeRequest): Promise<JudgeResult> {
    if (request.skipIfSilent)
      await outages.throwIfSilent((signal) => attempt({ ...PROBE, signal }), request.signal);
    return enqueue(request, async (signal) => {
      if (request.isPaced) return attempt({ ...request, signal });
      outages.throwIfPaused();
      return noted(attempt({ ...request, signal }));
    });
  }

  async function probe(options: Partial<JudgeRequest>): Promise<JudgeResult> {
    const result = await attempt({ ...options, ...PROBE });
    if (result.answers.probe?.picks?.every((pick) => pick === null))
      throw new JevError("invalid_answer", "The model replied with no clear option.", {
        usage: result.usage,
      });
    return result;
  }

  const opened: OpenJudge = {
    ...backend.identity,
    // Each answer has been checked against its own question, which is what this type says.
    ask: ask as OpenJudge["ask"],
    check: (options = {}) => noted(probe(options)),
    async whyUnready() {
      try {
        await withDeadline({ timeoutMs: KEY_LOOK_UP_MS, clock }, async () => backend.connect());
      } catch (thrown) {
        const error = asJevError(thrown);
        if (error.code === "timeout") return undefined;
        outages.noteFailure(error);
        return error;
      }
    },
    health: outages.health,
    close: outages.stopProbing,
  };
  if (!isOpen(judge)) return Object.assign(opened, { [OPENED]: true });
  // It has orders and an outage tracker already, and a second set would double its requests.
  return { ...judge, ask: (request) => judge.ask({ timeoutMs: settings.timeoutMs, ...request }) };
}
