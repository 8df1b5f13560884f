import { JevError } from "../http/jev-error.ts";
import type { Judge, JudgedAnswer } from "../judges/judge.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { fieldsOf, mapValues } from "../system-one/fields.ts";
import { image } from "../system-one/images.ts";
import { answerOf, likeliest, rowOf, sum } from "../system-one/probabilities.ts";
import {
  bool,
  bothOrders,
  type Content,
  choice,
  labelsOf,
  type Question,
  score,
} from "../system-one/questions.ts";
import type { Decision, DecisionAnswer, DecisionModel, DecisionQuestion, StatePart } from "./contract.ts";

function contentOf(part: StatePart): Content {
  if (part.type === "text") return part.text;
  if (part.type === "file") return image(fieldsOf(part.data).data as Uint8Array);
  return typeof part.value === "string" || part.value instanceof Object ? part.value : { value: part.value };
}

/** The SDK lets the criteria speak for themselves, and a judge needs words for each part. */
function questionOf(asked: DecisionQuestion): Question {
  const instructions = asked.instructions ?? "Which of these describes the state?";
  if (asked.type === "choice") {
    const options = Object.entries(asked.criteria).map(([label, description]) => ({ label, description }));
    return bothOrders(choice(instructions, options));
  }
  if (asked.type === "score") {
    const levels = asked.criteria.map((level, index) => level ?? `Level ${index}`);
    return bothOrders(score(instructions, levels));
  }
  if (asked.type !== "boolean")
    throw new JevError("invalid_question", "A judge answers choices, scores and booleans.");
  if (!asked.criteria) return bool(instructions);
  return bool(instructions, {
    true: asked.criteria.true ?? "Otherwise.",
    false: asked.criteria.false ?? "Otherwise.",
  });
}

/** The SDK wants probabilities that total 1, and a choice that is the likeliest of them even if neither order picked it. */
function decisionOf(answer: JudgedAnswer, question: Question): DecisionAnswer {
  if (answer.type === "bool") return { type: "boolean", probability: answer.probability };
  const labels = labelsOf(question);
  const row = rowOf(answer, labels).map((p, _, all) => p / sum(all));
  const picked = answer.type === "choice" ? labels.indexOf(answer.choice) : -1;
  const chosen = row[picked] === Math.max(...row) ? picked : likeliest(row);
  const { confidence: _, ...exact } = answerOf(question, row, chosen) as typeof answer;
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
      const questions = mapValues(asked, questionOf);
      const state = contents.length === 1 ? (contents[0] as Content) : contents;
      const { answers, usage, model, requestId } = await opened.ask({ state, questions, signal });
      const unsettled = Object.keys(answers).filter((id) => answers[id]?.agrees === false);
      const checks = mapValues(answers, (answer) => ({
        agrees: answer.agrees,
        confidence: answer.type === "bool" ? undefined : answer.confidence,
      }));
      return {
        answers: mapValues(answers, (answer, id) => decisionOf(answer, questions[id] as Question)),
        warnings: unsettled.map((id) => ({
          type: "other",
          message: `The answer to "${id}" changed with the order of its options. Do not act on it.`,
        })),
        usage,
        response: { id: requestId, modelId: model },
        providerMetadata: { evenhand: { agrees: unsettled.length === 0, answers: checks } },
      };
    },
  };
}
