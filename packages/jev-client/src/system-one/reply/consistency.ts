import type { ChoiceAnswer, ScoreAnswer } from "../answers.ts";
import { choiceConfidence, likeliest, meanLevel, scoreConfidence, sum } from "./confidence.ts";

/** The service rounds each probability to two decimals. */
const ROUNDING = 0.005;
/** Without a cap, two hundred zeros would pass for a distribution. */
const MAX_TOTAL_ERROR = 0.1;
const EPSILON = 1e-9;
const NEAR_TIE = 2 * ROUNDING + EPSILON;

/** How far rounding can move a sum of probabilities that are weighted by their level. */
const levelError = ({ length }: readonly number[]): number =>
  Math.max(0.02, ROUNDING * (1 + (length * (length - 1)) / 2)) + EPSILON;

/** The highest confidence, on TypeSafe's scale, that probabilities which round to these can have. */
export function highestConfidence(type: "choice" | "score", row: readonly number[]): number {
  if (type === "choice") return choiceConfidence(row, likeliest(row)) + 4 * ROUNDING;
  const top = Math.max(...row);
  return (
    Math.max(...row.map((p, level) => (top - p > NEAR_TIE ? 0 : scoreConfidence(row, level)))) +
    levelError(row)
  );
}

/** How an answer contradicts its probabilities, given in `row`, by more than rounding explains; if it does. */
export function findContradiction(
  answer: ChoiceAnswer | ScoreAnswer,
  row: readonly number[],
): string | undefined {
  const top = Math.max(...row);
  if (Math.abs(sum(row) - 1) > Math.min(MAX_TOTAL_ERROR, ROUNDING * row.length) + EPSILON)
    return "has probabilities that do not total 1";
  if (answer.type === "choice" && top - (answer.probabilities[answer.choice] ?? 0) > NEAR_TIE)
    return "chose a label that is not the likeliest";
  if (answer.type === "score" && Math.abs(meanLevel(row) - answer.score) > levelError(row))
    return "has a score that is not its mean level";
  // Some servers give the highest probability as their confidence. That is another scale, and no contradiction.
  return answer.confidence > top + NEAR_TIE && answer.confidence > highestConfidence(answer.type, row)
    ? "has more confidence than its probabilities allow"
    : undefined;
}
