import { JevError } from "../http/jev-error.ts";

/** Text, or anything that JSON can carry as an object or an array. */
export type Content = string | object;

/** One of a choice's labels, with what it means. */
export interface Option<Label extends string = string> {
  readonly label: Label;
  readonly description?: Content | null;
}

/** A question that picks one label. Make it with `choice`. */
export interface ChoiceQuestion<Label extends string = string> {
  readonly type: "choice";
  readonly instructions: Content;
  readonly options: readonly Option<Label>[];
}

/** A choice or a score that is asked as written and in another order. Make it with `bothOrders`. */
export type BothOrders<Q extends ChoiceQuestion | ScoreQuestion> = Q & { readonly bothOrders: true };

/** A question that places the state on a scale. Make it with `score`. */
export interface ScoreQuestion {
  readonly type: "score";
  readonly instructions: Content;
  readonly levels: readonly Content[];
}

/** A yes-or-no question. Make it with `bool`. */
export interface BoolQuestion {
  readonly type: "bool";
  readonly instructions: Content;
  readonly criteria?: { readonly true: Content; readonly false: Content } | undefined;
}

/** A question that locates something in an image. Make it with `box`, and ask it with `locate`. */
export interface BoxQuestion {
  readonly type: "box";
  readonly instructions: Content;
}

/** Questions by id, of which some may be boxes. */
export type BoxQuestions = Readonly<Record<string, Question | BoxQuestion>>;

/** A question of any type that `ask` takes. */
export type Question = ChoiceQuestion | ScoreQuestion | BoolQuestion;
/** Questions by id. The answers come back under the same ids. */
export type Questions = Readonly<Record<string, Question>>;

/** One state, and the questions about it by id. */
export interface Ballot<Qs extends BoxQuestions = BoxQuestions> {
  /** What the questions are about. Batch questions about one subject, never several subjects. */
  readonly state: Content;
  readonly questions: Qs;
}

/**
 * Picks one label. The options are sent in exactly this order.
 * @example choice("What is it?", ["bug", { label: "feature", description: "Something new" }])
 * @example choice("What is it?", { bug: "Something broken", feature: null })
 */
export function choice<const Label extends string>(
  instructions: Content,
  options: readonly (Label | Option<Label>)[],
): ChoiceQuestion<Label>;
/** Picks one label, from descriptions by label. Integer labels are refused, since JavaScript reorders them. */
export function choice<const Label extends string>(
  instructions: Content,
  descriptions: Readonly<Record<Label, Content | null>>,
): ChoiceQuestion<Label>;
export function choice(instructions: Content, given: object): ChoiceQuestion {
  if (Array.isArray(given)) {
    const options = given.map((option) => (typeof option === "string" ? { label: option } : option));
    return { type: "choice", instructions, options };
  }
  const options = Object.entries(given ?? {}).map(([label, description]) => ({ label, description }));
  if (options.some(({ label }) => /^(?:0|[1-9]\d*)$/.test(label))) {
    throw new JevError(
      "invalid_question",
      "JavaScript reorders integer keys, so give these labels as an array.",
    );
  }
  return { type: "choice", instructions, options };
}

/** Asks a choice or a score twice: as written, and with every option in another place. The answer says whether they agree. */
export function bothOrders<Q extends ChoiceQuestion | ScoreQuestion>(question: Q): BothOrders<Q> {
  if (question?.type === "choice" || question?.type === "score") return { ...question, bothOrders: true };
  throw new JevError(
    "invalid_question",
    'Only a choice or a score has an order. For a bool, use bothOrders(choice(text, ["yes", "no"])).',
  );
}

/** Places the state on 2 to 10 levels, lowest first. */
export function score(instructions: Content, levels: readonly Content[]): ScoreQuestion {
  return { type: "score", instructions, levels };
}

/** The probability of yes. On the wire this is a `noul`. */
export function bool(instructions: Content, criteria?: BoolQuestion["criteria"]): BoolQuestion {
  return { type: "bool", instructions, criteria };
}

/** Finds what the instructions describe in one of the request's images. It needs Jev 1.14. */
export function box(instructions: Content): BoxQuestion {
  return { type: "box", instructions };
}

/** A question's outcomes as options. A score's labels are its levels, from "0", and a bool's are "yes" and "no". */
export function optionsOf(question: Question): readonly Option[] {
  if (question.type === "choice") return question.options;
  if (question.type === "score")
    return question.levels.map((description, level) => ({ label: String(level), description }));
  return [
    { label: "yes", description: question.criteria?.true },
    { label: "no", description: question.criteria?.false },
  ];
}

export const labelsOf = (question: Question): string[] => optionsOf(question).map(({ label }) => label);
