import type { Classification, Classifier } from "../reading/reader.ts";
import { FEATURES, mapFeatures } from "../route.ts";
import { BUCKETS, hashedTerms } from "./hashed-terms.ts";

const YES_FROM = 0.5;
const NO_BELOW = 0.35;
/** A head is one weight for each bucket, then its bias. */
export const HEAD_SIZE: number = BUCKETS + 1;

function score(head: Float32Array, terms: Map<number, string>): Classification {
  const byWord = new Map<string, number>();
  let logit = head[BUCKETS] ?? 0;
  for (const [bucket, word] of terms) {
    const weight = (head[bucket] ?? 0) / Math.sqrt(terms.size);
    logit += weight;
    byWord.set(word, (byWord.get(word) ?? 0) + weight);
  }
  const strength = 1 / (1 + Math.exp(-logit));
  if (strength < NO_BELOW) return { answer: "no", strength, words: [] };
  const ranked = [...byWord].filter(([word]) => !/\d/.test(word)).sort((a, b) => b[1] - a[1]);
  return {
    answer: strength >= YES_FROM ? "yes" : "undecided",
    strength,
    words: ranked.slice(0, 3).map(([word]) => word),
  };
}

/** `weights` is the content of this package's `weights/builtin.bin`. */
export function createBuiltinReader(weights: Uint8Array): Classifier {
  if (weights.length !== FEATURES.length * HEAD_SIZE * 4)
    throw new Error("These are not the built-in reader's weights.");
  const all = new Float32Array(new Uint8Array(weights).buffer);
  const heads = mapFeatures((_, index) => all.subarray(index * HEAD_SIZE, (index + 1) * HEAD_SIZE));
  return {
    kind: "classifier",
    provider: "builtin",
    classify(message) {
      const terms = hashedTerms(message);
      return mapFeatures((feature) => score(heads[feature], terms));
    },
  };
}
