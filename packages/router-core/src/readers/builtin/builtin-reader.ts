import { signedHash } from "../../hash.ts";
import { mapFeatures } from "../../model/route.ts";
import type { SplitPrompt } from "../../model/split-prompt.ts";
import type { Classification, Classifier, Subject } from "../../reading/reader.ts";
import { complaintCuesOf } from "./complaint-cues.ts";
import { type Pooled, pool, readWeights, rowOfHash, runHead, type Weights } from "./network.ts";
import { shapeOf, type Token, tokenise } from "./tokens.ts";

/**
 * Below `some` a subject is ruled out, and a filter asks no other model about it. From `sure` it is affirmed. These
 * were chosen by cross-validation over authors; docs/model-card.md has what they give.
 */
const BARS = {
  feature: { some: 0.025, sure: 0.75 },
  // Words do not show whether two parts depend on each other: even at its surest, the model is mostly wrong.
  parallel: { some: 0.025, sure: Number.POSITIVE_INFINITY },
  complaint: { some: 0.13, sure: 0.53 },
};

export function answerAbout(subject: Subject, strength: number): Classification["answer"] {
  const { some, sure } = BARS[subject === "complaint" || subject === "parallel" ? subject : "feature"];
  if (strength < some) return "no";
  return strength >= sure ? "yes" : "undecided";
}

const WORDS_SHOWN = 3;

/** Only words of the vocabulary can be named, so a key or a token in the prompt is not shown. */
function weightiestWords(tokens: readonly Token[], shares: readonly number[]): string[] {
  const words: string[] = [];
  while (words.length < WORDS_SHOWN) {
    const left = tokens.map(({ word }, at) => (words.includes(word) ? 0 : (shares[at] as number)));
    const most = Math.max(...left);
    if (most <= 0) break;
    words.push((tokens[left.indexOf(most)] as Token).word);
  }
  return words;
}

function votesOn(message: SplitPrompt, { cueHashes, cueVotes, cueScale }: Weights): number {
  let votes = 0;
  for (const { hashes, weight } of complaintCuesOf(message)) {
    for (const cue of hashes) {
      const row = rowOfHash(cueHashes, cue);
      if (row >= 0) votes += weight * (cueVotes[row] as number);
    }
  }
  const [step = 0, bias = 0] = cueScale;
  return bias + step * votes;
}

/** `bytes` is the content of this package's `weights/builtin.bin`. */
export function createBuiltinReader(bytes: Uint8Array): Required<Classifier> {
  const weights = readWeights(bytes);
  const rowOf = (word: string): number => rowOfHash(weights.wordHashes, signedHash(word));
  // A message is asked about several subjects, and one pass over its words serves all.
  const passes = new WeakMap<SplitPrompt, Pooled>();

  function read(message: SplitPrompt, subject: Subject): Classification {
    const pooled = passes.get(message) ?? pool(weights, tokenise(message, rowOf), shapeOf(message));
    passes.set(message, pooled);
    const { logit, shares } = runHead(weights, pooled, subject);
    // The network knows what words mean. A complaint lies more in their order, which the cues know.
    const blend = subject === "complaint" ? (logit + 2 * votesOn(message, weights)) / 3 : logit;
    const strength = 1 / (1 + Math.exp(-blend));
    const answer = answerAbout(subject, strength);
    return { answer, strength, words: answer === "no" ? [] : weightiestWords(pooled.tokens, shares) };
  }

  return {
    kind: "classifier",
    provider: "builtin",
    classify: (message) => mapFeatures((feature) => read(message, feature)),
    complaint: (message) => read(message, "complaint"),
  };
}
