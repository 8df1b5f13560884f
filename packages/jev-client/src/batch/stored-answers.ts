import { defineRecord, field, type RecordOf } from "@evenhand/ledger";
import * as z from "zod/mini";
import type { JudgeResult } from "../judges/judge.ts";
import type { Answer, Orders } from "../system-one/answers.ts";
import { rowOf } from "../system-one/probabilities.ts";
import { labelsOf, type Question, type Questions } from "../system-one/questions.ts";

const plain = {
  /** The index of a choice's label, a score, or a bool's probability. */
  value: z.number(),
  confidence: z.optional(z.number()),
  /** In the order of the options. */
  probabilities: z.optional(z.array(z.number())),
  labelMass: z.optional(z.number()),
};
const StoredAnswer = z.strictObject({
  ...plain,
  picks: z.optional(z.array(z.nullable(field.count()))),
  orders: z.optional(z.array(z.strictObject(plain))),
});
type StoredAnswer = z.infer<typeof StoredAnswer>;

/** One line of a journal. The answers are in the order of the questions, and labels are indexes, so it holds no text. */
export const journalRecord = defineRecord({
  name: "journal",
  version: 1,
  shape: { key: field.token(32), answers: z.array(StoredAnswer) },
});

function packPlain(answer: Answer, labels: readonly string[]): StoredAnswer {
  return {
    value:
      answer.type === "bool"
        ? answer.probability
        : answer.type === "score"
          ? answer.score
          : labels.indexOf(answer.choice),
    ...(answer.type !== "bool" && { confidence: answer.confidence, probabilities: rowOf(answer, labels) }),
    labelMass: answer.labelMass,
  };
}

function pack(answer: Answer & Partial<Orders>, labels: readonly string[]): StoredAnswer {
  return {
    ...packPlain(answer, labels),
    picks: answer.picks?.map((pick) => (pick === null ? null : labels.indexOf(pick))),
    orders: answer.orders?.map((order) => packPlain(order, labels)),
  };
}

function unpack(stored: StoredAnswer, question: Question): object {
  const { value, confidence, labelMass, picks, orders } = stored;
  const { type } = question;
  const labels = labelsOf(question);
  const probabilities = Object.fromEntries(
    labels.map((label, index) => [label, stored.probabilities?.[index]]),
  );
  const picked = type === "choice" ? { choice: labels[value] } : { score: value };
  return {
    type,
    ...(type === "bool" ? { probability: value } : { ...picked, confidence, probabilities }),
    ...(labelMass !== undefined && { labelMass }),
    ...(picks && {
      agrees: picks[0] !== null && picks[0] === picks[1],
      picks: picks.map((pick) => (pick === null ? null : labels[pick])),
      orders: orders?.map((order) => unpack(order, question)),
    }),
  };
}

type Answers = JudgeResult["answers"];

export const packAnswers = (answers: Answers, questions: Questions): StoredAnswer[] =>
  Object.entries(questions).map(([id, question]) => pack(answers[id] as Answer, labelsOf(question)));

export function unpackAnswers({ answers }: RecordOf<typeof journalRecord>, questions: Questions): Answers {
  const named = Object.entries(questions).map(([id, question], index) => [
    id,
    unpack(answers[index] as StoredAnswer, question),
  ]);
  return Object.fromEntries(named);
}
