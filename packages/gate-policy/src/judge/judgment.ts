// The judge tool: its parameters, the question that they make, and what the answer comes to.
import { bool, bothOrders, choice, type JudgedAnswer, type JudgeRequest, score } from "@evenhand/jev-client";
import { maskCredentials } from "@evenhand/jev-client/secrets";
import * as z from "zod/mini";
import type { GateConfig } from "../config/config.ts";
import { CHECKPOINTS, KINDS, MAX_LABEL_LENGTH, YES_NO } from "../model/words.ts";
import type { JudgmentReceipt } from "../receipts/receipts.ts";
import { agreedOn, MAX_STATE_LENGTH } from "./preflight.ts";
import { actionOnFailure, type Reply } from "./reply.ts";

const MAX_QUESTION_LENGTH = 2000;
const MOST_LABELS = { choice: 20, score: 10 };
/** Where a bool says whether to go on. The last is the older name of the third. */
const DECIDING = ["risk", "evidence_sufficiency", "delivery_readiness", "delivery_preflight"];

/**
 * The JSON Schema that the model is shown. It asks for more than `parseJudgment` demands, which drops a blank or repeated
 * label. Deriving it from the parser would add 27 kB to what a host parses at every start.
 */
export function judgeParameters(): Record<string, unknown> {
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
    maxItems: 20,
    items,
    description,
  });
  return {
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
}

// Models write null for what they mean to leave out. A long state is refused, not cut: the judge must see all of it.
const parametersSchema = () =>
  z.object({
    checkpoint: z.enum(CHECKPOINTS),
    kind: z.enum(KINDS),
    state: z.string().check(z.maxLength(MAX_STATE_LENGTH), z.regex(/\S/)),
    question: z.string().check(z.maxLength(MAX_QUESTION_LENGTH), z.regex(/\S/)),
    labels: z.nullish(z.array(z.string().check(z.maxLength(MAX_LABEL_LENGTH)))),
    descriptions: z.nullish(z.array(z.string())),
    proceedIf: z.nullish(z.enum(YES_NO)),
  });

export interface Judgment extends z.infer<ReturnType<typeof parametersSchema>> {
  /** Distinct, in order, with credentials masked: labels go into receipts. */
  readonly options: readonly { readonly label: string; readonly description: string | null }[];
}

const masked = (value: string): string => maskCredentials(value.trim()).text;

function explainIssue(issue: z.core.$ZodIssue | undefined): string {
  const name = `"${String(issue?.path[0] ?? "checkpoint")}"`;
  if (issue?.code === "too_big") return `${name} is longer than ${issue.maximum} characters.`;
  if (issue?.code === "invalid_value") return `${name} must be one of ${issue.values.join(", ")}.`;
  return `${name} is missing, blank or not valid.`;
}

/** The judgment, or what is wrong with the parameters. */
export function parseJudgment(input: unknown): Judgment | string {
  const { data, error } = parametersSchema().safeParse(input);
  if (!data) return explainIssue(error.issues[0]);
  const { kind, labels, descriptions } = data;
  if (kind === "bool") return { ...data, options: [] };
  const names = (labels ?? []).map((label) => masked(label).slice(0, MAX_LABEL_LENGTH).toWellFormed());
  const options = names.flatMap((label, index) =>
    label && names.indexOf(label) === index
      ? { label, description: masked(descriptions?.[index] ?? "") || null }
      : [],
  );
  if (options.length < 2 || options.length > MOST_LABELS[kind])
    return `A ${kind} needs 2 to ${MOST_LABELS[kind]} distinct labels.`;
  return names.includes("__proto__") ? 'A label cannot be "__proto__".' : { ...data, options };
}

export function judgmentRequest(
  { kind, state, question, options }: Judgment,
  config: GateConfig,
): JudgeRequest {
  const [instructions, levels] = [masked(question), options.map(({ label }) => label)];
  const pick = choice(instructions, options);
  const byKind = {
    bool: bool(instructions),
    score: score(instructions, levels),
    choice: config.bothOrders ? bothOrders(pick) : pick,
  };
  return { state: masked(state), questions: { decision: byKind[kind] } };
}

type Weighed = Pick<JudgmentReceipt, "action" | "answer" | "picks" | "proceedIf">;

function recordOf(answer: JudgedAnswer, { isGeneral, hasProbabilities }: Reply["judge"]): Weighed["answer"] {
  const [{ type }, agreed] = [answer, agreedOn(answer)];
  if (isGeneral && agreed === undefined) return undefined;
  if (answer.type === "bool") return { type, value: hasProbabilities ? answer.probability : String(agreed) };
  const value = answer.type === "choice" ? answer.choice : isGeneral ? Number(agreed) : answer.score;
  if (!hasProbabilities) return { type, value };
  const { confidence, probabilities } = answer;
  const orders = isGeneral
    ? undefined
    : (answer.orders as { choice: string; confidence: number }[] | undefined);
  return {
    ...{ type, value, confidence, probabilities },
    ...(orders && { orders: orders.map((each) => ({ value: each.choice, confidence: each.confidence })) }),
  };
}

function actionOf(
  answer: JudgedAnswer,
  threshold: number,
  proceedIf: Weighed["proceedIf"],
): Weighed["action"] {
  const { picks } = answer;
  if (picks && agreedOn(answer) === undefined) return picks.includes(null) ? "unanswered" : "orders_disagree";
  if (answer.type !== "bool") return answer.confidence >= threshold ? "judged" : "low_confidence";
  // An even chance says neither, and so does not say to go on.
  const isWanted = proceedIf === "no" ? answer.probability < 0.5 : answer.probability > 0.5;
  return isWanted || !proceedIf ? "judged" : "said_no";
}

/** A judge that replied is up, so whatever it said is no outage, and no fallback applies. */
export function weigh(judgment: Judgment, { judge, result, failure }: Reply, config: GateConfig): Weighed {
  if (failure) return { action: actionOnFailure(failure, config.fallback) };
  const answer = result?.answers.decision as JudgedAnswer;
  const decides = judgment.kind === "bool" && DECIDING.includes(judgment.checkpoint);
  const proceedIf = decides ? (judgment.proceedIf ?? "yes") : undefined;
  return {
    action: actionOf(answer, config.threshold, proceedIf),
    answer: recordOf(answer, judge),
    picks: judge.isGeneral ? answer.picks?.slice() : undefined,
    proceedIf,
  };
}
