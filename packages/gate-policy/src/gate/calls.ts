// A call's way through the gate, as far as its turn decides. What is left to do then is in protect.ts.
import { explainHold, explainSubagentHold } from "../judge/explanations.ts";
import { parseJudgment } from "../judge/judgment.ts";
import { judgesPrompts } from "../model/words.ts";
import { asId } from "../receipts/receipts.ts";
import type { TurnEvent } from "./events.ts";
import { type AgentCall, isGuardedIn } from "./read-call.ts";
import { holdOf, type View } from "./view.ts";

/** Whether the call must wait for its turn's preflight, which may have been put off until now. */
export const awaitsPreflight = ({ host, config, turn }: View, call: AgentCall): boolean =>
  judgesPrompts(config.mode) && turn?.awaitsPreflight === true && isGuardedIn(host, call, config.scope);

/** Closes the gate for a judgment, and holds a guarded call until its turn has a disposition. */
export function checkTurn(
  view: View,
  call: AgentCall,
  newTurnId: string,
): { events: TurnEvent[]; reason?: string } {
  const { host, config, sessionId, parent } = view;
  if (call.name === host.judgeTool && typeof parseJudgment(call.input) !== "string")
    return { events: [{ type: "judgment-announced", sessionId, callId: call.id, newTurnId }] };
  if (config.mode !== "enforce" || !isGuardedIn(host, call, config.scope)) return { events: [] };

  // The person's `allow` reaches a subagent that was already at work.
  const inherited = parent?.turn?.isAllowed &&
    view.turn?.isAllowed === false && { ...view.turn, isAllowed: true };
  const events: TurnEvent[] = inherited ? [{ type: "person-allowed", sessionId }] : [];
  const turn = inherited || view.turn;
  const hold = holdOf({ ...view, turn }) ?? (turn?.isUnread && "judgment_running");
  if (!hold) return { events };

  const [tool, reason] = [asId(call.name), explainHold(host, hold, view)];
  const receipt = { of: "guard", turnId: turn?.id, action: "blocked", tool, hold } as const;
  if (!parent) return { events: [{ type: "call-held", details: { receipt } }], reason };
  // The person sees the main agent's blocked calls, but not a subagent's.
  events.push({
    type: "subagent-held",
    details: { receipt, notice: explainSubagentHold(host, tool ?? "call") },
  });
  return { events, reason: `${reason} If you lack that tool, stop and report what you meant to do.` };
}
