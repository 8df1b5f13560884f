import type { Disposition, Fallback, HoldReason } from "../model/words.ts";

export const PREFLIGHT_OUTCOMES = ["pending", "direct_continue", "degraded_continue", "stopped"] as const;
/** From the weakest to the strongest. */
export const JUDGMENT_OUTCOMES = ["pending", "degraded_continue", "judged"] as const;

export type JudgmentOutcome = (typeof JUDGMENT_OUTCOMES)[number];
export type PreflightOutcome = (typeof PREFLIGHT_OUTCOMES)[number];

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
  /** The judge has said not to go on. Nothing opens the turn until it says to, or the person does. */
  readonly isRefused?: boolean | undefined;
  /** A judgment has come back since the model last spoke, in a host that would run the message's next call now. */
  readonly isUnread?: boolean | undefined;
  /** The preflight waits for the first guarded call. */
  readonly isDeferred?: boolean | undefined;
  /** The person knows that this subagent is being held. */
  readonly isHoldTold?: boolean | undefined;
}

/** All that a gate knows: the fold of its events. */
export interface GateState {
  readonly turn: Turn | null;
  /** The session whose next turn the person has opened. */
  readonly allowedSession: string | null;
  /** The turns in which the latest judgments were announced. They outlast turns and sessions, as a late call may. */
  readonly announcements?: readonly { readonly callId: string; readonly turnId: string }[];
  /** The judge's trouble that the person last heard of. */
  readonly toldTrouble?: string | undefined;
}

/** Something that happened to a gate. `newTurnId` is used only if the event starts a turn. */
export type GateEvent =
  | {
      type: "prompt";
      sessionId: string;
      newTurnId: string;
      promptKey: string;
      isDeferred?: boolean | undefined;
      /** What a subagent takes over from its parent's turn. */
      inherits?: "allowance" | "refusal" | undefined;
    }
  | { type: "change-wanted" }
  | { type: "subagent-held"; tool: string }
  | { type: "judge-seen"; trouble?: string | undefined }
  | {
      type: "preflight-finished";
      turnId: string;
      outcome: PreflightOutcome;
    }
  | { type: "model-called" }
  | { type: "judgment-announced" | "judgment-started"; sessionId: string; newTurnId: string; callId: string }
  | {
      type: "judgment-finished";
      turnId: string;
      callId: string;
      outcome: JudgmentOutcome;
      /** Only from a bool that decides whether to go on. */
      saysToGoOn?: boolean | undefined;
      isUnread?: boolean | undefined;
    }
  | { type: "person-allowed"; sessionId: string }
  | { type: "run-ended"; willContinue: boolean }
  | { type: "session-changed" };

/** What an event calls for. The machine does none of it. */
export type GateEffect =
  | { type: "prepare-preflight" | "run-preflight"; turnId: string }
  | { type: "cancel-preflights" }
  | { type: "tell-of-hold"; tool: string }
  | { type: "tell-of-judge" }
  | { type: "record-disposition"; turnId: string; status: Disposition }
  | { type: "record-relock"; turnId: string };

export interface GateStep {
  readonly state: GateState;
  readonly effects: readonly GateEffect[];
}

/** No turn, and so a closed gate. */
export const INITIAL_GATE_STATE: GateState = { turn: null, allowedSession: null };

export const turnOf = ({ turn }: GateState, sessionId: string): Turn | null =>
  turn?.sessionId === sessionId ? turn : null;

/** Whether this judgment was announced in an earlier turn than the current one, which it must not open. */
export function isFromEarlierTurn({ announcements, turn }: GateState, callId: string | undefined): boolean {
  const announcement = announcements?.findLast((candidate) => candidate.callId === callId);
  return announcement !== undefined && announcement.turnId !== turn?.id;
}

/** Null if a guarded call may pass in `enforce`. */
export function reasonToHold(turn: Turn | null, fallback: Fallback): HoldReason | null {
  if (turn?.judgments.length) return "judgment_running";
  if (turn?.isAllowed) return null;
  if (turn?.isRefused) return "said_no";
  if (!turn || turn.status === "pending") return "no_disposition";
  return turn.status === "degraded_continue" && fallback === "block" ? "degraded" : null;
}
