import { hash } from "../../hash.ts";
import { mapFeatures } from "../../model/route.ts";
import type { SplitPrompt } from "../../model/split-prompt.ts";
import type { Classification, Classifier, Subject } from "../../reading/reader.ts";
import { answerAbout } from "./answers.ts";
import { complaintCuesOf } from "./complaint-cues.ts";
import { type Output, runNetwork } from "./network.ts";
import { shapeOf, type Token, tokenise } from "./tokens.ts";
import { readWeights, rowOfHash, SUBJECTS, type Weights } from "./weights.ts";

const WORDS_SHOWN = 3;

/** Only words of the vocabulary can be named, so a key or a token in the prompt is not shown. */
function weightiestWords(tokens: readonly Token[], { shares }: Output): string[] {
  const ranked = tokens
    .map(({ word }, index) => ({ word, share: shares[index] ?? 0 }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
  return [...new Set(ranked.map(({ word }) => word))].slice(0, WORDS_SHOWN);
}

function votesOn(
  message: SplitPrompt,
  { cueHashes, cueVotes, cueScale: [step = 0, bias = 0] }: Weights,
): number {
  let votes = 0;
  for (const { hash, weight } of complaintCuesOf(message)) {
    const row = rowOfHash(cueHashes, hash);
    if (row >= 0) votes += weight * (cueVotes[row] as number);
  }
  return bias + step * votes;
}

type Classify = (subject: Subject) => Classification;

function read(message: SplitPrompt, weights: Weights): Classify {
  const tokens = tokenise(message, (word) => rowOfHash(weights.wordHashes, hash(word)));
  const outputs = runNetwork(weights, tokens, shapeOf(message));
  return (subject) => {
    const output = outputs[SUBJECTS.indexOf(subject)] as Output;
    // The network knows what words mean. A complaint lies more in their order, which the cues know.
    const logit = subject === "complaint" ? (output.logit + 2 * votesOn(message, weights)) / 3 : output.logit;
    const strength = 1 / (1 + Math.exp(-logit));
    const answer = answerAbout(subject, strength);
    return { answer, strength, words: answer === "no" ? [] : weightiestWords(tokens, output) };
  };
}

/** `bytes` is the content of this package's `weights/builtin.bin`. */
export function createBuiltinReader(bytes: Uint8Array): Required<Classifier> {
  const weights = readWeights(bytes);
  // A task that follows a change is asked about twice, and one pass answers both.
  const readings = new WeakMap<SplitPrompt, Classify>();
  const classifierOf = (message: SplitPrompt): Classify => {
    const classify = readings.get(message) ?? read(message, weights);
    readings.set(message, classify);
    return classify;
  };
  return {
    kind: "classifier",
    provider: "builtin",
    classify: (message) => mapFeatures(classifierOf(message)),
    complaint: (message) => classifierOf(message)("complaint"),
  };
}
