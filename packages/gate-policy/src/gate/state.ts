import * as z from "zod/mini";
import { DISPOSITIONS, type Disposition, type Fallback, type HoldReason } from "../model/words.ts";

const PREFLIGHT_OUTCOMES = ["pending", "direct_continue", "degraded_continue", "stopped"] as const;
/** From the weakest to the strongest. */
export const JUDGMENT_OUTCOMES = ["pending", "degraded_continue", "judged"] as const;

export type PreflightOutcome = (typeof PREFLIGHT_OUTCOMES)[number];
export type JudgmentOutcome = (typeof JUDGMENT_OUTCOMES)[number];

// The schemas are built only when a history is restored. Hosts and providers shape their ids as they like.
const id = z.string;
const flag = () => z.optional(z.boolean());

const turn = () =>
  z.object({
    id: id(),
    sessionId: id(),
    /** A digest of the prompt until the model is first called, so that a repeated hook is told from a repeated prompt. */
    promptKey: z.nullable(id()),
    status: z.enum([...DISPOSITIONS, "pending"]),
    isAllowed: z.boolean(),
    /** False once a judgment or the person has spoken: a preflight that answers later is out of date. */
    awaitsPreflight: z.boolean(),
    judgments: z.array(z.object({ callId: id(), isRunning: z.boolean() })),
    /** The weakest outcome among the judgments that overlap those still in `judgments`. */
    weakest: z.enum(JUDGMENT_OUTCOMES),
    /** The judge has said not to go on. Nothing opens the turn until it says to, or the person does. */
    isRefused: flag(),
    /** A judgment has come back since the model last spoke, in a host that would run the message's next call now. */
    isUnread: flag(),
    /** The preflight waits for the first guarded call. */
    isDeferred: flag(),
    /** The person knows that this subagent is being held. */
    isHoldTold: flag(),
  });

export const StoredState = z.lazy(() =>
  z.object({
    turn: z.nullable(turn()),
    /** The session whose next turn the person has opened. */
    allowedSession: z.nullable(id()),
    /** The turns in which the latest judgments were announced. They outlast turns and sessions, as a late call may. */
    announcements: z.optional(z.array(z.object({ callId: id(), turnId: id() }))),
    /** The judge's trouble that the person last heard of. */
    toldTrouble: z.optional(id()),
  }),
);

export const StoredEvent = z.lazy(() =>
  z.union([
    z.object({
      type: z.literal("prompt"),
      sessionId: id(),
      newTurnId: id(),
      promptKey: id(),
      isDeferred: flag(),
      /** What a subagent takes over from its parent's turn. */
      inherits: z.optional(z.enum(["allowance", "refusal"])),
    }),
    z.object({ type: z.literal("preflight-finished"), turnId: id(), outcome: z.enum(PREFLIGHT_OUTCOMES) }),
    z.object({
      type: z.enum(["judgment-announced", "judgment-started"]),
      sessionId: id(),
      newTurnId: id(),
      callId: id(),
    }),
    z.object({
      type: z.literal("judgment-finished"),
      turnId: id(),
      callId: id(),
      outcome: z.enum(JUDGMENT_OUTCOMES),
      /** Only from a bool that decides whether to go on. */
      saysToGoOn: flag(),
      isUnread: flag(),
    }),
    z.object({ type: z.literal("person-allowed"), sessionId: id() }),
    z.object({ type: z.literal("subagent-held"), tool: id() }),
    z.object({ type: z.literal("judge-seen"), trouble: z.optional(id()) }),
    z.object({ type: z.literal("run-ended"), willContinue: z.boolean() }),
    z.object({ type: z.enum(["change-wanted", "model-called", "session-changed"]) }),
  ]),
);

/** All that a gate knows: the fold of its events. */
export type GateState = Readonly<z.infer<typeof StoredState>>;
/** One prompt and the work on it. */
export type Turn = Readonly<NonNullable<GateState["turn"]>>;
/** Something that happened to a gate. `newTurnId` is used only if the event starts a turn. */
export type GateEvent = z.infer<typeof StoredEvent>;

/** What an event calls for. The machine does none of it. */
export type GateEffect =
  | { type: "prepare-preflight" | "run-preflight" | "record-relock"; turnId: string }
  | { type: "record-disposition"; turnId: string; status: Disposition }
  | { type: "tell-of-hold"; tool: string }
  | { type: "cancel-preflights" | "tell-of-judge" };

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
