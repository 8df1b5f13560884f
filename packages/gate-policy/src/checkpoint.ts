import type { Fallback } from "./config.ts";

export const DISPOSITIONS = ["judged", "direct_continue", "degraded_continue", "user_allowed"] as const;

/** Why a turn's guarded calls may pass. */
export type Disposition = (typeof DISPOSITIONS)[number];
export type JudgmentOutcome = "judged" | "degraded_continue" | "pending";

/** One prompt and the work on it. */
export interface Turn {
  readonly id: string;
  readonly sessionId: string;
  /** Identifies the prompt until the model is first called, so that a repeated hook is told from a repeated prompt. */
  readonly promptKey: string | null;
  readonly status: Disposition | "pending";
  readonly isAllowed: boolean;
  /** False once a judgment or the person has spoken: a preflight that answers later is out of date. */
  readonly awaitsPreflight: boolean;
  readonly judgments: readonly { readonly callId: string; readonly isRunning: boolean }[];
  /** The weakest outcome among the judgments that overlap those still in `judgments`. */
  readonly weakest: JudgmentOutcome;
}

export interface GateState {
  readonly turn: Turn | null;
  /** The session whose next turn the person has opened. */
  readonly allowedSession: string | null;
}

/** `newTurnId` is used only if the event starts a turn. */
export type GateEvent =
  | { type: "prompt"; sessionId: string; newTurnId: string; promptKey: string }
  | {
      type: "preflight-finished";
      turnId: string;
      outcome: "pending" | "direct_continue" | "degraded_continue" | "stopped";
    }
  | { type: "model-called" }
  | { type: "judgment-announced" | "judgment-started"; sessionId: string; newTurnId: string; callId: string }
  | { type: "judgment-finished"; turnId: string; callId: string; outcome: JudgmentOutcome }
  | { type: "person-allowed"; sessionId: string }
  | { type: "run-ended"; willContinue: boolean }
  | { type: "session-changed" };

export type GateEffect =
  | { type: "run-preflight"; turnId: string }
  | { type: "record-disposition"; turnId: string; status: Disposition }
  | { type: "record-relock"; turnId: string };

export interface GateStep {
  readonly state: GateState;
  readonly effects: readonly GateEffect[];
}

type EventOf<Type> = GateEvent & { type: Type };

export const CLOSED: GateState = { turn: null, allowedSession: null };

const STRENGTH: readonly JudgmentOutcome[] = ["pending", "degraded_continue", "judged"];
const stay = (state: GateState): GateStep => ({ state, effects: [] });

export const turnOf = ({ turn }: GateState, sessionId: string): Turn | null =>
  turn?.sessionId === sessionId ? turn : null;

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
  const status = outcome === "pending" && turn.isAllowed ? "user_allowed" : outcome;
  return {
    state: { ...state, turn: { ...turn, status, awaitsPreflight: false, weakest: "judged" } },
    effects: status === "pending" ? [] : [{ type: "record-disposition", turnId: turn.id, status }],
  };
}

function onPrompt(state: GateState, { sessionId, newTurnId, promptKey }: EventOf<"prompt">): GateStep {
  if (turnOf(state, sessionId)?.promptKey === promptKey) return stay(state);
  const turn = newTurn(newTurnId, sessionId, promptKey);
  if (state.allowedSession === sessionId) return settle(CLOSED, { ...turn, isAllowed: true }, "user_allowed");
  return { state: { ...CLOSED, turn }, effects: [{ type: "run-preflight", turnId: turn.id }] };
}

function onJudgmentBegun(
  state: GateState,
  event: EventOf<"judgment-announced" | "judgment-started">,
): GateStep {
  const { callId, sessionId } = event;
  const turn = turnOf(state, sessionId) ?? newTurn(event.newTurnId, sessionId, null);
  const others = turn.judgments.filter((judgment) => judgment.callId !== callId);
  const judgments = [...others, { callId, isRunning: event.type === "judgment-started" }];
  return {
    state: { ...state, turn: { ...turn, status: "pending", awaitsPreflight: false, judgments } },
    effects: turn.status === "pending" ? [] : [{ type: "record-relock", turnId: turn.id }],
  };
}

function onJudgmentFinished(
  state: GateState,
  { turnId, callId, outcome }: EventOf<"judgment-finished">,
): GateStep {
  const { turn } = state;
  if (turn?.id !== turnId || !turn.judgments.some((judgment) => judgment.callId === callId))
    return stay(state);
  const weakest = STRENGTH.indexOf(outcome) < STRENGTH.indexOf(turn.weakest) ? outcome : turn.weakest;
  const next = {
    ...turn,
    weakest,
    judgments: turn.judgments.filter((judgment) => judgment.callId !== callId),
  };
  return next.judgments.length > 0 ? stay({ ...state, turn: next }) : settle(state, next, weakest);
}

/** A judgment that was announced but never ran (refused, or skipped) counts as unresolved, and is waited for no longer. */
function onModelCalled(state: GateState, turn: Turn): GateStep {
  const next = { ...turn, promptKey: null, judgments: turn.judgments.filter(({ isRunning }) => isRunning) };
  if (next.judgments.length === turn.judgments.length) return stay({ ...state, turn: next });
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
      return stay(event.willContinue ? state : { ...state, turn: null });
    case "session-changed":
      return stay(CLOSED);
  }
}

export const HOLDS = ["no_disposition", "judgment_running", "degraded", "config_damaged"] as const;

/** Why a guarded call is held. */
export type Hold = (typeof HOLDS)[number];

/** Null if a guarded call may pass in `enforce`. */
export function holdOn(state: GateState, sessionId: string, fallback: Fallback): Hold | null {
  const turn = turnOf(state, sessionId);
  if (turn?.judgments.length) return "judgment_running";
  if (turn?.isAllowed) return null;
  if (!turn || turn.status === "pending") return "no_disposition";
  return turn.status === "degraded_continue" && fallback === "block" ? "degraded" : null;
}
