import type { TranscriptFormat } from "../hosts/transcripts/entry.ts";
import { plainPath } from "./excerpt.ts";
import type { TranscriptFile } from "./find-transcripts.ts";
import type { Note, NoteOf } from "./note.ts";
import type { Place } from "./report.ts";

/** How the person finds their way back to a note of one conversation. */
export interface Whereabouts {
  placeOf(note: Note, prompt: string): Place;
  /** A line to paste into a shell. Null where the host cannot resume the conversation, or no line would be safe. */
  resume(note: NoteOf<"prompt">): string | null;
}

/** It must not pass for an option. */
const CONVERSATION_ID = /^\w[\w-]{0,99}$/;
const ABSOLUTE = /^(?:\/|[A-Za-z]:[\\/])/;
/** Inside single quotes fish still reads a backslash before a quote, and PowerShell takes a curly quote for one. */
const QUOTED_VARIOUSLY = /\\['\\]|\\$|[\u2018-\u201b]/;

/** A word that would change on being shown cannot be pasted. */
const canBeQuoted = (word: string): boolean => plainPath(word) === word && !QUOTED_VARIOUSLY.test(word);

const quoted = (word: string): string =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export function whereaboutsIn(format: TranscriptFormat, files: readonly TranscriptFile[]): Whereabouts {
  return {
    placeOf: ({ at, file, line }, prompt) => ({
      at: at === undefined ? null : new Date(at).toISOString(),
      host: format.host.name,
      file: plainPath(files[file]?.path ?? ""),
      line,
      prompt,
    }),
    resume({ conversation = "", projectRoot, file }) {
      const words = CONVERSATION_ID.test(conversation)
        ? format.resume(conversation, files[file]?.path ?? "")
        : undefined;
      if (!words?.every(canBeQuoted)) return null;
      const enter =
        ABSOLUTE.test(projectRoot) && canBeQuoted(projectRoot) ? `cd ${quoted(projectRoot)} && ` : "";
      return enter + words.map(quoted).join(" ");
    },
  };
}
