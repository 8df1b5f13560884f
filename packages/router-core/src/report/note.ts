import { type Activity, activityOf } from "../activity/activity.ts";
import type { Found, Happening, Usage } from "../hosts/transcripts/entry.ts";
import type { Placed } from "./read-transcript.ts";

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
type Spot = Pick<Placed, "file" | "line">;

/** What the report needs of a happening. It is small and plain data, since it passes from one thread to another. */
export type Note = Stamp &
  (
    | (Of<"prompt"> & Spot & Pick<Found, "id"> & { readonly projectRoot: string })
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

/** The next stretch of a history. A host's name among the notes opens the next conversation. */
export type Batch = (Note | string)[];

export type NoteOf<Type> = Extract<Note, { type: Type }>;

function noteOfResult(result: Of<"tool-result">, { entry, host, file, line }: Placed): Note {
  const { at, agent, projectRoot } = entry;
  const { type, tool, input, output, isError, size = output.length } = result;
  const activity = activityOf({ tool, input, output, isError, agent }, { host, projectRoot });
  if (activity.isLookUp) return { type: "look-up", at, agent, size };
  const given = activity.check?.failure && input[host.tools[tool]?.command ?? ""];
  const command = typeof given === "string" ? given : undefined;
  // The failure's own words would reach the page unmasked, inside a notice.
  const wordless = activity.text ? { ...activity, text: undefined } : activity;
  return { type, at, agent, file, line, activity: wordless, command };
}

/** Undefined for a text that no person wrote, of which the report counts nothing. */
export function noteOf(found: Found, placed: Placed): Note | undefined {
  if (found.type === "tool-result") return noteOfResult(found, placed);
  const { at, agent, projectRoot } = placed.entry;
  if (found.type === "request") {
    const { type, usage, model, effort, isWrittenLate } = found;
    return { type, at, agent, usage, model, effort, isWrittenLate };
  }
  if (found.type !== "prompt") return { ...found, at, agent };
  const { file, line } = placed;
  return found.sender === "person" ? { ...found, at, agent, projectRoot, file, line } : undefined;
}
