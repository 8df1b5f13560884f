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
interface Spot {
  readonly file: string;
  readonly line: number;
  readonly projectRoot: string;
}

/** What the report needs of a happening. It is plain data, since it passes from one thread to another. */
export type Note = Stamp &
  (
    | (Of<"prompt"> & Spot & Pick<Found, "id">)
    | (Of<"tool-result"> & Spot & { readonly size: number })
    /** A tool that only reads or searches, which tells the router nothing. */
    | { readonly type: "look-up"; readonly size: number }
    | Exclude<Happening, Of<"prompt" | "tool-result">>
  );

/** The next stretch of a history. A host's name among the notes opens the next conversation. */
export type Batch = (Note | string)[];

export type NoteOf<Type> = Extract<Note, { type: Type }>;

/** Undefined for a text that no person wrote, of which the report counts nothing. */
export function noteOf(found: Found, { entry, host, file, line }: Placed): Note | undefined {
  const { at, agent, projectRoot } = entry;
  switch (found.type) {
    case "request": {
      const { type, usage, model, effort, isWrittenLate } = found;
      return { type, at, agent, usage, model, effort, isWrittenLate };
    }
    case "tool-result": {
      const { type, tool, input, output, isError, size = output.length } = found;
      if (host.tools[tool]?.does === "read") return { type: "look-up", at, agent, size };
      return { type, at, agent, projectRoot, file, line, tool, input, output, isError, size };
    }
    case "prompt":
      return found.sender === "person" ? { ...found, at, agent, projectRoot, file, line } : undefined;
    default:
      return { ...found, at, agent };
  }
}
