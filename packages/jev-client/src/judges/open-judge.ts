import { systemClock, withDeadline } from "../http/deadline.ts";
import { JevError } from "../http/jev-error.ts";
import { type Call, type CallOptions, createQueue, type Queue, type Watch } from "../http/queue.ts";
import { fieldsOf, textOf } from "../system-one/fields.ts";
import { allReplies, planOrders } from "../system-one/orders.ts";
import { bool, type Questions } from "../system-one/questions.ts";
import { invalidAnswer } from "../system-one/read-answer.ts";
import { NEUTRAL } from "../system-one/settings.ts";
import { LEAST_MASS } from "./chat-model.ts";
import { chooseBackend } from "./choose-backend.ts";
import type { Backend, Judge, JudgeRequest, JudgeResult, JudgeSettings, OpenJudge } from "./judge.ts";
import { trackOutages } from "./outages.ts";
import { asJevError, isClient } from "./own-judge.ts";

const KEY_LOOK_UP_MS = 2000;
export const PROBE = {
  state: "This is a connection check.",
  questions: { probe: bool("Is this a connection check?") },
};

/** Whether `openJudge` made it, in this copy of the package or another. */
const isOpen = (judge: Judge | undefined): judge is OpenJudge => "whyUnready" in fieldsOf(judge);

export function judgeWith(settings: JudgeSettings, platform = NEUTRAL): OpenJudge {
  const { judge, timeoutMs } = settings;
  const clock = settings.clock ?? systemClock;
  // It has orders and an outage tracker already, and a second set would double its requests.
  if (isOpen(judge))
    return {
      ...judge,
      ask: (request) => judge.ask({ ...request, timeoutMs: request.timeoutMs ?? timeoutMs }),
    };

  let backend: Backend;
  let queue: Queue;
  try {
    backend = chooseBackend(settings, platform);
    queue = createQueue(
      isClient(judge) ? { ...settings, timeoutMs: timeoutMs ?? judge.timeoutMs } : settings,
    );
  } catch (error) {
    backend = {
      provider: textOf(settings.provider) ?? "none",
      layout: {},
      connect: () => Promise.reject(error),
    };
    queue = createQueue({ clock });
  }
  const { connect, layout: own, ...identity } = backend;
  const layout = { isOneByOne: settings.oneByOne, leastLabelMass: LEAST_MASS, ...own };
  const outages = trackOutages(clock);

  async function consult({ state, questions }: JudgeRequest, call: Call): Promise<JudgeResult> {
    const vote = await connect();
    // The deadline may have passed while the key was being found, and nothing is sent late.
    if (call.signal.aborted) throw call.signal.reason;
    const plan = planOrders(questions, layout);
    const replies = await allReplies(
      plan.batches.map((batch) => vote({ state, questions: batch as Questions }, call)),
    );
    const result = plan.combine(replies);
    const { answers, usage } = result;
    for (const [id, answer] of Object.entries(answers)) {
      // A choice or a score shows a low mass in its confidence. A bool has none.
      if (!answer || (answer.type === "bool" && (answer.labelMass ?? 1) < LEAST_MASS))
        throw invalidAnswer(id, "is missing, or names no option", { usage, blame: answer && "request" });
    }
    const requestIds = [...new Set(replies.flatMap(({ requestId }) => requestId ?? []))];
    return { ...result, requests: replies.length, requestIds } as JudgeResult;
  }

  const attempt = (request: JudgeRequest, watch?: Watch<JudgeResult>): Promise<JudgeResult> =>
    queue.run(
      request,
      (call) => consult(request, call).catch((error) => Promise.reject(asJevError(error))),
      watch,
    );

  async function ask(request: JudgeRequest): Promise<JudgeResult> {
    if (request.skipIfSilent)
      await outages.throwIfSilent((signal) => attempt({ ...PROBE, signal }), request.signal);
    return attempt(request, request.isPaced ? undefined : outages.watch);
  }

  async function probe(options?: CallOptions): Promise<JudgeResult> {
    const result = await attempt({ ...options, ...PROBE });
    if (result.answers.probe?.picks?.every((pick) => pick === null))
      throw new JevError("invalid_answer", "The model replied with no clear option.", {
        usage: result.usage,
      });
    return result;
  }

  return {
    hasProbabilities: true,
    ...identity,
    isGeneral: layout.isAllChoices === true,
    // Each answer has been checked against its own question, which is what this type says.
    ask: ask as OpenJudge["ask"],
    check: (options) => outages.watch(() => probe(options), true),
    async whyUnready() {
      try {
        await withDeadline({ timeoutMs: KEY_LOOK_UP_MS, clock }, async () => connect());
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
}
