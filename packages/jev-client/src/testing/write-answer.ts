import { rowOfChoice, rowOfScore, scoreConfidence } from "../system-one/probabilities.ts";
import type { ReceivedQuestion } from "./read-request.ts";

/** A label, a level's index or a probability of yes; optionally with its confidence. */
export type ScriptedAnswer =
  string | number | { readonly value: string | number; readonly confidence: number };

const DEFAULT = 0.9;

/** All the probability is on the nearest levels, since the score must be their mean. */
function writeScore(levels: readonly string[], score: number, confidence: number, legend: object): object {
  const row = rowOfScore(score, levels);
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
  const row = rowOfChoice(choice, labels, confidence);
  const probabilities = Object.fromEntries(labels.map((label, index) => [label, row[index]]));
  return { type, choice, confidence, probabilities };
}
