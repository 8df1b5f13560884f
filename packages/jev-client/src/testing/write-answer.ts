import { scoreConfidence } from "../system-one/reply/confidence.ts";
import type { ReceivedQuestion } from "./read-request.ts";

/** A label, a level's index or a probability of yes; optionally with its confidence. */
export type ScriptedAnswer =
  string | number | { readonly value: string | number; readonly confidence: number };

const DEFAULT = 0.9;

/** All the probability is on the nearest levels, since the score must be their mean. */
function writeScore(levels: readonly string[], score: number, confidence: number, legend: object): object {
  const row = levels.map((_, level) => Math.max(0, 1 - Math.abs(level - score)));
  const borne = Math.min(confidence, scoreConfidence(row));
  return { type: "score", score, legend: { ...legend }, confidence: borne, probabilities: { ...row } };
}

/** A well-formed answer. Unscripted, it is the first option or level, or a probability of 0.9. */
export function writeAnswer(
  { type, labels }: ReceivedQuestion,
  scripted: ScriptedAnswer | undefined,
  criteria: object,
): object {
  const { value, confidence } =
    typeof scripted === "object" ? scripted : { value: scripted, confidence: DEFAULT };
  if (type === "noul") return { type, noul: value ?? DEFAULT };
  if (type === "score") return writeScore(labels, Number(value ?? 0), confidence, criteria);
  const given = String(value ?? labels[0]);
  // For a provider that sorts labels, the client numbers them.
  const numbered = labels.find((label) => label.replace(/^\d+\. /, "") === given);
  const choice = labels.includes(given) ? given : (numbered ?? given);
  const floor = (1 - confidence) / labels.length;
  const probabilities = Object.fromEntries(
    labels.map((label) => [label, floor + (label === choice ? confidence : 0)]),
  );
  return { type, choice, confidence, probabilities };
}
