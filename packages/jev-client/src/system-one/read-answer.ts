import { JevError } from "../http/jev-error.ts";
import type { Answer, BoxAnswer, ChoiceAnswer, ScoreAnswer } from "./answers.ts";
import { fieldsOf, isProbability } from "./fields.ts";
import { answerOf, choiceConfidence, meanLevel, scoreConfidence, sum } from "./probabilities.ts";
import { type BoxQuestion, labelsOf, type Question, type ScoreQuestion } from "./questions.ts";
import type { Settings } from "./settings.ts";
import { sentLabels, writeContent } from "./write-request.ts";

/** The service rounds each probability to two decimals. */
const ROUNDING = 0.005;
/** Without a cap, two hundred zeros would pass for a distribution. */
const MAX_TOTAL_ERROR = 0.1;
const EPSILON = 1e-9;
const NEAR_TIE = 2 * ROUNDING + EPSILON;

type Sent = Record<string, unknown>;
type Distribution = ChoiceAnswer | ScoreAnswer;

export const invalidAnswer = (id: string, flaw: string, details?: Partial<JevError>): JevError =>
  new JevError("invalid_answer", `The answer to "${id}" ${flaw}.`, { question: id, ...details });

/** How far rounding can move a sum of probabilities that are weighted by their level. */
const levelError = ({ length }: readonly number[]): number =>
  Math.max(0.02, ROUNDING * (1 + (length * (length - 1)) / 2)) + EPSILON;

/** The highest confidence, on TypeSafe's scale, that probabilities which round to these can have. */
function highestConfidence({ type }: Distribution, row: readonly number[], top: number): number {
  if (type === "choice") return choiceConfidence(row) + 4 * ROUNDING;
  return (
    Math.max(...row.map((p, level) => (top - p > NEAR_TIE ? 0 : scoreConfidence(row, level)))) +
    levelError(row)
  );
}

/** Whether the total, and the label or the score, fit the row as well as rounding allows. */
const isConsistent = (answer: Distribution, row: readonly number[], top: number): boolean =>
  Math.abs(sum(row) - 1) <= Math.min(MAX_TOTAL_ERROR, ROUNDING * row.length) + EPSILON &&
  (answer.type === "choice"
    ? top - (answer.probabilities[answer.choice] as number) <= NEAR_TIE
    : Math.abs(meanLevel(row) - answer.score) <= levelError(row));

/** Servers that use entropy send three or more decimals; TypeSafe sends two, which could match by chance. */
function isEntropyConfidence(confidence: number, row: readonly number[]): boolean {
  if (Math.round(confidence * 100) / 100 === confidence) return false;
  const entropy = -sum(row.map((p) => p && p * Math.log(p)));
  return Math.abs(1 - entropy / Math.log(row.length) - confidence) < 0.002;
}

/** Whether two JSON values are equal, in any order of keys. */
function isSame(sent: unknown, echoed: unknown): boolean {
  if (!(sent instanceof Object && echoed instanceof Object)) return sent === echoed;
  const entries = Object.entries(sent);
  return (
    entries.length === Object.keys(echoed).length &&
    entries.every(([key, item]) => isSame(item, (echoed as Sent)[key]))
  );
}

/** A legend with other levels, or in another order, means a score on another scale. */
const fitsLegend = (legend: Sent, { levels }: ScoreQuestion): boolean =>
  Object.keys(legend).length === levels.length &&
  levels.every((level, index) => {
    if (level === legend[index]) return true;
    const sent = JSON.parse(writeContent(level, 1, new Map()));
    // A server may put a structured level into words of its own, which cannot be compared.
    return (typeof sent === "object" && typeof legend[index] === "string") || isSame(sent, legend[index]);
  });

function readBox({ box, confidence = null }: Sent): BoxAnswer | undefined {
  const { top, bottom, left, right } = fieldsOf(box) as unknown as BoxAnswer["box"];
  if ([top, bottom, left, right, confidence ?? 0].every(isProbability) && top <= bottom && left <= right)
    return { type: "box", box: { top, bottom, left, right }, confidence: confidence as number | null };
}

/**
 * Undefined if what was sent is malformed: no number is ever defaulted. Under `strict`, throws if it is well formed
 * and contradicts itself, which says nothing against the next request.
 */
export function readAnswer(
  id: string,
  sent: Sent,
  question: Question | BoxQuestion,
  { provider, strict }: Pick<Settings, "provider" | "strict">,
): Answer | BoxAnswer | undefined {
  const { type } = question;
  if (sent.type !== (type === "bool" ? "noul" : type)) return undefined;
  if (type === "box") return readBox(sent);
  if (type === "bool") return isProbability(sent.noul) ? { type, probability: sent.noul } : undefined;

  const { confidence: claimed, score, legend } = sent;
  const probabilities = fieldsOf(sent.probabilities);
  const own = labelsOf(question);
  const numbered = sentLabels(own, provider);
  const labels = numbered.includes(sent.choice as string) ? numbered : own;
  const row = labels.map((label) => probabilities[label]);
  const chosen = labels.indexOf(sent.choice as string);
  const isOffered =
    type === "choice" ? chosen >= 0 : typeof score === "number" && score >= 0 && score <= row.length - 1;
  if (
    !isOffered ||
    !isProbability(claimed) ||
    !row.every(isProbability) ||
    Object.keys(probabilities).length > row.length
  )
    return undefined;

  const answer = answerOf(question, row, chosen) as Distribution;
  if (type === "score") Object.assign(answer, { score });
  const top = Math.max(...row);
  const scale = provider.confidenceScale;
  const isOtherScale = scale === "other" || (scale === "unknown" && isEntropyConfidence(claimed, row));
  const isTooHigh =
    strict && !isOtherScale && claimed > answer.confidence && claimed > highestConfidence(answer, row, top);
  // Some servers give the highest probability as their confidence. That is another scale, and no contradiction.
  if (strict && (!isConsistent(answer, row, top) || (isTooHigh && claimed > top + NEAR_TIE)))
    throw invalidAnswer(id, "contradicts its own probabilities", { blame: "request" });
  if (strict && type === "score" && legend != null && !fitsLegend(legend as Sent, question))
    throw invalidAnswer(id, "has a legend that is not the levels that were sent", { blame: "request" });
  return isOtherScale || isTooHigh ? answer : Object.assign(answer, { confidence: claimed });
}
