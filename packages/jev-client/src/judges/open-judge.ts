import { systemClock } from "../http/clock.ts";
import { type Deadline, withDeadline } from "../http/deadline.ts";
import { JevError } from "../http/jev-error.ts";
import { createQueue } from "../http/queue.ts";
import type { LocateResult } from "../system-one/answers.ts";
import { NEUTRAL } from "../system-one/environment.ts";
import { planOrders } from "../system-one/orders.ts";
import { bool, type Questions } from "../system-one/questions.ts";
import { checkConcurrency, checkTimeout } from "../system-one/settings.ts";
import { asJevError, type Backend, mergeVotes } from "./backend.ts";
import { chooseBackend } from "./choose-backend.ts";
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

const rethrow = (error: unknown): Promise<never> => Promise.reject(asJevError(error));

async function consult(
  backend: Backend,
  { state, questions, isPaced }: JudgeRequest,
  deadline: Deadline,
): Promise<JudgeResult> {
  const vote = await backend.connect();
  // The deadline may have passed while the key was being found, and nothing is sent late.
  if (deadline.signal.aborted) throw deadline.signal.reason;
  const plan = planOrders(questions, { ...backend.layout, leastLabelMass: LEAST_MASS });
  const votes = plan.batches.map((batch) =>
    vote({ state, questions: batch as Questions, deadline, isPaced }).catch(rethrow),
  );
  const { answers, usage } = await plan.combine(votes as Promise<LocateResult>[]);
  for (const [question, answer] of Object.keys(questions).map((id) => [id, answers[id]] as const)) {
    // A choice or a score shows a low mass in its confidence. A bool has none.
    if (answer && (answer.type !== "bool" || (answer.labelMass ?? 1) >= LEAST_MASS)) continue;
    const details = { question, usage, blame: answer ? "request" : "service" } as const;
    throw new JevError(
      "invalid_answer",
      `The answer to "${question}" is missing, or names no option.`,
      details,
    );
  }
  return { ...mergeVotes(await Promise.all(votes)), answers } as JudgeResult;
}

export function judgeWith(settings: JudgeSettings, platform = NEUTRAL): OpenJudge {
  const { judge, clock = systemClock } = settings;
  let backend: Backend;
  let limit: number | undefined;
  try {
    backend = chooseBackend(settings, platform);
    limit = checkConcurrency(settings.maxConcurrency);
  } catch (error) {
    const provider = typeof settings.provider === "string" ? settings.provider : "none";
    backend = { provider, layout: { isTogether: false }, connect: () => Promise.reject(error) };
  }
  const enqueue = createQueue(limit);
  const outages = trackOutages(clock);

  const usualMs = settings.timeoutMs ?? (isClient(judge) ? judge.timeoutMs : 10_000);

  async function attempt(request: JudgeRequest): Promise<JudgeResult> {
    const limits = { timeoutMs: checkTimeout(request.timeoutMs ?? usualMs), signal: request.signal, clock };
    return withDeadline(limits, (deadline) => consult(backend, request, deadline)).catch(rethrow);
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
    provider: backend.provider,
    url: backend.url,
    model: backend.model,
    keyOwner: backend.keyOwner,
    isGeneral: backend.layout.isAllChoices === true,
    hasProbabilities: backend.hasProbabilities ?? true,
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
  return {
    ...judge,
    ask: (request) => judge.ask({ ...request, timeoutMs: request.timeoutMs ?? settings.timeoutMs }),
  };
}
