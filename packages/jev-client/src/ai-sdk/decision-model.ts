import { JevError } from "../http/jev-error.ts";
import type { Judge, JudgedAnswer } from "../judges/judge.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { answerOf, rowOf } from "../system-one/combine-orders.ts";
import { image } from "../system-one/images.ts";
import {
  bool,
  bothOrders,
  type Content,
  choice,
  labelsOf,
  type Question,
  score,
} from "../system-one/questions.ts";
import { likeliest, sum } from "../system-one/reply/confidence.ts";
import { fieldsOf } from "../system-one/reply/fields.ts";
import type { Decision, DecisionAnswer, DecisionModel, DecisionQuestion, StatePart } from "./contract.ts";

function contentOf(part: StatePart): Content {
  if (part.type === "text") return part.text;
  if (part.type === "file") return image(fieldsOf(part.data).data as Uint8Array);
  return typeof part.value === "string" || part.value instanceof Object ? part.value : { value: part.value };
}

/** The SDK lets the criteria speak for themselves, and a judge needs words for each part. */
function questionOf(asked: DecisionQuestion): Question {
  const instructions = asked.instructions ?? "Which of these describes the state?";
  switch (asked.type) {
    case "choice":
      return bothOrders(
        choice(
          instructions,
          Object.entries(asked.criteria).map(([label, description]) => ({ label, description })),
        ),
      );
    case "score":
      return bothOrders(
        score(
          instructions,
          asked.criteria.map((level, index) => level ?? `Level ${index}`),
        ),
      );
    case "boolean":
      return bool(
        instructions,
        asked.criteria
          ? { true: asked.criteria.true ?? "Otherwise.", false: asked.criteria.false ?? "Otherwise." }
          : undefined,
      );
    default:
      throw new JevError("invalid_question", "A judge answers choices, scores and booleans.");
  }
}

/** The SDK wants probabilities that total 1, and a choice that is the likeliest of them even if neither order picked it. */
function decisionOf(answer: JudgedAnswer, question: Question): DecisionAnswer {
  if (answer.type === "bool") return { type: "boolean", probability: answer.probability };
  const labels = labelsOf(question);
  const row = rowOf(answer, labels).map((p, _, all) => p / sum(all));
  const picked = answer.type === "choice" ? labels.indexOf(answer.choice) : -1;
  const { confidence: _, ...exact } = answerOf(
    question,
    row,
    row[picked] === Math.max(...row) ? picked : likeliest(row),
  ) as typeof answer;
  return exact as DecisionAnswer;
}

/**
 * Any judge as a model for the AI SDK's `experimental_decide`. Every choice and score is asked in both orders, and
 * `providerMetadata.evenhand` says whether they agreed.
 */
export function decisionModel(judge: Judge): DecisionModel {
  const opened = judgeWith({ judge });
  return {
    specificationVersion: "v4",
    provider: "evenhand",
    modelId: opened.model ?? opened.provider,
    supportedQuestionTypes: ["choice", "score", "boolean"],
    async doDecide({ state: parts, questions: asked, abortSignal: signal }): Promise<Decision> {
      const contents = parts.map(contentOf);
      const questions = Object.fromEntries(
        Object.entries(asked).map(([id, question]) => [id, questionOf(question)]),
      );
      const state = contents.length === 1 ? (contents[0] as Content) : contents;
      const { answers, usage, model, requestId } = await opened.ask({ state, questions, signal });
      const named = Object.entries(answers);
      const unsettled = named.filter(([, { agrees }]) => agrees === false);
      const checks = named.map(([id, answer]) => [
        id,
        { agrees: answer.agrees, confidence: answer.type === "bool" ? undefined : answer.confidence },
      ]);
      return {
        answers: Object.fromEntries(
          named.map(([id, answer]) => [id, decisionOf(answer, questions[id] as Question)]),
        ),
        warnings: unsettled.map(([id]) => ({
          type: "other",
          message: `The answer to "${id}" changed with the order of its options. Do not act on it.`,
        })),
        usage,
        response: { id: requestId, modelId: model },
        providerMetadata: {
          evenhand: { agrees: unsettled.length === 0, answers: Object.fromEntries(checks) },
        },
      };
    },
  };
}
