import { JevError } from "../http/jev-error.ts";
import { isProbability } from "../system-one/fields.ts";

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
/** Where walks begin, in multiples of the fewest rows that can prove anything. */
const STARTS = [1, 4, 16];
/** Finer cuts would gain little coverage, and each is a chance to end the walk. */
const MOST_CUTS = 50;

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
 * Cuts are tried from strict to loose, each with an exact binomial test, and the first failure ends the walk, so that
 * all its tests carry the risk of one. One unlucky row can end a walk at its first, small cut. So a large sample
 * divides the risk among walks that begin further in, and a walk that reaches the next one hands its share on.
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
  const fewestAt = (risk: number): number => Math.ceil(Math.log(risk) / Math.log(precision));
  const factors = STARTS.filter((factor) => factor === 1 || 2 * factor * fewestAt(RISK) <= rows.length);
  const share = RISK / factors.length;
  const starts = factors.map((factor) => factor * fewestAt(share));
  let picked: Threshold | undefined;
  let [errors, risk, nextCut] = [0, 0, 0];
  for (const [index, { confidence, correct }] of rows.entries()) {
    const count = index + 1;
    if (!correct) errors += 1;
    // A threshold cannot part rows of equal confidence.
    if (rows[count]?.confidence === confidence) continue;
    for (; count >= (starts[0] ?? Number.POSITIVE_INFINITY); starts.shift()) risk += share;
    if (risk === 0 || count < Math.min(nextCut, rows.length)) continue;
    nextCut = count + rows.length / MOST_CUTS;
    if (chanceOfSoFew(errors, count, precision) > risk) risk = 0;
    else picked = { threshold: confidence, coverage: count / rows.length };
  }
  return picked;
}
