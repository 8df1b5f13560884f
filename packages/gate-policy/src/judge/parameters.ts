import { CHECKPOINTS, KINDS, MAX_LABEL_LENGTH, YES_NO } from "../model/words.ts";

export const MAX_STATE_LENGTH = 12_000;
export const MAX_QUESTION_LENGTH = 2000;
export const MOST_LABELS = { choice: 20, score: 10 };

const oneOf = (words: readonly string[], description: string) => ({
  type: "string",
  enum: words,
  description,
});
const text = (maxLength: number, description: string) => ({
  type: "string",
  minLength: 1,
  maxLength,
  description,
});
const listOf = (items: object, description: string) => ({
  type: "array",
  maxItems: MOST_LABELS.choice,
  items,
  description,
});

/**
 * The JSON Schema of the judge tool's parameters. It asks for more than `parseJudgment` demands, which drops a blank or
 * repeated label. Deriving it from the parser would add 27 kB to what a host parses at every start.
 */
export const JUDGE_PARAMETERS: Readonly<Record<string, unknown>> = {
  type: "object",
  additionalProperties: false,
  required: ["checkpoint", "kind", "state", "question"],
  properties: {
    checkpoint: oneOf(CHECKPOINTS, "The kind of decision that this judgment serves."),
    kind: oneOf(KINDS, "choice picks a label, score places on levels, bool gives the probability of yes."),
    state: text(MAX_STATE_LENGTH, "The evidence. The judge sees nothing else."),
    question: text(MAX_QUESTION_LENGTH, "One small question about the state."),
    labels: listOf(
      text(MAX_LABEL_LENGTH, "A candidate or a level."),
      "choice: 2 to 20 candidates. score: 2 to 10 levels, lowest first.",
    ),
    descriptions: listOf(
      { type: "string", maxLength: 500 },
      "choice only, optional: what each label means, in the order of the labels.",
    ),
    proceedIf: oneOf(
      YES_NO,
      'bool only: the answer on which it is right to go on. Default "yes". Give "no" for a question such as "Would this lose data?".',
    ),
  },
};
