// A row is the probabilities of a question's options, in their order.
import type { Answer } from "./answers.ts";
import { labelsOf, type Question } from "./questions.ts";

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const clamp = (value: number): number => Math.min(1, Math.max(0, value));

/** The index of the highest probability; of equals, the first. */
export const likeliest = (row: readonly number[]): number => row.indexOf(Math.max(...row));

export const meanLevel = (row: readonly number[]): number => sum(row.map((p, level) => p * level));

/** TypeSafe's formula: how far the chosen label's probability is above an even spread. */
export function choiceConfidence(row: readonly number[], chosen = likeliest(row)): number {
  const even = 1 / row.length;
  return even === 1 ? 1 : clamp(((row[chosen] as number) - even) / (1 - even));
}

/** TypeSafe's formula: the spread around the likeliest level, against that of an even distribution. */
export function scoreConfidence(row: readonly number[], mode = likeliest(row)): number {
  const middle = (row.length - 1) / 2;
  const evenSpread = sum(row.map((_, level) => Math.abs(level - middle))) / row.length;
  const spread = sum(row.map((p, level) => p * Math.abs(level - mode)));
  // Probability that is on no level counts against the answer, or a row of zeros would have no spread.
  return evenSpread === 0 ? 1 : clamp(Math.min(1, sum(row)) - spread / evenSpread);
}

/** The row that a bare score stands for: all the probability is on the nearest levels, whose mean it is. */
export const rowOfScore = (score: number, labels: readonly string[]): number[] =>
  labels.map((_, level) => Math.max(0, 1 - Math.abs(level - score)));

/** The row in which a choice has this confidence. */
export const rowOfChoice = (choice: unknown, labels: readonly string[], confidence = 1): number[] =>
  labels.map((label) => (1 - confidence) / labels.length + (label === choice ? confidence : 0));

export const rowOf = (answer: Answer, labels: readonly string[]): number[] =>
  answer.type === "bool"
    ? [answer.probability, 1 - answer.probability]
    : labels.map((label) => answer.probabilities[label] as number);

/** The answer that a row amounts to. */
export function answerOf(question: Question, row: readonly number[], chosen = likeliest(row)): Answer {
  const { type } = question;
  if (type === "bool") return { type, probability: row[0] as number };
  const labels = labelsOf(question);
  const probabilities: Record<string, number> = {};
  for (let index = 0; index < row.length; index++)
    probabilities[labels[index] as string] = row[index] as number;
  return type === "score"
    ? { type, score: meanLevel(row), confidence: scoreConfidence(row), probabilities }
    : { type, choice: labels[chosen] as string, confidence: choiceConfidence(row, chosen), probabilities };
}
