import type { Usage } from "../http/jev-error.ts";
import type {
  BoxQuestion,
  BoxQuestions,
  ChoiceQuestion,
  Question,
  Questions,
  ScoreQuestion,
} from "./questions.ts";

interface Weighed {
  /** How much of the model's probability was on the offered answers at all, where the server says so. */
  readonly labelMass?: number;
}

/** The label that was picked, and how likely each one is. */
export interface ChoiceAnswer<Label extends string = string> extends Weighed {
  readonly type: "choice";
  readonly choice: Label;
  /** How concentrated the probabilities are, from 0 to 1 on TypeSafe's scale. Not the chance of being right. */
  readonly confidence: number;
  readonly probabilities: Readonly<Record<Label, number>>;
}

/**
 * What an answer gains by being asked in two orders. Its probabilities are then their mean, and its confidence the
 * lower of the two, or 0 if they disagree.
 */
export interface Orders<A extends Answer = Answer> {
  /** If false, the answer followed the options' places or was unclear, and should not be acted on. */
  readonly agrees: boolean;
  /** Each order's label, or null where it named no clear option. A score's are its levels, from "0". */
  readonly picks: readonly [written: string | null, reordered: string | null];
  readonly orders: readonly [written: A, reordered: A];
}

/** The answer to `bothOrders(choice(…))`. */
export type BothOrdersAnswer<Label extends string = string> = ChoiceAnswer<Label> &
  Orders<ChoiceAnswer<Label>>;

/** Where the state lies among a score's levels. */
export interface ScoreAnswer extends Weighed {
  readonly type: "score";
  /** The mean level, from 0 to one less than the number of levels. */
  readonly score: number;
  readonly confidence: number;
  /** By level: "0", "1" and so on. */
  readonly probabilities: Readonly<Record<string, number>>;
}

/** How likely a yes is. */
export interface BoolAnswer extends Weighed {
  readonly type: "bool";
  /** Of yes. */
  readonly probability: number;
}

/** A rectangle's edges, as fractions of the image's height and width from its top left corner. */
export interface Box {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/** Where something is in an image. There is always a box, even if the thing is absent. */
export interface BoxAnswer {
  readonly type: "box";
  readonly box: Box;
  /** Null if the server gave none. */
  readonly confidence: number | null;
}

/** An answer of any type that `ask` gives. */
export type Answer = ChoiceAnswer | ScoreAnswer | BoolAnswer;

export type PlainAnswerTo<Q extends Question> =
  Q extends ChoiceQuestion<infer Label>
    ? ChoiceAnswer<Label>
    : Q extends ScoreQuestion
      ? ScoreAnswer
      : BoolAnswer;

/** The type of the answer to a question, with its labels. */
export type AnswerTo<Q extends Question> = Q extends { readonly bothOrders: true }
  ? PlainAnswerTo<Q> & Orders<PlainAnswerTo<Q>>
  : PlainAnswerTo<Q>;

/** What any reply tells besides its answers. */
export interface Receipt {
  /** The version that answered, which may differ from the name that was asked for. */
  readonly model: string | undefined;
  readonly usage: Usage | undefined;
  readonly requestId: string | undefined;
}

/** A valid answer to every question, under the question's id. */
export interface AskResult<Qs extends Questions = Questions> extends Receipt {
  readonly answers: { readonly [Id in keyof Qs]: AnswerTo<Qs[Id]> };
}

/** The result of `locate`: as that of `ask`, with boxes. */
export interface LocateResult<Qs extends BoxQuestions = BoxQuestions> extends Receipt {
  readonly answers: {
    readonly [Id in keyof Qs]:
      | (BoxQuestion extends Qs[Id] ? BoxAnswer : never)
      | AnswerTo<Extract<Qs[Id], Question>>;
  };
}

/** One entry in a server's list of models. */
export interface Model {
  readonly name: string;
  readonly description: string | undefined;
  readonly releaseDate: string | undefined;
}
