// The words that the terminal and the page share.
import {
  ESTIMATED_PARTS,
  PAUSE_MINUTES,
  type Report,
  type StuckTask,
  TOKEN_PARTS,
  type TokenPart,
  type Topic,
} from "./report.ts";

const TOPICS: Partial<Record<Topic, readonly [name: string, meaning: string]>> = {
  complaint: ["complaint", "you said that it is wrong: reproduce it first"],
  "stuck-check": ["same failure", "it came three times: find the cause first"],
  "stuck-messages": ["still broken", "you said so twice: find the cause first"],
  "sensitive-change": ["sensitive file", "one changed: a review on offer"],
  scout: ["scout", "the task starts with a broad search"],
  delegate: ["delegate", "the task has independent parts"],
  effort: ["effort", "it reads like a hard bug: more effort on offer"],
  opus: ["review", "security or architecture: a review on offer"],
};

const PARTS: Record<TokenPart, readonly [name: string, meaning: string]> = {
  earlierTurns: ["earlier turns", "sent again with each request"],
  lookUps: ["look-ups", "read or found in the same turn"],
  otherWork: ["other work", "the rest of the turn; summaries"],
  opening: ["opening", "instructions, tools, first message"],
  subagents: ["subagents", "their input and output"],
  sideCalls: ["side calls", "compactions, advisors, titles"],
  output: ["output", "written by the main agent"],
};

export const NOTES = {
  lowerBound:
    "A lower bound: a small word model finds the complaints, counts one only when it is sure, and misses many.",
  notCauses:
    "The splits are not causes: hard work draws more complaints, and also gets other models and other checks.",
  line: "The router's line is given after a complaint, so only turns that answered one are compared.",
  noRework: "No turn changed code and got a next message, so there is no rework to count.",
  after: `Time and tokens run from that point to the end of the task, without pauses of over ${PAUSE_MINUTES} minutes. They are what was spent, not what advice would have changed.`,
  privacy: "Nothing left this machine.",
};

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
export const compact = (count: number): string => COMPACT.format(count).replace("K", "k");
export const whole = (count: number): string => count.toLocaleString("en");
export const some = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);
export const nameOf = (topic: Topic): string => TOPICS[topic]?.[0] ?? topic;
export const promptOf = ({ prompt }: { prompt: string }): string =>
  prompt || "(no message of yours began it)";

export function share(count: number, of: number): string {
  const percent = of === 0 ? 0 : (100 * count) / of;
  return percent > 0 && percent < 0.5 ? "<1%" : `${Math.round(percent)}%`;
}

export function duration(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 59_500) return `${Math.round(ms / 1000)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function describeSources({ transcripts, days }: Report): string {
  const hosts = Object.entries(transcripts).map(([host, count]) => `${host} ${whole(count)}`);
  const span = [...new Set([days[0]?.day, days.at(-1)?.day])].join(" to ");
  return `${some(sum(Object.values(transcripts)), "transcript")} (${hosts.join(", ")})${span && `, ${span}`}`;
}

export function describeTokens({
  subagents: { started, read },
  tokens: { uncountedCompactions },
}: Report): string {
  return [
    "~ marks an estimate: hosts count a request's input only as a whole. The total is theirs.",
    started > read &&
      `Not counted: ${whole(started - read)} of ${some(started, "subagent")}, for lack of a transcript.`,
    uncountedCompactions > 0 &&
      `Missing: the tokens of up to ${some(uncountedCompactions, "compaction")}, which hosts do not always write down.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeSkipped({ skipped, repeatedEntries }: Report): string[] {
  const { "not-json": torn, "not-text": notText, "too-long": tooLong } = skipped.linesByProblem;
  const causes = [
    torn > 0 && `${whole(torn)} not a JSON object`,
    notText > 0 && `${whole(notText)} not UTF-8`,
    tooLong > 0 && `${whole(tooLong)} over 16 MB`,
  ];
  return [
    repeatedEntries > 0 &&
      `Counted once: ${whole(repeatedEntries)} ${repeatedEntries === 1 ? "entry" : "entries"} that forks or resumed conversations repeat.`,
    skipped.lines > 0 && `Skipped ${some(skipped.lines, "bad line")}: ${causes.filter(Boolean).join(", ")}.`,
    skipped.otherFiles > 0 && `Skipped ${some(skipped.otherFiles, "file")} with no conversation.`,
    skipped.unreadableFiles > 0 && `Could not read ${some(skipped.unreadableFiles, "path")}.`,
  ].filter((line) => line !== false);
}

/** The commonest first. */
export function topicRows({
  spoken,
}: Report): { topic: Topic; name: string; meaning: string; count: number }[] {
  return (Object.entries(spoken) as [Topic, number][])
    .map(([topic, count]) => ({ topic, name: nameOf(topic), meaning: TOPICS[topic]?.[1] ?? "", count }))
    .sort((a, b) => b.count - a.count);
}

export function partRows({
  tokens,
}: Report): Record<"part" | "name" | "meaning" | "amount" | "percent", string>[] {
  return TOKEN_PARTS.map((part) => ({
    part,
    name: PARTS[part][0],
    meaning: PARTS[part][1],
    amount: `${ESTIMATED_PARTS.includes(part) ? "~" : ""}${compact(tokens.parts[part])}`,
    percent: share(tokens.parts[part], tokens.total),
  }));
}

export const costliestFirst = (stuck: readonly StuckTask[]): StuckTask[] =>
  stuck.toSorted((a, b) => b.after.tokens - a.after.tokens);

/** The figures at a glance, each as its name, its value and a note. */
export function figureRows({ tasks, messages, stuck, tokens }: Report): [string, string, string][] {
  const after = (field: keyof StuckTask["after"]): number => sum(stuck.map((task) => task.after[field]));
  return [
    ["tasks", whole(tasks), `in ${some(messages, "message")} of yours`],
    ["stuck", whole(stuck.length), `${share(stuck.length, tasks)} of tasks`],
    ["after getting stuck", duration(after("ms")), `and ${compact(after("tokens"))} tokens`],
    ["tokens", compact(tokens.total), `${share(tokens.cached, tokens.total)} read from the cache`],
  ];
}
