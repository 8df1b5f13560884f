import type { GateConfig } from "../config/config.ts";
import { consult } from "../judge/consult.ts";
import type { JudgeFailure } from "../judge/failure.ts";
import {
  agreedSignalsOf,
  PREFLIGHT_QUESTIONS,
  preflightState,
  signalsOf,
  whyNotDirect,
} from "../judge/preflight.ts";
import { type Guest, mergeRequests } from "../judge/shared-preflight.ts";
import { weighFailure } from "../judge/weigh.ts";
import { asId, type PreflightReceipt } from "../receipts/receipts.ts";
import type { Preflight, Runtime } from "./runtime.ts";
import type { PreflightOutcome } from "./state.ts";

interface PreflightCall {
  readonly prompt: string;
  readonly turnId: string;
  readonly config: GateConfig;
  readonly signal: AbortSignal;
  readonly traceId: string | undefined;
  readonly guest: Guest | undefined;
}

function actionOf(
  failure: JudgeFailure | undefined,
  { mode, fallback }: GateConfig,
): PreflightReceipt["action"] {
  if (!failure) return mode === "observe" ? "observed" : "policy_injected";
  const stops = mode === "enforce" && fallback === "block";
  // A firewall would refuse the agent's judgments of this prompt too, so there is no use in going on.
  if (stops && failure.cause === "blocked") return "unavailable_block";
  return weighFailure(failure, stops ? "block" : "continue");
}

function outcomeOf(receipt: PreflightReceipt, { mode, threshold }: GateConfig): PreflightOutcome {
  const { action, sharedPreflight } = receipt;
  if (action === "unavailable_continue") return "degraded_continue";
  // A shared one keeps its turn for the prompt's own hook, which must not ask again.
  if (action === "unavailable_block" || action === "cancelled")
    return sharedPreflight ? "pending" : "stopped";
  return mode === "enforce" && !whyNotDirect(receipt, threshold) ? "direct_continue" : "pending";
}

/** Resolves to null if the answer came too late to be recorded. */
export async function runPreflight(runtime: Runtime, call: PreflightCall): Promise<Preflight | null> {
  const { shared } = runtime;
  const { prompt, turnId, config, signal, guest } = call;
  const [sessionId, judge] = [runtime.sessionId(), shared.judgeFor(config)];
  const { state, isCut } = preflightState(prompt);
  const own = { state, questions: PREFLIGHT_QUESTIONS };
  const { result, failure, fields } = await consult(runtime, judge, config, {
    ...(guest ? mergeRequests(own, guest) : own),
    signal,
    skipIfSilent: config.mode !== "observe" || !!guest,
  });
  // An observation often outlasts its turn, and is still worth keeping.
  if (runtime.sessionId() !== sessionId || (config.mode !== "observe" && runtime.turn?.id !== turnId))
    return null;

  const { receipt } = runtime.record("preflight", {
    ...fields,
    turnId,
    traceId: asId(guest?.traceId ?? call.traceId) ?? turnId,
    judgmentId: asId(guest?.judgmentId) ?? turnId,
    promptDigest: shared.digest(prompt),
    promptCut: isCut || undefined,
    action: actionOf(failure, config),
    sharedPreflight: guest !== undefined,
    signals: result && !judge.isGeneral ? signalsOf(result.answers) : undefined,
    picks: result && judge.isGeneral ? agreedSignalsOf(result.answers, judge.hasProbabilities) : undefined,
  });
  runtime.dispatch(
    { type: "preflight-finished", turnId, outcome: outcomeOf(receipt, config) },
    { cause: { fallbackReason: failure?.code } },
  );
  return { receipt, failure, result };
}
