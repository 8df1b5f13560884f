// A judgment's way through the gate, as pure functions: its two events, and the tool's result.
import { explainHold } from "../judge/explanations.ts";
import { judgmentRequest, parseJudgment, weigh } from "../judge/judgment.ts";
import { describeJudgment } from "../judge/judgment-result.ts";
import { type Reply, requestFields } from "../judge/reply.ts";
import type { JudgmentReceipt } from "../receipts/receipts.ts";
import type { Asked, TurnEvent } from "./events.ts";
import { holdOf, type View } from "./view.ts";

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
  /** The id under which the gate checked this call, if it did. */
  readonly id?: string;
  readonly signal?: AbortSignal | undefined;
}

/** A judgment that has come back. `isLost` if the store failed. */
export type Judged = Reply & {
  readonly receipt: JudgmentReceipt & { customType: string };
  readonly isLost?: boolean;
};

/** The event, or why nothing is asked. */
export function judgmentStarted(
  view: View,
  input: unknown,
  call: JudgmentCall,
  { newId, digest }: { newId(): string; digest(text: string): string },
): TurnEvent | string {
  const { host, config, state, sessionId } = view;
  const announced = state.announcements?.findLast(({ callId }) => callId === call.id);
  if (announced && announced.turnId !== state.turn?.id) return "Its turn is over, so nothing was asked.";
  const judgment = parseJudgment(input);
  if (typeof judgment === "string") return `${judgment} Nothing was asked, and the gate is as it was.`;
  // With a damaged file there is no telling where the state may be sent.
  if (view.problem) return explainHold(host, "config_damaged", view);
  const [id, turnId] = [newId(), view.turn?.id ?? newId()];
  const callId = call.id ?? id;
  const about = {
    of: "judgment" as const,
    turnId,
    traceId: id,
    judgmentId: id,
    checkpoint: judgment.checkpoint,
    kind: judgment.kind,
    stateDigest: digest(judgment.state),
    questionDigest: digest(judgment.question),
  };
  const request = { ...judgmentRequest(judgment, config), signal: call.signal };
  const asked = { config, sessionId, about, request, judgment, callId, isUnread: host.runsCallsInTurn };
  return { type: "judgment-started", sessionId, callId, newTurnId: turnId, details: { asked } };
}

export function judgmentFinished(asked: Asked & { judgment: object }, reply: Reply): TurnEvent {
  const { config, sessionId, about, callId, isUnread } = asked;
  const receipt = {
    ...about,
    ...requestFields(reply, config),
    ...weigh(asked.judgment, reply, config),
    sessionId,
  };
  const { action, proceedIf } = receipt;
  return {
    type: "judgment-finished",
    turnId: about.turnId,
    callId,
    isUnread,
    details: { receipt },
    outcome:
      action === "judged" ? action : action === "unavailable_continue" ? "degraded_continue" : "pending",
    saysToGoOn: action === "said_no" ? false : (action === "judged" && proceedIf !== undefined) || undefined,
  };
}

/** `view` is from after the judgment. */
export function resultOf(
  view: View,
  { receipt: { customType: _type, ...receipt }, failure, isLost }: Judged,
): JudgmentResult {
  const gate = view.turn?.id === receipt.turnId ? holdOf(view) : "stale";
  const text = describeJudgment(view.host, receipt, failure, view.config, gate);
  const isError = receipt.action === "cancelled" || receipt.action === "unavailable_block";
  return { text: isLost ? `${text} Its receipt could not be stored.` : text, receipt, isError };
}
