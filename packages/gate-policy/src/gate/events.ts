// The words of the state machine: its state, what happens to it, and what it calls for.
import type { JudgeRequest } from "@evenhand/jev-client";
import type { GateConfig } from "../config/config.ts";
import type { Judgment } from "../judge/judgment.ts";
import type { Disposition } from "../model/words.ts";
import type { Draft } from "../receipts/receipts.ts";
import type { Work, WorkEffect, WorkEvent } from "./protect.ts";

/** From the weakest to the strongest. */
export const JUDGMENT_OUTCOMES = ["pending", "degraded_continue", "judged"] as const;
type JudgmentOutcome = (typeof JUDGMENT_OUTCOMES)[number];

/** One prompt and the work on it. */
export interface Turn {
  readonly id: string;
  readonly sessionId: string;
  /** A digest of the prompt until the model is first called, so that a repeated hook is told from a repeated prompt. */
  readonly promptKey: string | null;
  readonly status: Disposition | "pending";
  readonly isAllowed: boolean;
  /** False once a judgment or the person has spoken: a preflight that answers later is out of date. */
  readonly awaitsPreflight: boolean;
  readonly judgments: readonly { readonly callId: string; readonly isRunning: boolean }[];
  /** The weakest outcome among the judgments that overlap those still in `judgments`. */
  readonly weakest: JudgmentOutcome;
  /** The judge has said not to go on. Nothing opens the turn until it says to, or the person does. */
  readonly isRefused?: boolean;
  /** A judgment has come back since the model last spoke, in a host that would run the message's next call now. */
  readonly isUnread?: boolean;
  /** The person knows that this subagent is being held. */
  readonly isHoldTold?: boolean;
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
  /** The turn's preflight, while it is put off. It holds the prompt, so it is not saved. */
  readonly deferred?: Asked | undefined;
  /** It holds paths, so it is not saved either: `keepWork` stores it, as hashes. */
  readonly work?: Work | undefined;
}

/** A request for the judge, and as much of its receipt as is known before the reply. */
export type Asked = {
  readonly config: GateConfig;
  readonly request: JudgeRequest;
  readonly sessionId: string;
} & (
  | {
      readonly judgment?: undefined;
      readonly about: Omit<Draft<"preflight">, "mode" | "fallback" | "backend" | "action">;
    }
  | {
      readonly judgment: Judgment;
      readonly callId: string;
      readonly isUnread: boolean | undefined;
      readonly about: Omit<Draft<"judgment">, "mode" | "fallback" | "backend" | "action"> & {
        turnId: string;
      };
    }
);

/** What an event's effects need, and a history must not hold. */
interface Details {
  /** Recorded before all that the event causes. */
  readonly receipt?: Draft | undefined;
  /** For the person, if the event is news to them. */
  readonly notice?: string | undefined;
  readonly asked?: Asked | undefined;
  /** The prompt's preflight waits for its first guarded call. */
  readonly isDeferred?: boolean | undefined;
  /** The prompt is the main agent's, in a mode that looks at calls. */
  readonly readsProject?: boolean;
}

/** `newTurnId` is used only if the event starts a turn. */
export type TurnEvent = { readonly details?: Details } & (
  | {
      type: "prompt";
      sessionId: string;
      newTurnId: string;
      promptKey: string;
      /** What a subagent takes over from its parent's turn. */
      inherits?: "allowance" | "refusal" | undefined;
    }
  | {
      type: "preflight-finished";
      turnId: string;
      outcome: "pending" | "direct_continue" | "degraded_continue" | "stopped";
    }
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
  | { type: "judge-seen"; trouble?: string | undefined }
  | { type: "run-ended"; willContinue: boolean }
  | { type: "change-wanted" | "call-held" | "subagent-held" | "model-called" | "session-changed" }
);
/** Something that happened to a gate. */
export type GateEvent = TurnEvent | WorkEvent;

/** What an event calls for. The machine does none of it. */
export type GateEffect =
  | { type: "record"; receipt: Draft }
  | { type: "record-disposition"; receipt: Omit<Draft<"checkpoint">, "scope"> }
  | { type: "record-relock"; turnId: string }
  | { type: "tell"; text: string; level: "info" | "warning" }
  /** Gives the value to whoever sent the event. */
  | { type: "reply"; value: unknown }
  | { type: "ask-judge"; asked: Asked }
  | { type: "leave-session" }
  | WorkEffect;

export interface GateStep {
  readonly state: GateState;
  readonly effects: readonly GateEffect[];
}
