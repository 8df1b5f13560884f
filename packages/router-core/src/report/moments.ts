import type { TranscriptFormat } from "../hosts/transcripts/entry.ts";
import type { Message } from "../prompt/take-in.ts";
import { excerptOf } from "./excerpt.ts";
import type { NoteOf } from "./note.ts";
import { plainPath } from "./plain-path.ts";
import type { Replayed } from "./replay.ts";
import type { Place, Said, StuckTask } from "./report.ts";

/** A host wraps a command in tags, and may put its bare name first. */
const withoutTags = (text: string): string =>
  text.replace(/<\/?[\w-]{1,40}>/g, " ").replace(/^\s{0,9}(\S{1,80})\s{1,20}(?=\/\1\s)/, "");

/** The message as it was typed, unless it opens with a paste or holds text that the host added. */
function wordsOf(prompt: string, { own, pasted, cut }: Message): string {
  const [firstWord] = own.split(/\s/, 1);
  const isAsTyped = firstWord && cut.injected === 0 && prompt.trimStart().startsWith(firstWord);
  return isAsTyped ? prompt : own || pasted || withoutTags(prompt);
}

/** The start of a prompt, for show. Few are ever shown, and masking one takes long, so that waits until it is asked for. */
export function quoteOf({ note, message }: Replayed): () => string {
  let excerpt: string | undefined;
  return () => (excerpt ??= note.type === "prompt" && message ? excerptOf(wordsOf(note.text, message)) : "");
}

export const placeOf = (
  { at, file, line }: NoteOf<"prompt" | "tool-result">,
  { host }: TranscriptFormat,
  prompt: string,
): Place => ({
  at: at === undefined ? null : new Date(at).toISOString(),
  host: host.name,
  file: plainPath(file),
  line,
  prompt,
});

/** Times in ISO 8601 sort as text. */
export const byTime = (a: Place, b: Place): number =>
  Number((a.at ?? "") > (b.at ?? "")) - Number((a.at ?? "") < (b.at ?? ""));

/** What the router said at a note. One note can raise a route and a signal, whose lines follow its record. */
export function saidAt({ effects }: Pick<Replayed, "effects">, place: () => Place): Said[] {
  const linesByTopic = new Map<Said["topic"], Said["lines"]>();
  let signal: Said["topic"] | undefined;
  for (const effect of effects) {
    if (effect.type === "observed") signal = effect.record.signal;
    if (effect.type !== "say") continue;
    const { route, text, effect: kind } = effect.speech;
    const lines = linesByTopic.get(signal ?? route) ?? [];
    linesByTopic.set(signal ?? route, [...lines, { to: kind === "advice" ? "agent" : "person", text }]);
  }
  return Array.from(linesByTopic, ([topic, lines]) => ({ ...place(), topic, lines }));
}

/** Undefined unless the router found the task stuck at this note. */
export function stuckAt({ note, effects }: Replayed, place: () => Place): StuckTask | undefined {
  const found = effects.find(
    (effect) =>
      effect.type === "observed" &&
      (effect.record.signal.startsWith("stuck") ||
        (effect.record.signal === "complaint" && effect.record.count > 1)),
  );
  if (!found) return undefined;
  const command = note.type === "tool-result" && note.input.command;
  return {
    ...place(),
    signal: note.type === "prompt" ? "stuck-messages" : "stuck-check",
    command: typeof command === "string" ? excerptOf(command) : null,
    isSubagent: note.agent !== undefined,
    after: { ms: 0, tokens: 0, requests: 0 },
  };
}
