import { type Activity, activityOf } from "../activity/activity.ts";
import { withoutText } from "../activity/stored-activity.ts";
import type { Happening, TranscriptEntry } from "../hosts/transcripts/entry.ts";
import { keyOf } from "./seen.ts";

type Of<Type> = Extract<Happening, { type: Type }>;

/** What the report needs of an entry. It is small and plain JSON, since it passes from one thread to another. */
export type Note = Stamp &
  (
    | (Of<"prompt"> & { readonly projectRoot: string })
    | {
        readonly type: "tool-result";
        readonly activity: Activity;
        /** The length of a look-up's output. */
        readonly lookedUp?: number | undefined;
        /** The command of a check that failed. */
        readonly command?: string | undefined;
      }
    | Exclude<Happening, Of<"prompt" | "tool-result">>
  );

interface Stamp {
  readonly key?: number | undefined;
  readonly alias?: number | undefined;
  readonly at?: number | undefined;
  readonly agent?: string | undefined;
  /** The file's number among those that are read. */
  readonly file: number;
  readonly line: number;
  /** This conversation has mentioned the request before, with fewer tokens. */
  isRecount?: boolean;
}

export type NoteOf<Type> = Extract<Note, { type: Type }>;

/** Undefined for a text that no person wrote, of which the report counts nothing. */
export function noteOf(entry: TranscriptEntry, file: number): Note | undefined {
  const { at, agent, line } = entry;
  const key = entry.id ? keyOf(entry.id) : undefined;
  if (entry.type === "prompt" && entry.sender !== "person") return undefined;
  if (entry.type === "tool-result") {
    const activity = withoutText(activityOf(entry, entry));
    const lookedUp = activity.isLookUp ? entry.output.length : undefined;
    const given = activity.check?.failure && entry.input[entry.host.tools[entry.tool]?.command ?? ""];
    const command = typeof given === "string" ? given : undefined;
    return { type: entry.type, key, at, agent, file, line, activity, lookedUp, command };
  }
  const alias = entry.alias ? keyOf(entry.alias) : undefined;
  if (entry.type === "request") {
    const { type, usage, model, effort, isWrittenLate = false } = entry;
    return { type, key, alias, at, agent, file, line, usage, model, effort, isWrittenLate };
  }
  const { id: _id, host: _host, parent: _parent, ...rest } = entry;
  return { ...rest, key, alias, file };
}
