import type { Activity } from "../activity/activity.ts";
import type { Advice } from "../advice/advice.ts";
import type { Assessment, Skip } from "../advice/assess.ts";
import type { Decision } from "../advice/decide.ts";
import type { Ground } from "../model/ground.ts";
import type { Mode } from "../model/mode.ts";
import type { Profile } from "../model/prompt-context.ts";
import type { Route } from "../model/route.ts";
import type { Probe } from "../reading/poll.ts";
import type { Reading } from "../reading/reading.ts";
import type { OfferAnswer, Preferences, StandingChoice, Topic } from "./choices.ts";
import type { ObservationRecord } from "./record-formats.ts";

/** What must outlive the earlier rows of a conversation, which a compaction or a rewind may take away. */
export interface Essentials {
  readonly mode: Mode;
  readonly muted: readonly Route[];
  /** Mandatory grounds that await a review. They outlive the task. */
  readonly owed: readonly Ground[];
  readonly mutedHints: Readonly<Record<string, boolean>>;
  readonly standing: Readonly<Partial<Record<Topic, StandingChoice>>>;
  readonly isWithoutSubagents: boolean;
}

/** Ties a reading to the message for which it was asked. */
export interface Ticket {
  readonly epoch: number;
  /** The message's number in the conversation. */
  readonly id: number;
  readonly assessment: Assessment;
  readonly startedAt: number;
}

/** Something that happened in a conversation. These are stored: add to them, and keep the meaning of what is there. */
export type RouterEvent = {
  /** A stored event with no time is dated by the message before it. */
  at?: number;
  /** A person is at the terminal, so they can be asked a question. */
  isAttended?: boolean;
} & (
  | { type: "select"; mode: Mode }
  | { type: "resumed" }
  | ({ type: "carried-over" } & Essentials)
  | { type: "probed"; epoch: number; probe: Probe }
  | { type: "message"; assessment: Assessment; startedAt: number; joinsTurn?: boolean }
  /** `passedAt` is when the prompt went on without the reading, if it did. */
  | { type: "consulted"; ticket: { epoch: number; id?: number }; result: Reading | Skip; passedAt?: number }
  | { type: "routing-failed" }
  /** The main agent is about to make a request, at the person's own `level`. `canStop`: the turn can be ended here. */
  | { type: "effort-observed"; isHigh: boolean; level?: string; canStop?: boolean }
  /** The person set the effort themselves, which ends any that they had accepted for the task. */
  | { type: "effort-set" }
  /** `edit` is the change as text, for a reviewer. */
  | { type: "tool-ran"; activity: Activity; profile: Profile; edit?: string }
  | { type: "turn-ended"; hasAnswered: boolean; hasAsked: boolean }
  | { type: "answer"; answer: OfferAnswer }
  | { type: "stand"; topic: Topic; choice: StandingChoice }
  | { type: "mute"; route: Route; isMuted: boolean }
  | { type: "mute-hint"; hint: string; isMuted: boolean }
  | { type: "waive" }
  | { type: "subagent-started"; model: string; isArchitect?: boolean }
  | { type: "architect-requested"; id: string; profile: Profile }
  | { type: "architect-finished"; id: string; hasAnswered: boolean }
  /** Only read from storage. */
  | { type: "reset" }
);

export type EventOf<Type extends RouterEvent["type"]> = Extract<RouterEvent, { type: Type }>;

/** Something to be done, or to be known, as data. */
export type RouterEffect =
  /** Unless it `isAwaited`, the prompt goes on, and the message is read in the background. */
  | { type: "consult"; ticket: Ticket; isAwaited: boolean }
  | { type: "decided"; decision: Decision }
  | { type: "observed"; record: ObservationRecord }
  /** A line for the agent, or the notice that comes with an offer. */
  | { type: "say"; speech: Advice }
  /** A notice that offers nothing. */
  | { type: "tell"; text: string }
  /** For the caller to pass on: the line under the agent's answer, or why the architect is not admitted. */
  | { type: "reply"; text: string }
  /** Ends the running turn, so that the next can have more effort. */
  | { type: "stop-turn" }
  /** Saves choices for later conversations. Those that `yield` give way to what another conversation has saved. */
  | { type: "remember"; change: Preferences; yields?: boolean };
