import {
  type GateEvent,
  type GateState,
  type GateStep,
  isAboutWork,
  JUDGMENT_OUTCOMES,
  step,
  type Turn,
  type TurnEvent,
} from "./events.ts";
import { onWork } from "./protect.ts";

type EventOf<Type> = TurnEvent & { type: Type };

const ANNOUNCEMENTS_KEPT = 32;

/** No turn, and so a closed gate. */
const CLOSED = { turn: null, allowedSession: null };

export const turnOf = ({ turn }: GateState, sessionId: string): Turn | null =>
  turn?.sessionId === sessionId ? turn : null;

const newTurn = (id: string, sessionId: string, promptKey: string | null): Turn => ({
  id,
  sessionId,
  promptKey,
  status: "pending",
  isAllowed: false,
  awaitsPreflight: true,
  judgments: [],
  weakest: "judged",
});

function settle(state: GateState, turn: Turn, outcome: Turn["status"], { details }: TurnEvent): GateStep {
  const unopened = turn.isAllowed ? "user_allowed" : "pending";
  const status = outcome === "pending" || turn.isRefused ? unopened : outcome;
  const { id: turnId, sessionId } = turn;
  const { checkpoint, stateDigest, fallbackReason } = Object(details?.receipt);
  return step(
    { ...state, turn: { ...turn, status, awaitsPreflight: false, weakest: "judged" } },
    status !== "pending" && {
      type: "record-disposition",
      receipt: { of: "checkpoint", sessionId, turnId, status, checkpoint, stateDigest, fallbackReason },
    },
  );
}

function onPrompt(state: GateState, event: EventOf<"prompt">): GateStep {
  const { sessionId, promptKey, inherits, details: { asked, isDeferred, readsProject } = {} } = event;
  if (turnOf(state, sessionId)?.promptKey === promptKey) return step(state);
  const turn = {
    ...newTurn(event.newTurnId, sessionId, promptKey),
    ...(inherits === "refusal" && { isRefused: true }),
  };
  const begun = { ...state, ...CLOSED, turn, deferred: isDeferred ? asked : undefined };
  const reading = readsProject && ({ type: "read-project", earlier: state.work?.rules } as const);
  if (state.allowedSession !== sessionId && inherits !== "allowance")
    return step(begun, !isDeferred && asked && { type: "ask-judge", asked }, reading);
  const allowed = settle(begun, { ...turn, isAllowed: true }, "user_allowed", event);
  return step(allowed.state, ...allowed.effects, reading);
}

/** The gate closes when a judgment is announced, or a change in the same message would pass on the old unlock. */
function onJudgmentBegun(
  state: GateState,
  event: EventOf<"judgment-announced" | "judgment-started">,
): GateStep {
  const { callId, sessionId, details: { asked } = {} } = event;
  const isRunning = event.type === "judgment-started";
  const turn = turnOf(state, sessionId) ?? newTurn(event.newTurnId, sessionId, null);
  const judgments = [
    ...turn.judgments.filter((judgment) => judgment.callId !== callId),
    { callId, isRunning },
  ];
  const announcements = [...(state.announcements ?? []), { callId, turnId: turn.id }].slice(
    -ANNOUNCEMENTS_KEPT,
  );
  return step(
    {
      ...state,
      ...(!isRunning && { announcements }),
      turn: { ...turn, status: "pending", awaitsPreflight: false, judgments },
    },
    turn.status !== "pending" && { type: "record-relock", turnId: turn.id },
    asked && { type: "ask-judge", asked },
  );
}

function onJudgmentFinished(state: GateState, turn: Turn, event: EventOf<"judgment-finished">): GateStep {
  const { outcome, saysToGoOn, isUnread } = event;
  const judgments = turn.judgments.filter(({ callId }) => callId !== event.callId);
  if (judgments.length === turn.judgments.length) return step(state);
  const weakest = JUDGMENT_OUTCOMES.find((each) => each === outcome || each === turn.weakest) ?? outcome;
  const next = {
    ...turn,
    weakest,
    judgments,
    // A "yes" does not lift a "no" that was asked for beside it.
    ...(saysToGoOn === false && { isRefused: true }),
    ...(saysToGoOn && turn.isRefused && weakest === "judged" && { isRefused: false }),
    ...(isUnread && { isUnread }),
  };
  return judgments.length > 0 ? step({ ...state, turn: next }) : settle(state, next, weakest, event);
}

/** A judgment that was announced but never ran (refused, or skipped) counts as unresolved, and is waited for no longer. */
function onModelCalled(state: GateState, { isUnread, ...turn }: Turn, event: TurnEvent): GateStep {
  const judgments = turn.judgments.filter(({ isRunning }) => isRunning);
  const next = { ...turn, promptKey: null, judgments };
  // The same state, not a copy: a history then keeps a turn's first model call and none of the many after it.
  if (judgments.length === turn.judgments.length)
    return step(turn.promptKey === null && !isUnread ? state : { ...state, turn: next });
  return judgments.length > 0
    ? step({ ...state, turn: { ...next, weakest: "pending" } })
    : settle(state, next, "pending", event);
}

function onTurnEvent(state: GateState, event: TurnEvent): GateStep {
  const { turn, deferred } = state;
  const notice = event.details?.notice;
  switch (event.type) {
    case "prompt":
      return onPrompt(state, event);
    case "change-wanted":
      if (!deferred || !turn?.awaitsPreflight) return step(state);
      return step({ ...state, deferred: undefined }, { type: "ask-judge", asked: deferred });
    case "preflight-finished":
      if (turn?.id !== event.turnId || !turn.awaitsPreflight) return step(state);
      return event.outcome === "stopped"
        ? step({ ...state, turn: null })
        : settle(state, turn, event.outcome, event);
    case "model-called":
      return turn ? onModelCalled(state, turn, event) : step(state);
    case "judgment-announced":
    case "judgment-started":
      return onJudgmentBegun(state, event);
    case "judgment-finished":
      return turn?.id === event.turnId ? onJudgmentFinished(state, turn, event) : step(state);
    case "call-held":
      return step(state);
    case "subagent-held":
      if (!turn || turn.isHoldTold) return step(state);
      return step(
        { ...state, turn: { ...turn, isHoldTold: true } },
        !!notice && { type: "tell", text: notice, level: "info" },
      );
    case "judge-seen":
      if (event.trouble === state.toldTrouble) return step(state);
      return step({ ...state, toldTrouble: event.trouble }, { type: "reply", value: notice });
    case "person-allowed": {
      if (turn?.sessionId !== event.sessionId) return step({ ...state, allowedSession: event.sessionId });
      const allowed = { ...turn, isAllowed: true };
      return turn.judgments.length > 0
        ? step({ ...state, turn: allowed })
        : settle(state, allowed, "user_allowed", event);
    }
    case "run-ended":
      return step(event.willContinue || !turn ? state : { ...state, turn: null });
    case "session-changed":
      return step({ ...state, ...CLOSED, work: undefined }, { type: "leave-session" });
  }
}

/** The gate's state machine. Pure: it returns what is to be done and does none of it. */
export function transition(state: GateState, event: GateEvent): GateStep {
  if (isAboutWork(event)) return onWork(state, event);
  const { state: next, effects } = onTurnEvent(state, event);
  const receipt = event.details?.receipt;
  // A preflight that outlasts its turn is dropped. An observation often does, and is still worth keeping.
  const isLate =
    receipt?.of === "preflight" && receipt.mode !== "observe" && receipt.turnId !== state.turn?.id;
  return step(next, !isLate && receipt && { type: "record", receipt }, ...effects);
}
