import type { TranscriptFormat } from "../hosts/transcripts/entry.ts";
import type { NoteOf } from "./note.ts";
import { plainPath } from "./plain-path.ts";

/** It must not pass for an option. */
const CONVERSATION_ID = /^\w[\w-]{0,99}$/;
const ABSOLUTE = /^(?:\/|[A-Za-z]:[\\/])/;
/** Inside single quotes fish still reads a backslash before a quote, and PowerShell takes a curly quote for one. */
const QUOTED_VARIOUSLY = /\\['\\]|\\$|[\u2018-\u201b]/;

/** A word that would change on being shown cannot be pasted. */
const canBeQuoted = (word: string): boolean => plainPath(word) === word && !QUOTED_VARIOUSLY.test(word);

const quoted = (word: string): string =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A line to paste into a shell. Null where the host cannot resume the conversation, or no line would be safe. */
export function resumeCommand(
  format: TranscriptFormat,
  { conversation = "", projectRoot, file }: NoteOf<"prompt">,
): string | null {
  const words = CONVERSATION_ID.test(conversation) ? format.resume(conversation, file) : undefined;
  if (!words?.every(canBeQuoted)) return null;
  const enter = ABSOLUTE.test(projectRoot) && canBeQuoted(projectRoot) ? `cd ${quoted(projectRoot)} && ` : "";
  return enter + words.map(quoted).join(" ");
}
