import type { Blame } from "../../http/jev-error.ts";
import type { Answer, BoxAnswer, ChoiceAnswer, ScoreAnswer } from "../answers.ts";
import {
  type BoxQuestion,
  type ChoiceQuestion,
  labelsOf,
  type Question,
  type ScoreQuestion,
} from "../questions.ts";
import type { Settings } from "../settings.ts";
import { choiceConfidence, isOnOtherScale, scoreConfidence } from "./confidence.ts";
import { findContradiction, highestConfidence } from "./consistency.ts";
import { fieldsOf, isProbability, isRecord } from "./fields.ts";
import { fitsLegend } from "./legend.ts";

/** What is wrong with an answer, in words that quote nothing from the server. */
interface Flaw {
  readonly flaw: string;
  readonly blame?: Blame;
}

type Sent = Record<string, unknown>;
type Checks = Pick<Settings, "provider" | "strict">;

const lacks = (field: string): Flaw => ({ flaw: `has no valid "${field}"` });

function readBox(sent: Sent): BoxAnswer | Flaw {
  const { top, bottom, left, right } = fieldsOf(sent.box);
  const { confidence = null } = sent;
  if (!isProbability(top) || !isProbability(bottom) || !isProbability(left) || !isProbability(right))
    return lacks("box");
  if (confidence !== null && !isProbability(confidence)) return lacks("confidence");
  if (top > bottom || left > right) return { flaw: "has a box whose edges are crossed" };
  return { type: "box", box: { top, bottom, left, right }, confidence };
}

function readDistribution(
  sent: Sent,
  question: ChoiceQuestion | ScoreQuestion,
  { provider, strict }: Checks,
): ChoiceAnswer | ScoreAnswer | Flaw {
  const { choice, score, confidence: claimed } = sent;
  if (!isProbability(claimed)) return lacks("confidence");
  if (!isRecord(sent.probabilities) || !Object.values(sent.probabilities).every(isProbability))
    return lacks("probabilities");
  const probabilities = sent.probabilities as Record<string, number>;
  const labels = labelsOf(question);
  if (
    Object.keys(probabilities).length !== labels.length ||
    !labels.every((label) => Object.hasOwn(probabilities, label))
  )
    return { flaw: "has probabilities for other options than were offered" };
  const row = labels.map((label) => probabilities[label] as number);

  let answer: ChoiceAnswer | ScoreAnswer;
  if (question.type === "choice") {
    if (typeof choice !== "string" || !labels.includes(choice))
      return { flaw: "chose a label that was not offered" };
    answer = {
      type: "choice",
      choice,
      confidence: choiceConfidence(row, labels.indexOf(choice)),
      probabilities,
    };
  } else {
    if (typeof score !== "number" || !(score >= 0)) return lacks("score");
    if (score > labels.length - 1) return { flaw: "has a score above the highest level" };
    if (strict && !fitsLegend(sent.legend, question))
      return { flaw: "has a legend that is not the levels that were sent", blame: "request" };
    answer = { type: "score", score, confidence: scoreConfidence(row), probabilities };
  }
  const asSent = isOnOtherScale(claimed, row, provider) ? answer : { ...answer, confidence: claimed };
  if (!strict) return asSent;
  const flaw = findContradiction(asSent, row);
  if (flaw) return { flaw, blame: "request" };
  return claimed > answer.confidence && claimed > highestConfidence(answer.type, row) ? answer : asSent;
}

/** The answer, or its flaw. No number is ever defaulted. */
export function readAnswer(
  raw: unknown,
  question: Question | BoxQuestion,
  checks: Checks,
  labelMass?: number,
): Answer | BoxAnswer | Flaw {
  if (raw == null) return { flaw: "is missing" };
  const sent = fieldsOf(raw);
  if (sent.type !== (question.type === "bool" ? "noul" : question.type))
    return { flaw: `is not a ${question.type}` };
  if (question.type === "box") return readBox(sent);
  const mass = labelMass !== undefined && { labelMass };
  if (question.type === "bool")
    return isProbability(sent.noul) ? { type: "bool", probability: sent.noul, ...mass } : lacks("noul");
  const answer = readDistribution(sent, question, checks);
  if ("flaw" in answer || !mass) return answer;
  // The probabilities total 1 even if the model was about to say something else, so a confidence made of them is too high.
  const weight = checks.provider.confidenceScale === "other" ? mass.labelMass : 1;
  return { ...answer, ...mass, confidence: answer.confidence * weight };
}
