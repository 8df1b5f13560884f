import { type Activity, activityOf } from "../activity/activity.ts";
import type { Happening, Occasion, TranscriptEntry, Usage } from "../hosts/transcripts/entry.ts";

type Of<Type> = Extract<Happening, { type: Type }>;

interface Stamp {
  readonly at?: number | undefined;
  readonly agent?: string | undefined;
  /** An earlier conversation had it too, as the original of a fork has. */
  isCopy?: boolean;
  /** For a request that was met before, in any conversation: the tokens that it had then. */
  counted?: Usage;
}

/** Where the router may speak. */
interface Spot {
  readonly file: string;
  readonly line: number;
}

/** What the report needs of an entry. It is small and plain data, since it passes from one thread to another. */
export type Note = Stamp &
  (
    | (Of<"prompt"> & Spot & Pick<Occasion, "id" | "projectRoot">)
    /** `command` is that of a check that failed. */
    | (Spot & {
        readonly type: "tool-result";
        readonly activity: Activity;
        readonly command?: string | undefined;
      })
    /** A tool that only read or searched, which tells the router nothing. */
    | { readonly type: "look-up"; readonly size: number }
    | Exclude<Happening, Of<"prompt" | "tool-result">>
  );

export type NoteOf<Type> = Extract<Note, { type: Type }>;

function noteOfResult(entry: TranscriptEntry & Of<"tool-result">): Note {
  const { type, at, agent, file, line, input, host, tool } = entry;
  const activity = activityOf(entry, entry);
  if (activity.isLookUp) return { type: "look-up", at, agent, size: entry.size ?? entry.output.length };
  const given = activity.check?.failure && input[host.tools[tool]?.command ?? ""];
  const command = typeof given === "string" ? given : undefined;
  // The failure's own words would reach the page unmasked, inside a notice.
  return {
    type,
    at,
    agent,
    file,
    line,
    activity: activity.text ? { ...activity, text: undefined } : activity,
    command,
  };
}

/** Undefined for a text that no person wrote, of which the report counts nothing. */
export function noteOf(entry: TranscriptEntry): Note | undefined {
  if (entry.type === "tool-result") return noteOfResult(entry);
  if (entry.type === "request") {
    const { type, at, agent, usage, model, effort, isWrittenLate } = entry;
    return { type, at, agent, usage, model, effort, isWrittenLate };
  }
  if (entry.type === "prompt" && entry.sender !== "person") return undefined;
  const { host: _, ...rest } = entry;
  return rest;
}
