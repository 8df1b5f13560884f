import type { Route } from "../advice/route.ts";
import type { LineProblem } from "./read-transcript.ts";

type Signal = "stuck-check" | "stuck-messages" | "look-ups" | "heavy-context" | "sensitive-change";

/** The signal that made the router speak or, where a prompt did, the route. */
export type Topic = Signal | Route;

/** Where in the transcripts something happened. */
export interface Place {
  /** ISO 8601. */
  readonly at: string | null;
  readonly host: string;
  readonly file: string;
  readonly line: number;
  /** The start of the message that began the task. */
  readonly prompt: string;
}

export interface Said extends Place {
  readonly topic: Topic;
  readonly lines: readonly { readonly to: "agent" | "person"; readonly text: string }[];
}

export interface StuckTask extends Place {
  readonly signal: Signal;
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

/** What the entries add up to. */
export interface Findings {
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
