import { takeIn } from "../prompt/take-in.ts";
import type { TranscriptEntry } from "./entry.ts";
import { excerptOf, plainPath, withoutControls } from "./excerpt.ts";
import type { Replayed } from "./replay.ts";
import type { Place, Said, StuckTask } from "./report.ts";

/** A host wraps a command in tags, and may put its bare name first. */
const withoutTags = (text: string): string =>
  text.replace(/<\/?[\w-]{1,40}>/g, " ").replace(/^\s{0,9}(\S{1,80})\s{1,20}(?=\/\1\s)/, "");

/** The message as it was typed, unless it opens with a paste or holds text that the host added. */
function wordsOf(prompt: string, { wrappers }: TranscriptEntry["host"]): string {
  const { own, pasted, cut } = takeIn(prompt, { origin: "person" }, wrappers);
  const [firstWord] = own.split(/\s/, 1);
  const isAsTyped = firstWord && cut.injected === 0 && prompt.trimStart().startsWith(firstWord);
  return isAsTyped ? prompt : own || pasted || withoutTags(prompt);
}

function placeOf({ at, host, file, line }: TranscriptEntry, prompt: string): Place {
  return {
    at: at === undefined ? null : new Date(at).toISOString(),
    host: host.name,
    file: plainPath(file),
    line,
    prompt: excerptOf(wordsOf(withoutControls(prompt), host)),
  };
}

/** What the router said at an entry. One entry can raise a route and a signal, whose lines follow its record. */
export function saidAt({ entry, effects }: Replayed, prompt: string): Said[] {
  const linesByTopic = new Map<Said["topic"], Said["lines"]>();
  const keep = (topic: Said["topic"], line: Said["lines"][number]): unknown =>
    linesByTopic.set(topic, [...(linesByTopic.get(topic) ?? []), line]);
  let signal: Said["topic"] | undefined;
  for (const effect of effects) {
    if (effect.type === "observed" && effect.record.signal !== "complaint") signal = effect.record.signal;
    if (effect.type === "decided") signal = undefined;
    if (effect.type === "tell") keep(signal ?? "direct", { to: "person", text: effect.text });
    if (effect.type !== "say") continue;
    const { route, text } = effect.speech;
    keep(signal ?? route, { to: effect.speech.effect === "advice" ? "agent" : "person", text });
  }
  return Array.from(linesByTopic, ([topic, lines]) => ({ ...placeOf(entry, prompt), topic, lines }));
}

/** Undefined unless the router found the task stuck at this entry. */
export function stuckAt({ entry, effects }: Replayed, prompt: string): StuckTask | undefined {
  const signal = effects
    .flatMap((effect) => (effect.type === "observed" ? [effect.record.signal] : []))
    .find((each) => each === "stuck-check" || each === "stuck-messages");
  if (!signal) return undefined;
  const command = entry.type === "tool-result" && entry.input[entry.host.tools[entry.tool]?.command ?? ""];
  return {
    ...placeOf(entry, prompt),
    signal,
    command: typeof command === "string" ? excerptOf(command) : null,
    isSubagent: entry.agent !== undefined,
    after: { ms: 0, tokens: 0, requests: 0 },
  };
}
