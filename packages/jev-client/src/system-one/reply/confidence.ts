import type { Provider } from "../providers.ts";

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const clamp = (value: number): number => Math.min(1, Math.max(0, value));

/** The index of the highest probability; of equals, the first. */
export const likeliest = (probabilities: readonly number[]): number =>
  probabilities.indexOf(Math.max(...probabilities));

export const meanLevel = (probabilities: readonly number[]): number =>
  sum(probabilities.map((p, level) => p * level));

/** TypeSafe's formula: how far the chosen label's probability is above an even spread. */
export function choiceConfidence(probabilities: readonly number[], chosen: number): number {
  const even = 1 / probabilities.length;
  return even === 1 ? 1 : clamp(((probabilities[chosen] ?? 0) - even) / (1 - even));
}

/** TypeSafe's formula: the spread around the likeliest level, against that of an even distribution. */
export function scoreConfidence(probabilities: readonly number[], mode = likeliest(probabilities)): number {
  const middle = (probabilities.length - 1) / 2;
  const evenSpread = sum(probabilities.map((_, level) => Math.abs(level - middle))) / probabilities.length;
  const spread = sum(probabilities.map((p, level) => p * Math.abs(level - mode)));
  // Probability that is on no level counts against the answer, or a row of zeros would have no spread.
  return evenSpread === 0 ? 1 : clamp(Math.min(1, sum(probabilities)) - spread / evenSpread);
}

/** Servers that use entropy send three or more decimals; TypeSafe sends two, which could match by chance. */
function isEntropyConfidence(confidence: number, probabilities: readonly number[]): boolean {
  if (Math.round(confidence * 100) / 100 === confidence) return false;
  const entropy = -sum(probabilities.map((p) => (p > 0 ? p * Math.log(p) : 0)));
  return Math.abs(1 - entropy / Math.log(probabilities.length) - confidence) < 0.002;
}

/** Whether the server's confidence is on another scale than TypeSafe's, and must be recomputed. */
export function isOnOtherScale(
  sent: number,
  probabilities: readonly number[],
  { confidenceScale }: Provider,
): boolean {
  return (
    confidenceScale === "other" || (confidenceScale === "unknown" && isEntropyConfidence(sent, probabilities))
  );
}
