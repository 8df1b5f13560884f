import type { LoadedConfig } from "../config/config.ts";
import { explainHold } from "../judge/explanations.ts";
import { parseJudgment } from "../judge/judgment.ts";
import type { ToolCall } from "../model/tool-call.ts";
import type { HoldReason } from "../model/words.ts";
import { asId } from "../receipts/receipts.ts";
import { isGuardedIn } from "./guarded-calls.ts";
import type { AgentCall } from "./pending-call.ts";
import { outcomeOf, type PromptOutcome } from "./prompts.ts";
import { type CallVerdict, mayHold, protect, type ReviewOptions } from "./protect.ts";
import type { Runtime } from "./runtime.ts";
import { reasonToHold } from "./state.ts";

const ALLOW: CallVerdict = { kind: "allow" };

/** `briefing` comes with the call that set off a deferred preflight, and is what `beginPrompt` would have given. */
export type ReviewedCall = CallVerdict & { readonly briefing?: PromptOutcome };

/** Null if the turn lets a guarded call pass. */
export function holdNow({ turn, parent }: Runtime, { config, problem }: LoadedConfig): HoldReason | null {
  if (config.mode !== "enforce" || (parent?.state.turn?.isAllowed && !turn)) return null;
  return problem && !turn?.isAllowed ? "config_damaged" : reasonToHold(turn, config.fallback);
}

/** The gate closes here and not when the judgment runs, or a change in the same message would pass on the old unlock. */
function announceJudgment(runtime: Runtime, { id, name, input }: ToolCall & { id: string }): void {
  if (name !== runtime.host.judgeTool || typeof parseJudgment(input) === "string") return;
  const [sessionId, newTurnId] = [runtime.sessionId(), crypto.randomUUID()];
  runtime.dispatch({ type: "judgment-announced", sessionId, callId: id, newTurnId });
}

/** Holds a guarded call until its turn has a disposition. */
function checkTurn(runtime: Runtime, call: AgentCall, loaded: LoadedConfig): CallVerdict {
  const { host, parent } = runtime;
  if (loaded.config.mode !== "enforce" || !isGuardedIn(host, call, loaded.config.scope)) return ALLOW;
  if (parent?.state.turn?.isAllowed && runtime.turn?.isAllowed === false)
    runtime.dispatch({ type: "person-allowed", sessionId: runtime.sessionId() });
  const hold = holdNow(runtime, loaded) ?? (runtime.turn?.isUnread ? "judgment_running" : null);
  if (!hold) return ALLOW;
  const tool = asId(call.name);
  runtime.record("guard", { turnId: runtime.turn?.id, action: "blocked", tool, hold });
  const reason = explainHold(host, hold, loaded);
  if (!parent) return { kind: "block", reason };
  // The person sees the main agent's blocked calls, but not a subagent's.
  runtime.dispatch({ type: "subagent-held", tool: tool ?? "call" });
  return { kind: "block", reason: `${reason} If you lack that tool, stop and report what you meant to do.` };
}

export function checkCall(runtime: Runtime, call: AgentCall): CallVerdict {
  announceJudgment(runtime, call);
  const loaded = runtime.loadConfig();
  const verdict = checkTurn(runtime, call, loaded);
  if (verdict.kind === "block" || !mayHold(runtime, call, loaded.config)) return verdict;
  return {
    kind: "block",
    reason:
      "Jev Gate blocked this call: it may break a rule or lose work, and only the gate's reviewCall can tell.",
  };
}

export async function reviewCall(
  runtime: Runtime,
  call: AgentCall,
  options: ReviewOptions = {},
): Promise<ReviewedCall> {
  announceJudgment(runtime, call);
  const loaded = runtime.loadConfig();
  const { mode, scope } = loaded.config;
  if (mode === "off") return ALLOW;
  let briefed = {};
  if (runtime.turn?.isDeferred !== undefined && isGuardedIn(runtime.host, call, scope)) {
    // Calls that are made at the same time all wait for the one preflight.
    const isFirst = runtime.dispatch({ type: "change-wanted" }).length > 0;
    if (mode !== "observe") await runtime.preflight;
    const briefing = isFirst ? await outcomeOf(runtime, loaded) : undefined;
    if (briefing?.kind === "stop") return { kind: "block", reason: briefing.reason };
    briefed = briefing ? { briefing } : {};
  }
  const verdict = checkTurn(runtime, call, loaded);
  return {
    ...(verdict.kind === "block" ? verdict : await protect(runtime, call, loaded.config, options)),
    ...briefed,
  };
}

export function allow(runtime: Runtime): "this-turn" | "next-turn" {
  runtime.record("guard", { turnId: runtime.turn?.id, action: "user_allowed" });
  runtime.dispatch({ type: "person-allowed", sessionId: runtime.sessionId() });
  return runtime.turn ? "this-turn" : "next-turn";
}
