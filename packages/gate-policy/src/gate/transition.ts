import { defineHistory, type HistoryDefinition } from "@evenhand/ledger";
import {
  type GateEffect,
  type GateEvent,
  type GateState,
  INITIAL_GATE_STATE,
  JUDGMENT_OUTCOMES,
  type JudgmentOutcome,
  StoredEvent,
  StoredState,
  type Turn,
  turnOf,
} from "./state.ts";

type GateStep = { readonly state: GateState; readonly effects: readonly GateEffect[] };
type EventOf<Type> = GateEvent & { type: Type };

const ANNOUNCEMENTS_KEPT = 32;

const stay = (state: GateState): GateStep => ({ state, effects: [] });
const closed = (state: GateState): GateState => ({ ...state, ...INITIAL_GATE_STATE });
const strengthOf = (outcome: JudgmentOutcome): number => JUDGMENT_OUTCOMES.indexOf(outcome);

function newTurn(id: string, sessionId: string, promptKey: string | null): Turn {
  return {
    id,
    sessionId,
    promptKey,
    status: "pending",
    isAllowed: false,
    awaitsPreflight: true,
    judgments: [],
    weakest: "judged",
  };
}

function settle(state: GateState, turn: Turn, outcome: Turn["status"]): GateStep {
  const unopened = turn.isAllowed ? "user_allowed" : "pending";
  const status = outcome === "pending" || turn.isRefused ? unopened : outcome;
  return {
    state: { ...state, turn: { ...turn, status, awaitsPreflight: false, weakest: "judged" } },
    effects: status === "pending" ? [] : [{ type: "record-disposition", turnId: turn.id, status }],
  };
}

function onPrompt(state: GateState, event: EventOf<"prompt">): GateStep {
  const { sessionId, newTurnId: turnId, promptKey, isDeferred, inherits } = event;
  if (turnOf(state, sessionId)?.promptKey === promptKey) return stay(state);
  const turn = {
    ...newTurn(turnId, sessionId, promptKey),
    ...(inherits === "refusal" && { isRefused: true }),
    ...(isDeferred && { isDeferred }),
  };
  const prepare = { type: "prepare-preflight", turnId } as const;
  if (state.allowedSession === sessionId || inherits === "allowance") {
    const allowed = settle(closed(state), { ...turn, isAllowed: true }, "user_allowed");
    return { ...allowed, effects: [prepare, ...allowed.effects] };
  }
  return {
    state: { ...closed(state), turn },
    effects: isDeferred ? [prepare] : [prepare, { type: "run-preflight", turnId }],
  };
}

function onJudgmentBegun(
  state: GateState,
  event: EventOf<"judgment-announced" | "judgment-started">,
): GateStep {
  const { callId, sessionId } = event;
  const turn = turnOf(state, sessionId) ?? newTurn(event.newTurnId, sessionId, null);
  const others = turn.judgments.filter((judgment) => judgment.callId !== callId);
  const judgments = [...others, { callId, isRunning: event.type === "judgment-started" }];
  const announced = event.type === "judgment-announced" && {
    announcements: [...(state.announcements ?? []), { callId, turnId: turn.id }].slice(-ANNOUNCEMENTS_KEPT),
  };
  return {
    state: {
      ...state,
      ...announced,
      turn: { ...turn, status: "pending", awaitsPreflight: false, judgments },
    },
    effects: turn.status === "pending" ? [] : [{ type: "record-relock", turnId: turn.id }],
  };
}

function onJudgmentFinished(
  state: GateState,
  { turnId, callId, outcome, saysToGoOn, isUnread }: EventOf<"judgment-finished">,
): GateStep {
  const { turn } = state;
  if (turn?.id !== turnId || !turn.judgments.some((judgment) => judgment.callId === callId))
    return stay(state);
  const weakest = strengthOf(outcome) < strengthOf(turn.weakest) ? outcome : turn.weakest;
  const next = {
    ...turn,
    weakest,
    // A "yes" does not lift a "no" that was asked for beside it.
    ...(saysToGoOn === false && { isRefused: true }),
    ...(saysToGoOn && turn.isRefused && weakest === "judged" && { isRefused: false }),
    ...(isUnread && { isUnread }),
    judgments: turn.judgments.filter((judgment) => judgment.callId !== callId),
  };
  return next.judgments.length > 0 ? stay({ ...state, turn: next }) : settle(state, next, weakest);
}

/** A judgment that was announced but never ran (refused, or skipped) counts as unresolved, and is waited for no longer. */
function onModelCalled(state: GateState, turn: Turn): GateStep {
  const { isUnread, ...read } = turn;
  const next = { ...read, promptKey: null, judgments: turn.judgments.filter(({ isRunning }) => isRunning) };
  // The same state, not a copy: a history then keeps a turn's first model call and none of the many after it.
  if (next.judgments.length === turn.judgments.length)
    return stay(turn.promptKey === null && !isUnread ? state : { ...state, turn: next });
  return next.judgments.length > 0
    ? stay({ ...state, turn: { ...next, weakest: "pending" } })
    : settle(state, next, "pending");
}

/** The checkpoint state machine. Pure: it returns what is to be done and does none of it. */
export function transition(state: GateState, event: GateEvent): GateStep {
  const { turn } = state;
  switch (event.type) {
    case "prompt":
      return onPrompt(state, event);
    case "preflight-finished":
      if (turn?.id !== event.turnId || !turn.awaitsPreflight) return stay(state);
      return event.outcome === "stopped"
        ? stay({ ...state, turn: null })
        : settle(state, turn, event.outcome);
    case "change-wanted":
      if (!turn?.isDeferred || !turn.awaitsPreflight) return stay(state);
      return {
        state: { ...state, turn: { ...turn, isDeferred: false } },
        effects: [{ type: "run-preflight", turnId: turn.id }],
      };
    case "subagent-held":
      if (!turn || turn.isHoldTold) return stay(state);
      return {
        state: { ...state, turn: { ...turn, isHoldTold: true } },
        effects: [{ type: "tell-of-hold", tool: event.tool }],
      };
    case "judge-seen":
      if (event.trouble === state.toldTrouble) return stay(state);
      return { state: { ...state, toldTrouble: event.trouble }, effects: [{ type: "tell-of-judge" }] };
    case "model-called":
      return turn ? onModelCalled(state, turn) : stay(state);
    case "judgment-announced":
    case "judgment-started":
      return onJudgmentBegun(state, event);
    case "judgment-finished":
      return onJudgmentFinished(state, event);
    case "person-allowed": {
      const current = turnOf(state, event.sessionId);
      if (!current) return stay({ ...state, allowedSession: event.sessionId });
      const allowed = { ...current, isAllowed: true };
      return current.judgments.length > 0
        ? stay({ ...state, turn: allowed })
        : settle(state, allowed, "user_allowed");
    }
    case "run-ended":
      return stay(event.willContinue || !turn ? state : { ...state, turn: null });
    case "session-changed":
      return { state: closed(state), effects: [{ type: "cancel-preflights" }] };
  }
}

/** A gate's latest 1,000 events, append-only, with its state as the fold of them all. */
export const gateHistory: HistoryDefinition<GateState, GateEvent, GateEffect> = defineHistory({
  name: "gate-history",
  version: 1,
  initial: INITIAL_GATE_STATE,
  transition,
  event: StoredEvent,
  limit: { entries: 1000, state: StoredState },
});
