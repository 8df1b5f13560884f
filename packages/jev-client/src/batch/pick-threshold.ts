import { JevError } from "../http/jev-error.ts";
import { isProbability } from "../system-one/reply/fields.ts";

/** An answer whose truth is known. */
export interface LabelledAnswer {
  readonly confidence: number;
  readonly correct: boolean;
}

/** Accept an answer whose confidence is at least `threshold`. `coverage` is the share of the given rows that have it. */
export interface Threshold {
  readonly threshold: number;
  readonly coverage: number;
}

/** The chance that a threshold is given although its precision is too low. */
const RISK = 0.05;
const FIRST_CUT_FACTOR = 5;
const FIRST_CUT_SHARE = 0.1;
/** Each test takes time in proportion to the errors. */
const MOST_CUTS = 1000;

/** The chance of at most `errors` in `count` rows that are each right with `precision`. In logarithms, or it would underflow. */
function chanceOfSoFew(errors: number, count: number, precision: number): number {
  const logOdds = Math.log((1 - precision) / precision);
  let logTerm = count * Math.log(precision);
  let chance = Math.exp(logTerm);
  for (let wrong = 1; wrong <= errors; wrong++) {
    logTerm += Math.log((count - wrong + 1) / wrong) + logOdds;
    chance += Math.exp(logTerm);
  }
  return chance;
}

/**
 * The lowest confidence at which `precision` holds on new rows like these, with 95% confidence; undefined if the rows
 * cannot support any. The rows must be a random sample that nothing was tuned on.
 *
 * Cuts are tried from strict to loose, each with an exact binomial test, and the first failure ends the walk. So all
 * the tests together carry the risk of one. Where the cuts lie depends on the confidences alone.
 */
export function pickThreshold(
  answers: Iterable<LabelledAnswer>,
  options: { readonly precision: number },
): Threshold | undefined {
  const precision = options?.precision;
  if (!isProbability(precision) || precision === 0)
    throw new JevError("invalid_config", "precision must be above 0 and at most 1, such as 0.95.");
  const rows = Array.from(answers);
  const bad = rows.findIndex((row) => !isProbability(row?.confidence) || typeof row.correct !== "boolean");
  if (bad >= 0)
    throw new JevError(
      "invalid_config",
      `Row ${bad + 1} needs a confidence from 0 to 1, and correct as true or false.`,
    );
  if (precision === 1) return undefined;
  rows.sort((one, other) => other.confidence - one.confidence);

  // With fewer rows than this, even no error at all would prove nothing.
  const fewest = Math.ceil(Math.log(RISK) / Math.log(precision));
  // A first cut that small fails on one unlucky row, so a large sample starts further in.
  let nextCut = Math.max(fewest, Math.min(FIRST_CUT_FACTOR * fewest, rows.length * FIRST_CUT_SHARE));
  let picked: Threshold | undefined;
  let errors = 0;
  for (const [index, { confidence, correct }] of rows.entries()) {
    const count = index + 1;
    if (!correct) errors += 1;
    // A threshold cannot part rows of equal confidence.
    if (rows[count]?.confidence === confidence || (count < nextCut && count < rows.length)) continue;
    if (chanceOfSoFew(errors, count, precision) > RISK) break;
    picked = { threshold: confidence, coverage: count / rows.length };
    nextCut = count + rows.length / MOST_CUTS;
  }
  return picked;
}
