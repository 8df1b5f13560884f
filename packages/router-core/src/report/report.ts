import type { Route } from "../model/route.ts";
import type { ObservationRecord } from "../router/record-formats.ts";
import type { LineProblem } from "./read-transcript.ts";

/** The signal that made the router speak or, where a prompt did, the route. */
export type Topic = ObservationRecord["signal"] | Route;

/** A longer gap between two entries is the person being away. */
export const PAUSE_MINUTES = 10;

/** Where in the transcripts something happened. */
export interface Place {
  /** ISO 8601. */
  readonly at: string | null;
  readonly host: string;
  readonly file: string;
  readonly line: number;
  /** The start of the message that began the task or, where the router answers a message, of that one. */
  readonly prompt: string;
}

export interface Said extends Place {
  readonly topic: Topic;
  readonly lines: readonly { readonly to: "agent" | "person"; readonly text: string }[];
}

export interface StuckTask extends Place {
  readonly signal: "stuck-check" | "stuck-messages";
  /** The command that showed the failure for the third time. */
  readonly command: string | null;
  readonly isSubagent: boolean;
  /** From that point to the end of the task, subagents included. Long pauses are left out of `ms`. */
  readonly after: { ms: number; tokens: number; requests: number };
}

export const TOKEN_PARTS = [
  "earlierTurns",
  "lookUps",
  "otherWork",
  "opening",
  "subagents",
  "sideCalls",
  "output",
] as const;
export type TokenPart = (typeof TOKEN_PARTS)[number];
/** The hosts count a request's input only as a whole, so its parts are estimates. */
export const ESTIMATED_PARTS: readonly TokenPart[] = ["earlierTurns", "lookUps", "otherWork", "opening"];

export interface Day {
  /** In local time, as 2026-01-31. */
  readonly day: string;
  tasks: number;
  stuck: number;
  tokens: number;
}

/** Turns that changed code and got a next message, and those of them whose next message was a complaint. */
export interface Count {
  turns: number;
  complaints: number;
}

export interface Split extends Count {
  readonly name: string;
}

/** Complaints in a row. The place and the prompt are the first one's. */
export interface Run extends Place {
  readonly complaints: number;
  readonly project: string;
  /** The command that resumes the conversation. */
  readonly resume: string | null;
}

export interface Rework extends Count {
  /** By whether a test, a build or a linter ran after the turn's last edit. */
  readonly checked: Count;
  readonly unchecked: Count;
  /** Only turns that answered a complaint, by whether a line of the router's reached the agent. */
  readonly withLine: Count;
  readonly withoutLine: Count;
  /** Oldest first, each named by its Monday. */
  readonly byWeek: Split[];
  readonly byProject: Split[];
  readonly byModel: Split[];
  /** The longest first. */
  readonly runs: Run[];
}

/** What the entries add up to. */
export interface Findings {
  readonly rework: Rework;
  /** The person's own, without commands and injected text. */
  messages: number;
  tasks: number;
  /** The calls that handed work to subagents, and the subagents whose transcripts were there to read. */
  readonly subagents: { started: number; read: number };
  /** Oldest first. */
  stuck: StuckTask[];
  /** How often the router would have spoken. */
  readonly spoken: Partial<Record<Topic, number>>;
  /** The latest of those times, oldest first. */
  said: Said[];
  readonly tokens: {
    total: number;
    /** Of the total, input that was read from the provider's cache. */
    cached: number;
    /** They add up to the total. */
    readonly parts: Record<TokenPart, number>;
    readonly estimated: readonly TokenPart[];
    /** Compactions whose own requests the total may lack, since no running total of the host's covers them. */
    readonly uncountedCompactions: number;
  };
  days: Day[];
  /** Copies of entries that were met before, as in a fork. */
  repeatedEntries: number;
}

/** What was read, and what could not be. */
export interface Sources {
  /** Files, by host. */
  readonly transcripts: Record<string, number>;
  readonly skipped: {
    lines: number;
    readonly linesByProblem: Record<LineProblem, number>;
    /** As file:line. */
    firstLine: string | null;
    /** JSON Lines files that hold no conversation. */
    otherFiles: number;
    unreadableFiles: number;
  };
}

export type Report = Findings & Sources;
