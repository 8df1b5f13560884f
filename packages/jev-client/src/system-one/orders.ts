import { isJevError, JevError, type Usage } from "../http/jev-error.ts";
import type { Answer, Orders, Receipt } from "./answers.ts";
import { mapValues } from "./fields.ts";
import { answerOf, likeliest, rowOf, rowOfChoice, sum } from "./probabilities.ts";
import { type BoxQuestion, type BoxQuestions, labelsOf, optionsOf, type Question } from "./questions.ts";
import { invalidQuestion } from "./write-request.ts";

/** How a judge is to be shown the two orders. */
export interface Layout {
  /** In one request. Only where a question is answered without sight of the others, or one order would copy the other. */
  readonly isTogether?: boolean;
  /** Whether each question has a request of its own, unless they are together. */
  readonly isOneByOne?: boolean;
  /** Whether the second order uses the same ids, so that they do not give it away. */
  readonly keepsIds?: boolean;
  /** Whether every question is asked twice, marked or not, and shown as a choice. */
  readonly isAllChoices?: boolean;
  /** With less of the model's probability on the labels, an order counts as unclear. Default 0. */
  readonly leastLabelMass?: number;
}

/** What one request gave. */
export interface Reply extends Partial<Receipt> {
  /** Undefined where the judge replied, but with no clear option. */
  readonly answers: Readonly<Record<string, Answer | undefined>>;
}

interface Plan {
  /** The questions of each request, none of them marked. */
  readonly batches: readonly BoxQuestions[];
  /** Joins the replies to the batches. */
  combine(replies: readonly Reply[]): Reply;
}

/** What one order came to, in the terms of the question as it was written. */
interface Order {
  readonly pick: string | null;
  readonly answer: Answer;
}

type Arrange = <T>(items: readonly T[]) => readonly T[];

const asWritten: Arrange = (items) => items;

/** Reversed, but the middle one of an odd number moves too: a judge that favours any one place never agrees. */
const reorder: Arrange = (items) => {
  const reversed = items.toReversed();
  const middle = (items.length - 1) / 2;
  if (Number.isInteger(middle)) reversed.splice(middle + 1, 0, ...reversed.splice(middle, 1));
  return reversed;
};

/** A question that is not well formed is left as it is, for the writer of the request to name. */
function isAskedTwice(question: Question | BoxQuestion, { isAllChoices }: Layout): question is Question {
  const { type, options, levels, bothOrders } = Object(question);
  return (
    (isAllChoices || bothOrders === true) &&
    (type === "bool" || Array.isArray(type === "choice" ? options : levels))
  );
}

function show(question: Question, arrange: Arrange, { isAllChoices }: Layout): Question {
  const { instructions } = question;
  return question.type === "score" && !isAllChoices
    ? { type: "score", instructions, levels: arrange(question.levels) }
    : { type: "choice", instructions, options: arrange(optionsOf(question)) };
}

const confidenceOf = (answer: Answer): number => (answer.type === "bool" ? 1 : answer.confidence);

function orderOf(question: Question, arrange: Arrange, layout: Layout, answer: Answer | undefined): Order {
  const labels = labelsOf(question);
  // Even probabilities, so that nothing can be read into an order that named no clear option.
  if (!answer || (answer.labelMass ?? 1) < (layout.leastLabelMass ?? 0))
    return { pick: null, answer: answerOf(question, rowOfChoice(null, labels, 0)) };
  const row = rowOf(answer, labels);
  if (answer.type === "choice")
    return { pick: answer.choice, answer: question.type === "choice" ? answer : answerOf(question, row) };
  // A score's answer numbers the levels as they were shown.
  const shown = arrange(labels);
  const pick = shown[likeliest(row)] as string;
  if (shown === labels) return { pick, answer };
  const restored = answerOf(
    question,
    labels.map((label) => row[shown.indexOf(label)] as number),
  );
  // The server's confidence is about neighbours in the order shown, so the lower of the two stands.
  const confidence = Math.min(confidenceOf(answer), confidenceOf(restored));
  return { pick, answer: { ...answer, ...restored, confidence } as Answer };
}

function combineOrders(question: Question, written: Order, reordered: Order): Answer & Orders {
  const picks = [written.pick, reordered.pick] as const;
  const orders = [written.answer, reordered.answer] as const;
  const agrees = written.pick !== null && written.pick === reordered.pick;
  const labels = labelsOf(question);
  const other = rowOf(reordered.answer, labels);
  const mean = rowOf(written.answer, labels).map((p, index) => (p + (other[index] as number)) / 2);
  const [first, second] = picks.map((pick) => labels.indexOf(pick as string)) as [number, number];
  const likelier = (mean[second] ?? -1) > (mean[first] ?? -1) ? second : first;
  const masses = orders.flatMap(({ labelMass }) => labelMass ?? []);
  return {
    ...answerOf(question, mean, Math.max(0, likelier)),
    ...(question.type === "bool"
      ? !agrees && { probability: 0.5 }
      : { confidence: agrees ? Math.min(...orders.map(confidenceOf)) : 0 }),
    ...(masses.length > 0 && { labelMass: Math.min(...masses) }),
    agrees,
    picks,
    orders,
  };
}

/** Undefined if none of them has any. */
function sumUsage(all: readonly Pick<Reply, "usage">[]): Usage | undefined {
  const known = all.flatMap(({ usage }) => usage ?? []);
  const total = (key: keyof Usage): number => sum(known.map((usage) => usage[key] ?? 0));
  return known.length < 2
    ? known[0]
    : { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") };
}

/** All the replies, or the first failure with the tokens of every request that was billed. */
export function allReplies(pending: readonly Promise<Reply>[]): Promise<Reply[]> {
  return Promise.all(pending).catch(async (error) => {
    // Without usage the judge has not answered at all, and the others are not worth a wait.
    if (!isJevError(error) || !error.usage) throw error;
    const usage = sumUsage(await Promise.all(pending.map((reply) => reply.catch((failure) => failure))));
    throw new JevError(error.code, error.message, { ...error, usage });
  });
}

/** The one place where options are reordered. */
export function planOrders(questions: BoxQuestions, layout: Layout): Plan {
  const { isTogether, isOneByOne } = layout;
  const asked = Object.values(questions ?? {});
  if (asked.length === 0) throw new JevError("invalid_question", "Ask at least one question.");
  if (!isOneByOne && !asked.some((question) => isAskedTwice(question, layout)))
    return { batches: [questions], combine: ([reply]) => reply as Reply };

  const keepsIds = layout.keepsIds && !isTogether;
  const otherId = (id: string): string => (keepsIds ? id : `${id}__reversed`);
  const named = Object.entries(questions);
  const reordered: typeof named = [];
  const written = named.map(([id, question]): (typeof named)[0] => {
    if (!isAskedTwice(question, layout)) return [id, question];
    if (!keepsIds && Object.hasOwn(questions, otherId(id)))
      throw invalidQuestion(otherId(id), "has an id that a reversed order needs");
    reordered.push([otherId(id), show(question, reorder, layout)]);
    return [id, show(question, asWritten, layout)];
  });
  if (layout.keepsIds) reordered.reverse();
  const all = [...written, ...reordered];
  const batches = isTogether ? [all] : isOneByOne ? all.map((one) => [one]) : [written, reordered];

  return {
    batches: batches.map((batch) => Object.fromEntries(batch)),
    combine(replies) {
      // Where both orders have the same id, the first answer is to the written one, and the last to the other.
      const given = replies.map(({ answers }) => answers);
      const [first, last] = [given.toReversed(), given].map((each) => Object.assign({}, ...each));
      const answers = mapValues(questions, (question, id) =>
        isAskedTwice(question, layout)
          ? combineOrders(
              question,
              orderOf(question, asWritten, layout, first[id]),
              orderOf(question, reorder, layout, last[otherId(id)]),
            )
          : first[id],
      );
      return {
        answers,
        model: replies.find(({ model }) => model)?.model,
        usage: sumUsage(replies),
        requestId: replies.find(({ requestId }) => requestId)?.requestId,
      };
    },
  };
}
