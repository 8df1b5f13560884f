import type { Activity } from "../activity/activity.ts";
import type { Advice } from "../advice/advice.ts";
import type { Assessment, Skip } from "../advice/assess.ts";
import type { Decision } from "../advice/decide.ts";
import type { Ground } from "../model/ground.ts";
import type { Mode } from "../model/mode.ts";
import type { Profile } from "../model/prompt-context.ts";
import type { Route } from "../model/route.ts";
import type { Probe } from "../reading/probe.ts";
import type { Reading } from "../reading/reading.ts";
import type { Action, OfferAnswer, Preferences, StandingChoice, Topic } from "./choices.ts";
import type { AnswerRecord, ObservationRecord, RouterRecord } from "./record-formats.ts";

/** Ties a reading to the message for which it was asked. */
export interface Ticket {
  readonly epoch: number;
  readonly taskId: number;
  /** The message's number in the conversation. A stored ticket may have none. */
  readonly id?: number;
  readonly assessment: Assessment;
  readonly startedAt: number;
}

/** What must outlive the earlier rows of a conversation, which a compaction or a rewind may take away. */
export interface Essentials {
  readonly mode: Mode;
  readonly muted: readonly Route[];
  /** Mandatory grounds that await a review. They outlive the task. */
  readonly owed: readonly Ground[];
  /** Only those that the person set. */
  readonly mutedHints: NonNullable<Preferences["mutedHints"]>;
  /** `ask` where there is none. */
  readonly standing: NonNullable<Preferences["offers"]>;
  /** The person said not to use subagents. */
  readonly isWithoutSubagents: boolean;
}

/** Something that happened in a conversation. */
export type RouterEvent =
  | { type: "select"; mode: Mode; isByPerson: boolean }
  | { type: "probed"; epoch: number; probe: Probe }
  | { type: "message"; assessment: Assessment; startedAt: number; at: number; joinsTurn?: boolean }
  | {
      type: "consulted";
      ticket: Ticket;
      result: Reading | Skip;
      at: number;
      /** When the prompt went on without the reading, if it did. */
      passedAt?: number;
    }
  | { type: "routing-failed"; at: number }
  /** `edit` is the change as text, for a reviewer. It is never stored. */
  | { type: "tool-ran"; activity: Activity; profile: Profile; at?: number; edit?: string }
  /** The main agent is about to make a request, at the person's own `level`. `canStop`: the turn can be ended here. */
  | { type: "effort-observed"; isHigh: boolean; level?: string; canStop?: boolean; at?: number }
  /** The person set the effort themselves, which ends any that they had accepted for the task. */
  | { type: "effort-set" }
  | { type: "turn-ended"; hasAnswered: boolean; hasAsked: boolean }
  | { type: "answer"; answer: OfferAnswer; isByPerson: boolean; at: number }
  /** The person is asked, once, whether effort is to rise by itself. */
  | { type: "auto-asked" }
  | { type: "stand"; topic: Topic; choice: StandingChoice; isByPerson: boolean }
  | { type: "mute"; route: Route; isMuted: boolean; isByPerson: boolean }
  | { type: "mute-hint"; hint: string; isMuted: boolean; isByPerson: boolean }
  | { type: "subagent-started"; model: string; isArchitect?: boolean }
  | { type: "architect-requested"; id: string; profile: Profile }
  | { type: "architect-finished"; id: string; hasAnswered: boolean }
  | { type: "waive"; isByPerson: boolean }
  | { type: "resumed" }
  | ({ type: "carried-over" } & Essentials)
  | { type: "reset" }
  /** In place of a stored event that no longer means anything. */
  | { type: "retired" };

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
