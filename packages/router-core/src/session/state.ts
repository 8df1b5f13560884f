import type { Assessment, Skip } from "../decide/assess.ts";
import type { Decision } from "../decide/decide.ts";
import type { Speech } from "../decide/speech.ts";
import type { Mode } from "../mode.ts";
import type { Probe } from "../reading/probe.ts";
import type { Reading } from "../reading/reading.ts";
import type { RouterRecord } from "../record.ts";
import type { Route } from "../route.ts";
import type { Ground } from "../rules/ground.ts";
import type { Profile } from "../situation.ts";
import { type Link, UNCHECKED } from "./link.ts";

export interface Task {
  readonly id: number;
  readonly grounds: readonly Ground[];
  /** Routes whose notice the person has seen. */
  readonly noticed: readonly Route[];
  readonly changedPaths: readonly string[];
  readonly consultations: number;
  /** The record of advice that no subagent has followed yet. */
  readonly openAdvice: RouterRecord | null;
  /** The record of an `effort` notice that waits for the effort to be known. */
  readonly awaitingEffort: RouterRecord | null;
}

export interface Tally {
  readonly messages: number;
  readonly asked: number;
  readonly accepted: number;
  readonly rejected: number;
  readonly fallbacks: number;
  readonly advice: number;
  readonly notices: number;
  readonly followed: number;
  readonly addedMs: number;
}

export interface SessionState {
  readonly mode: Mode;
  /** Rises with every switch and reset. An answer from an earlier epoch is dropped. */
  readonly epoch: number;
  readonly link: Link;
  readonly task: Task;
  /** The checks that are failing. They outlive the task. */
  readonly streaks: readonly { readonly check: string; readonly count: number; readonly isVoiced: boolean }[];
  /** Mandatory grounds that await a review. They outlive the task. */
  readonly owed: readonly Ground[];
  /** The running architect, and the owed grounds that its answer will clear. */
  readonly consultation: { readonly id: string; readonly covers: readonly Ground[] } | null;
  readonly muted: readonly Route[];
  readonly records: readonly RouterRecord[];
  readonly last: RouterRecord | null;
  readonly sinceSwitch: Tally;
  readonly total: Tally;
}

/** Ties a reading to the moment at which it was asked for. */
export interface Ticket {
  readonly epoch: number;
  readonly taskId: number;
  readonly assessment: Assessment;
  readonly startedAt: number;
}

export type SessionEvent =
  | { type: "select"; mode: Mode; isByPerson: boolean }
  | { type: "probed"; epoch: number; probe: Probe }
  | { type: "message"; assessment: Assessment; startedAt: number; at: number }
  | { type: "consulted"; ticket: Ticket; result: Reading | Skip; at: number }
  | { type: "routing-failed"; at: number }
  | { type: "file-changed"; path: string; profile: Profile }
  | { type: "check-finished"; check: string; hasFailed: boolean; profile: Profile; isEffortHigh?: boolean }
  | { type: "effort-observed"; isHigh: boolean }
  | { type: "subagent-started"; model: string; isArchitect?: boolean }
  | { type: "architect-requested"; id: string; profile: Profile }
  | { type: "architect-finished"; id: string; hasAnswered: boolean }
  | { type: "waive"; isByPerson: boolean }
  | { type: "mute"; route: Route; isMuted: boolean; isByPerson: boolean }
  | { type: "reset" };

export type EventOf<Type extends SessionEvent["type"]> = Extract<SessionEvent, { type: Type }>;

export type Refusal = "not-a-person" | "opus-is-main" | "no-ground" | "one-at-a-time" | "task-limit";

export type SessionEffect =
  | { type: "probe"; epoch: number }
  | { type: "consult"; ticket: Ticket }
  | { type: "decided"; decision: Decision; record: RouterRecord }
  | { type: "say"; speech: Speech }
  | { type: "admit" }
  | { type: "refuse"; reason: Refusal };

export interface Step {
  readonly state: SessionState;
  readonly effects: readonly SessionEffect[];
}

export const step = (state: SessionState, ...effects: SessionEffect[]): Step => ({ state, effects });

export const NO_TALLY: Tally = {
  messages: 0,
  asked: 0,
  accepted: 0,
  rejected: 0,
  fallbacks: 0,
  advice: 0,
  notices: 0,
  followed: 0,
  addedMs: 0,
};

export function newTask(id: number): Task {
  return {
    id,
    grounds: [],
    noticed: [],
    changedPaths: [],
    consultations: 0,
    openAdvice: null,
    awaitingEffort: null,
  };
}

export const INITIAL_STATE: SessionState = {
  mode: "off",
  epoch: 0,
  link: UNCHECKED,
  task: newTask(0),
  streaks: [],
  owed: [],
  consultation: null,
  muted: [],
  records: [],
  last: null,
  sinceSwitch: NO_TALLY,
  total: NO_TALLY,
};
