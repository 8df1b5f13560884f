import type { Answer, Orders } from "./answers.ts";
import { labelsOf, type Question } from "./questions.ts";
import { choiceConfidence, likeliest, meanLevel, scoreConfidence } from "./reply/confidence.ts";

/** What one order came to, in the terms of the question as it was written. */
export interface Order {
  readonly pick: string | null;
  readonly answer: Answer;
}

/** An answer's probabilities, in the order of `labels`. */
export const rowOf = (answer: Answer, labels: readonly string[]): number[] =>
  answer.type === "bool"
    ? [answer.probability, 1 - answer.probability]
    : labels.map((label) => answer.probabilities[label] ?? 0);

/** The answer that these probabilities, one for each of the question's options, amount to. */
export function answerOf(question: Question, row: readonly number[], chosen = likeliest(row)): Answer {
  if (question.type === "bool") return { type: "bool", probability: row[0] ?? 0 };
  const labels = labelsOf(question);
  const probabilities = Object.fromEntries(labels.map((label, index) => [label, row[index] ?? 0]));
  return question.type === "score"
    ? { type: "score", score: meanLevel(row), confidence: scoreConfidence(row), probabilities }
    : {
        type: "choice",
        choice: labels[chosen] as string,
        confidence: choiceConfidence(row, chosen),
        probabilities,
      };
}

/** An order that named no clear option. Its probabilities are even, so that nothing can be read into them. */
export function unclearOrder(question: Question): Order {
  const even = labelsOf(question).map((_, __, { length }) => 1 / length);
  return { pick: null, answer: answerOf(question, even) };
}

export function combineOrders(question: Question, written: Order, reordered: Order): Answer & Orders {
  const orders = [written.answer, reordered.answer] as const;
  const agrees = written.pick !== null && written.pick === reordered.pick;
  const masses = orders.flatMap(({ labelMass }) => labelMass ?? []);
  const both = {
    ...(masses.length > 0 && { labelMass: Math.min(...masses) }),
    agrees,
    picks: [written.pick, reordered.pick] as const,
    orders,
  };
  const labels = labelsOf(question);
  const other = rowOf(reordered.answer, labels);
  const mean = rowOf(written.answer, labels).map((p, index) => (p + (other[index] ?? 0)) / 2);
  const [first, second] = [written, reordered].map(({ pick }) => labels.indexOf(pick as string)) as [
    number,
    number,
  ];
  const likelier = (mean[second] ?? -1) > (mean[first] ?? -1) ? second : first;
  const answer = answerOf(question, mean, Math.max(0, likelier));
  if (answer.type === "bool") return { ...answer, ...(!agrees && { probability: 0.5 }), ...both };
  const confidence = Math.min(
    ...orders.map((order) => (agrees && order.type !== "bool" ? order.confidence : 0)),
  );
  return { ...answer, confidence, ...both };
}
