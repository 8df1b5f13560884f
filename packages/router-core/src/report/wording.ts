// The words that the terminal and the page share.
import {
  type Count,
  ESTIMATED_PARTS,
  PAUSE_MINUTES,
  type Report,
  type Rework,
  type Run,
  type Split,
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

export const describeRework = ({ turns, complaints }: Count): string =>
  `${whole(complaints)} of ${some(turns, "turn")} that changed code drew a complaint`;

export const describeRun = ({ complaints }: Run): string =>
  complaints > 1 ? `${complaints} in a row` : "just one";

/** A share of so few turns says little. */
export const FEW_TURNS = 20;

/** The shortest end of a folder's path that no other has. */
export function projectName(path: string, { byProject }: Rework): string {
  const endOf = (whole: string, parts: number): string => whole.split(/[\\/]/).slice(-parts).join("/");
  const others = byProject.filter(({ name }) => name !== path);
  const parts = [1, 2, 3].find((count) =>
    others.every(({ name }) => endOf(name, count) !== endOf(path, count)),
  );
  return (parts ? endOf(path, parts) : path) || "unknown";
}

/** The splits of the rework, each with at most `limit` rows: the latest weeks, and the busiest of the rest. */
export function reworkSplits(
  rework: Rework,
  limit: number,
): Record<"week" | "project" | "model" | "check" | "line", Split[]> {
  function busiest(splits: readonly Split[], nameOf: (name: string) => string): Split[] {
    const shown = splits.length > limit ? limit - 1 : limit;
    const rest = splits.slice(shown);
    const [turns = 0, complaints = 0] = [
      rest.map((each) => each.turns),
      rest.map((each) => each.complaints),
    ].map(sum);
    const others = rest.length > 0 ? [{ name: `${whole(rest.length)} others`, turns, complaints }] : [];
    return [...splits.slice(0, shown).map((split) => ({ ...split, name: nameOf(split.name) })), ...others];
  }
  return {
    week: rework.byWeek.slice(-limit),
    project: busiest(rework.byProject, (name) => projectName(name, rework)),
    model: busiest(rework.byModel, (name) => name || "unknown"),
    check: [
      { name: "checked after the last edit", ...rework.checked },
      { name: "unchecked", ...rework.unchecked },
    ],
    line: [
      { name: "with the router's line", ...rework.withLine },
      { name: "without it", ...rework.withoutLine },
    ],
  };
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
