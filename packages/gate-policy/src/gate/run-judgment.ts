import { consult } from "../judge/consult.ts";
import { explainHold } from "../judge/explanations.ts";
import { parseJudgment, requestOf } from "../judge/judgment.ts";
import { describeJudgment } from "../judge/judgment-result.ts";
import { type Weighed, weighAnswer, weighFailure } from "../judge/weigh.ts";
import type { JudgmentReceipt } from "../receipts/receipts.ts";
import { holdNow } from "./calls.ts";
import type { Runtime } from "./runtime.ts";
import { isFromEarlierTurn, type JudgmentOutcome } from "./state.ts";

/** What the judge tool returns. */
export interface JudgmentResult {
  /** One line for the agent: the answer, and whether the gate opened. */
  readonly text: string;
  /** True for bad parameters, a cancellation, and a failure under `block`. */
  readonly isError: boolean;
  /** Undefined if nothing was asked. */
  readonly receipt?: JudgmentReceipt;
}

/** The tool call that a judgment answers. */
export interface JudgmentCall {
  /** The id under which `checkCall` saw this call, if it did. */
  readonly id?: string;
  readonly signal?: AbortSignal | undefined;
}

const OUTCOMES: Partial<Record<JudgmentReceipt["action"], JudgmentOutcome>> = {
  judged: "judged",
  unavailable_continue: "degraded_continue",
};

export async function runJudgment(
  runtime: Runtime,
  input: unknown,
  call: JudgmentCall = {},
): Promise<JudgmentResult> {
  const { host, shared } = runtime;
  if (isFromEarlierTurn(runtime.state, call.id))
    return { isError: true, text: "Its turn is over, so nothing was asked." };
  const judgment = parseJudgment(input);
  if (typeof judgment === "string")
    return { isError: true, text: `${judgment} Nothing was asked, and the gate is as it was.` };
  const loaded = runtime.loadConfig();
  // With a damaged file there is no telling where the state may be sent.
  if (loaded.problem) return { isError: true, text: explainHold(host, "config_damaged", loaded) };

  const { config } = loaded;
  const [id, sessionId, judge] = [crypto.randomUUID(), runtime.sessionId(), shared.judgeFor(config)];
  const callId = call.id ?? id;
  runtime.dispatch({ type: "judgment-started", sessionId, callId, newTurnId: crypto.randomUUID() });
  const turnId = runtime.turn?.id ?? id;
  const request = { ...requestOf(judgment, config), signal: call.signal };
  const { result, failure, fields } = await consult(runtime, judge, config, request);

  const weighed: Weighed = failure
    ? { action: weighFailure(failure, config.fallback) }
    : weighAnswer(judgment, result.answers.decision, judge, config.threshold);
  const { action, proceedIf } = weighed;
  const { checkpoint, kind } = judgment;
  const subject = { checkpoint, stateDigest: shared.digest(judgment.state) };
  const ids = { turnId, traceId: id, judgmentId: id, questionDigest: shared.digest(judgment.question) };
  const stored = runtime.record("judgment", { ...fields, ...subject, ...ids, kind, ...weighed }, sessionId);
  runtime.dispatch(
    {
      type: "judgment-finished",
      turnId,
      callId,
      outcome: OUTCOMES[action] ?? "pending",
      saysToGoOn:
        action === "said_no" ? false : (action === "judged" && proceedIf !== undefined) || undefined,
      isUnread: host.runsCallsInTurn,
    },
    { cause: { ...subject, fallbackReason: failure?.code } },
  );

  const { customType: _type, ...receipt } = stored.receipt;
  const now = runtime.loadConfig();
  const gate = runtime.turn?.id === turnId ? holdNow(runtime, now) : "stale";
  const text =
    describeJudgment(host, receipt, failure, now.config, gate) +
    (stored.isLost ? " Its receipt could not be stored." : "");
  return { text, receipt, isError: action === "cancelled" || action === "unavailable_block" };
}
