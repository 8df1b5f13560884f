import { isJevError, JevError } from "../http/jev-error.ts";
import { type Answer, type LocateResult, sumUsage } from "./answers.ts";
import { answerOf, combineOrders, type Order, rowOf, unclearOrder } from "./combine-orders.ts";
import { type BoxQuestion, type BoxQuestions, labelsOf, optionsOf, type Question } from "./questions.ts";
import { likeliest } from "./reply/confidence.ts";

/** How a judge is to be shown the two orders. */
export interface Layout {
  /** In one request. Only where a question is answered without sight of the others, or one order would copy the other. */
  readonly isTogether: boolean;
  /** Whether the second request uses the same ids, so that they do not give it away. */
  readonly keepsIds?: boolean;
  /** Whether every question is asked twice, marked or not, and shown as a choice. */
  readonly isAllChoices?: boolean;
  /** With less of the model's probability on the labels, an order counts as unclear. Default 0. */
  readonly leastLabelMass?: number;
}

interface Plan {
  /** The questions of each request, none of them marked. */
  readonly batches: readonly BoxQuestions[];
  /** Joins the replies to the batches. An answer that is missing from one is an unclear order. */
  combine(replies: readonly Promise<LocateResult>[]): Promise<LocateResult>;
}

/** Reversed, but the middle one of an odd number moves too: a judge that favours any one place never agrees. */
function reorder<T>(items: readonly T[]): T[] {
  const reversed = items.toReversed();
  const middle = (items.length - 1) / 2;
  if (Number.isInteger(middle)) reversed.splice(middle + 1, 0, ...reversed.splice(middle, 1));
  return reversed;
}

function show(
  question: Question,
  arrange: <T>(items: readonly T[]) => readonly T[],
  layout: Layout,
): Question {
  const { instructions } = question;
  return question.type === "score" && !layout.isAllChoices
    ? { type: "score", instructions, levels: arrange(question.levels) }
    : { type: "choice", instructions, options: arrange(optionsOf(question)) };
}

function orderOf(
  question: Question,
  answer: Answer | undefined,
  isReordered: boolean,
  layout: Layout,
): Order {
  if (!answer || (answer.labelMass ?? 1) < (layout.leastLabelMass ?? 0)) return unclearOrder(question);
  if (answer.type === "choice" && question.type === "choice") return { pick: answer.choice, answer };
  const labels = labelsOf(question);
  const row = rowOf(answer, labels);
  if (answer.type === "choice") return { pick: answer.choice, answer: answerOf(question, row) };
  // A score's answer numbers the levels as they were shown.
  const shown = isReordered ? reorder(labels) : labels;
  const pick = shown[likeliest(row)] as string;
  if (!isReordered) return { pick, answer };
  const restored = answerOf(
    question,
    labels.map((label) => row[shown.indexOf(label)] as number),
  );
  // The server's confidence is about neighbours in the order shown, so the lower of the two stands.
  const confidence = Math.min(...[answer, restored].map((one) => (one.type === "bool" ? 1 : one.confidence)));
  return { pick, answer: { ...answer, ...restored, confidence } as Answer };
}

/** A question that is not well formed is left as it is, for the writer of the request to name. */
function isAskedTwice(question: Question | BoxQuestion, { isAllChoices }: Layout): question is Question {
  if (!isAllChoices && (question as { bothOrders?: unknown } | undefined)?.bothOrders !== true) return false;
  if (question?.type === "choice") return Array.isArray(question.options);
  return question?.type === "score" ? Array.isArray(question.levels) : question?.type === "bool";
}

/** All the replies, or the first failure with the tokens of every request that was billed. */
export async function allReplies<R extends Partial<Pick<LocateResult, "usage">>>(
  replies: readonly Promise<R>[],
): Promise<R[]> {
  try {
    return await Promise.all(replies);
  } catch (error) {
    // Without usage the judge has not answered at all, and the others are not worth a wait.
    if (!isJevError(error) || !error.usage || replies.length === 1) throw error;
    const settled = await Promise.allSettled(replies);
    const usage = sumUsage(settled.map((one) => (one.status === "fulfilled" ? one.value : one.reason)));
    throw new JevError(error.code, error.message, { ...error, usage });
  }
}

/** The one place where options are reordered. */
export function planOrders(questions: BoxQuestions, layout: Layout): Plan {
  const named = Object.entries(questions ?? {});
  if (named.length === 0) throw new JevError("invalid_question", "Ask at least one question.");
  const twice = named.filter((entry): entry is [string, Question] => isAskedTwice(entry[1], layout));
  if (twice.length === 0)
    return { batches: [questions], combine: ([reply]) => reply as Promise<LocateResult> };

  const otherId = (id: string): string => (layout.keepsIds && !layout.isTogether ? id : `${id}__reversed`);
  const [taken] = twice.find(([id]) => otherId(id) !== id && Object.hasOwn(questions, otherId(id))) ?? [];
  if (taken !== undefined)
    throw new JevError(
      "invalid_question",
      `The id ${JSON.stringify(otherId(taken))} is taken by a reversed order.`,
    );
  const written = {
    ...questions,
    ...Object.fromEntries(twice.map(([id, question]) => [id, show(question, (items) => items, layout)])),
  };
  const others = twice.map(([id, question]) => [otherId(id), show(question, reorder, layout)]);
  const reordered = Object.fromEntries(layout.keepsIds ? others.reverse() : others);

  return {
    batches: layout.isTogether ? [{ ...written, ...reordered }] : [written, reordered],
    async combine(pending) {
      const replies = await allReplies(pending);
      const [first, second = first] = replies as [LocateResult, LocateResult?];
      const answerIn = ({ answers }: LocateResult, id: string) =>
        Object.hasOwn(answers, id) ? (answers[id] as Answer) : undefined;
      const answers = named.map(([id, question]) => {
        if (!isAskedTwice(question, layout)) return [id, answerIn(first, id)];
        const asWritten = orderOf(question, answerIn(first, id), false, layout);
        return [
          id,
          combineOrders(question, asWritten, orderOf(question, answerIn(second, otherId(id)), true, layout)),
        ];
      });
      return { ...first, answers: Object.fromEntries(answers), usage: sumUsage(replies) };
    },
  };
}
