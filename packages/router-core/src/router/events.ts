import type { Advice } from "../advice/advice.ts";
import type { Assessment } from "../advice/assess.ts";
import type { Decision } from "../advice/decide.ts";
import type { Action } from "./choices.ts";
import type { AnswerRecord, ObservationRecord, RouterRecord } from "./record-formats.ts";
import type { RouterEvent } from "./stored-event.ts";

export type { RouterEvent };

/** Ties a reading to the message for which it was asked. */
export interface Ticket {
  readonly epoch: number;
  /** The message's number in the conversation. */
  readonly id: number;
  readonly assessment: Assessment;
  readonly startedAt: number;
}

export type EventOf<Type extends RouterEvent["type"]> = Extract<RouterEvent, { type: Type }>;

/** Why a request was refused. */
export type Refusal = "not-a-person" | "opus-is-main" | "no-ground" | "one-at-a-time" | "task-limit";

/** Something to be done, or to be known, as data. */
export type RouterEffect =
  | { type: "consult"; ticket: Ticket }
  | { type: "decided"; decision: Decision; record: RouterRecord }
  /** A line for the agent, or the notice that comes with an offer. */
  | { type: "say"; speech: Advice }
  /** A notice that offers nothing. */
  | { type: "tell"; text: string }
  /** The line under the agent's answer. */
  | { type: "footnote"; text: string }
  /** Ends the running turn, so that the next can have more effort. */
  | { type: "stop-turn" }
  | { type: "observed"; record: ObservationRecord }
  | { type: "answered"; record: AnswerRecord; action: Action | null }
  | { type: "refuse"; reason: Refusal };
