import { HEALTHY, type Health } from "@evenhand/jev-client/timing";
import { type Evidence, NO_EVIDENCE } from "../activity/evidence.ts";
import { NO_TURN, type Turn } from "../activity/turn.ts";
import type { Advice } from "../advice/advice.ts";
import type { Decision } from "../advice/decide.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import type { Ground } from "../model/ground.ts";
import type { Route } from "../model/route.ts";
import type { Action, Topic } from "./choices.ts";
import type { Essentials, RouterEffect, Ticket } from "./events.ts";
import type { RouterRecord, WorkRecord } from "./record-formats.ts";

/** Something that the person may accept. It lapses with their next message. */
export interface Offer {
  readonly topic: Topic;
  /** The first is what a plain "yes" takes. */
  readonly actions: readonly Action[];
  readonly cause: "prompt" | "complaint" | "check";
  /** Its notice, while that waits for the turn's first request to show the effort. */
  readonly held?: Advice | undefined;
  /** The agent has since asked a question of its own, so a plain "yes" answers that. */
  readonly isOvertaken?: boolean;
}

interface Task {
  readonly id: number;
  readonly grounds: readonly Ground[];
  /** Routes whose notice the person has seen. */
  readonly noticed: readonly Route[];
  readonly changedPaths: readonly string[];
  /** The latest changes as text, and what the person pasted with a complaint. Both are for a reviewer. */
  readonly edits: readonly string[];
  readonly pasted?: string;
  readonly evidence: Evidence;
  readonly consultations: number;
  /** Advice that no subagent has followed yet, and the id of its message. */
  readonly openAdvice?: { readonly id: number; readonly route: Route } | undefined;
  /** The person accepted more effort for this task. `from` is their own level, once a request has shown it. */
  readonly raised?: { readonly from?: string | undefined } | undefined;
  /** Its last message came in plan mode. */
  readonly isPlanning?: boolean;
  /** The task before it. A message that reads like a new task may turn out to be a complaint about that one. */
  readonly before?: Task | undefined;
  readonly isSequel?: boolean;
}

const NO_TALLY = {
  messages: 0,
  asked: 0,
  accepted: 0,
  rejected: 0,
  fallback: 0,
  advice: 0,
  notice: 0,
  followed: 0,
  addedMs: 0,
};
/** Counts of what the router did. */
export type Tally = Readonly<typeof NO_TALLY>;

/** What the last answer, or failure, showed of the selected reader. */
export interface Link {
  readonly status: "unchecked" | "connected" | "failing" | "unavailable";
  readonly provider: string | null;
  readonly failure: string | null;
  readonly health: Health;
}

/** A message's record, with its number in the conversation and its first words, which no history keeps. */
export interface Logged {
  readonly id: number;
  readonly opening: string;
  readonly record: RouterRecord;
}

/** A message that has been decided. `passedAt` is when the prompt went on to the agent. */
export interface Decided {
  readonly ticket: Ticket;
  readonly decision: Decision;
  readonly passedAt: number;
}

/** The fold of a conversation's events. It holds some text that the stored events lack, so it is never stored. */
export interface RouterState extends Essentials {
  /** Rises with every switch and reset. An answer from an earlier epoch is dropped. */
  readonly epoch: number;
  readonly link: Link;
  readonly task: Task;
  /** `starting` lasts from the person's message to the main agent's first request, while the effort can be set. */
  readonly turn: "idle" | "starting" | "running";
  /** What was changed and checked since the person's last message. */
  readonly facts: Turn;
  /** Whether the facts have changed since a turn last ended. */
  readonly hasNews: boolean;
  /** The person's complaints in a row. */
  readonly complaints: number;
  /** The message whose reading is under way. */
  readonly pending: Ticket | null;
  /** The message whose line or notice has yet to go out. It is recorded once that has happened, or cannot. */
  readonly unrecorded: Decided | null;
  /** Lines of a reading that the prompt did not wait for. They ride the main agent's next tool result. */
  readonly queued: readonly Advice[];
  readonly offer: Offer | null;
  /** The question whether effort is to rise by itself is on show. */
  readonly isAskingAuto: boolean;
  /** At the main agent's last request, before any offer raised it. Null before the first. */
  readonly isEffortHigh: boolean | null;
  /** The person took more effort during a turn, which cannot use it: whether another turn is to follow. */
  readonly goesOn: "no" | "if-stuck" | "yes";
  /** The running architect, and the owed grounds that its answer will clear. */
  readonly consultation: { readonly id: string; readonly covers: readonly Ground[] } | null;
  /** The latest messages, and the latest signals and answers to offers. */
  readonly log: readonly Logged[];
  readonly workRecords: readonly WorkRecord[];
  /** Its `messages` is also the id of the last one. */
  readonly total: Tally;
  /** What the total was when the mode was selected. */
  readonly atSwitch: Tally;
}

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** One transition in the making. Its state and its task are copies whose fields may be set; all deeper is shared. */
export interface Step {
  readonly state: Writable<Omit<RouterState, "task">> & { task: Writable<Task> };
  readonly effects: RouterEffect[];
  readonly at: number;
  readonly host: HostProfile;
}

/** A conversation in which nothing has happened: the router is off. */
export const INITIAL_STATE: RouterState = {
  mode: "off",
  muted: [],
  owed: [],
  mutedHints: {},
  standing: {},
  isWithoutSubagents: false,
  epoch: 0,
  link: { status: "unchecked", provider: null, failure: null, health: HEALTHY },
  task: {
    id: 0,
    grounds: [],
    noticed: [],
    changedPaths: [],
    edits: [],
    evidence: NO_EVIDENCE,
    consultations: 0,
    // With every field there from the start, all tasks have one shape, which is much quicker to copy.
    pasted: undefined,
    openAdvice: undefined,
    raised: undefined,
    isPlanning: false,
    before: undefined,
    isSequel: false,
  },
  turn: "idle",
  facts: NO_TURN,
  hasNews: false,
  complaints: 0,
  pending: null,
  unrecorded: null,
  queued: [],
  offer: null,
  isAskingAuto: false,
  isEffortHigh: null,
  goesOn: "no",
  consultation: null,
  log: [],
  workRecords: [],
  atSwitch: NO_TALLY,
  total: NO_TALLY,
};
