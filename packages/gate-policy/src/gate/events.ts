// The words of the state machine: its state, what happens to it, and what it calls for.
import type { JudgeRequest } from "@evenhand/jev-client";
import * as z from "zod/mini";
import type { GateConfig } from "../config/config.ts";
import type { Judgment } from "../judge/judgment.ts";
import { DISPOSITIONS, type Disposition } from "../model/words.ts";
import type { Draft } from "../receipts/receipts.ts";
import type { Work, WorkEffect, WorkEvent } from "./protect.ts";

/** From the weakest to the strongest. */
export const JUDGMENT_OUTCOMES = ["pending", "degraded_continue", "judged"] as const;

/** What a history stores. Hosts and providers shape their ids as they like. */
export function storedSchemas() {
  const [id, flag] = [z.string(), z.optional(z.boolean())];
  const turn = z.object({
    id,
    sessionId: id,
    /** A digest of the prompt until the model is first called, so that a repeated hook is told from a repeated prompt. */
    promptKey: z.nullable(id),
    status: z.enum([...DISPOSITIONS, "pending"]),
    isAllowed: z.boolean(),
    /** False once a judgment or the person has spoken: a preflight that answers later is out of date. */
    awaitsPreflight: z.boolean(),
    judgments: z.array(z.object({ callId: id, isRunning: z.boolean() })),
    /** The weakest outcome among the judgments that overlap those still in `judgments`. */
    weakest: z.enum(JUDGMENT_OUTCOMES),
    /** The judge has said not to go on. Nothing opens the turn until it says to, or the person does. */
    isRefused: flag,
    /** A judgment has come back since the model last spoke, in a host that would run the message's next call now. */
    isUnread: flag,
    /** The person knows that this subagent is being held. */
    isHoldTold: flag,
  });
  const state = z.object({
    turn: z.nullable(turn),
    /** The session whose next turn the person has opened. */
    allowedSession: z.nullable(id),
    /** The turns in which the latest judgments were announced. They outlast turns and sessions, as a late call may. */
    announcements: z.optional(z.array(z.object({ callId: id, turnId: id }))),
    /** The judge's trouble that the person last heard of. */
    toldTrouble: z.optional(id),
  });
  /** `newTurnId` is used only if the event starts a turn. */
  const inTurn = { sessionId: id, newTurnId: id };
  const event = z.union([
    z.object({
      type: z.literal("prompt"),
      ...inTurn,
      promptKey: id,
      /** What a subagent takes over from its parent's turn. */
      inherits: z.optional(z.enum(["allowance", "refusal"])),
    }),
    z.object({
      type: z.literal("preflight-finished"),
      turnId: id,
      outcome: z.enum(["pending", "direct_continue", "degraded_continue", "stopped"]),
    }),
    z.object({ type: z.enum(["judgment-announced", "judgment-started"]), ...inTurn, callId: id }),
    z.object({
      type: z.literal("judgment-finished"),
      turnId: id,
      callId: id,
      outcome: z.enum(JUDGMENT_OUTCOMES),
      /** Only from a bool that decides whether to go on. */
      saysToGoOn: flag,
      isUnread: flag,
    }),
    z.object({ type: z.literal("person-allowed"), sessionId: id }),
    z.object({ type: z.literal("judge-seen"), trouble: z.optional(id) }),
    z.object({ type: z.literal("run-ended"), willContinue: z.boolean() }),
    z.object({
      type: z.enum(["change-wanted", "call-held", "subagent-held", "model-called", "session-changed"]),
    }),
  ]);
  return { state, event };
}

type Stored<Part extends "state" | "event"> = Readonly<z.infer<ReturnType<typeof storedSchemas>[Part]>>;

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
export interface Details {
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

/** One prompt and the work on it. */
export type Turn = NonNullable<Stored<"state">["turn"]>;

/** All that a gate knows: the fold of its events. */
export interface GateState extends Stored<"state"> {
  /** The turn's preflight, while it is put off. It holds the prompt, so it is not saved. */
  readonly deferred?: Asked | undefined;
  /** It holds paths, so it is not saved either: `keepWork` stores it, as hashes. */
  readonly work?: Work | undefined;
}

export type TurnEvent = Stored<"event"> & { readonly details?: Details };
/** Something that happened to a gate. */
export type GateEvent = TurnEvent | WorkEvent;

/** What an event calls for. The machine does none of it. */
export type GateEffect =
  | { type: "record"; receipt: Draft }
  | { type: "record-disposition"; turn: Turn; status: Disposition; cause: Draft | undefined }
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
