// The judge tool: its parameters, the question that they make, and what the answer comes to.
import {
  bool,
  bothOrders,
  type ChoiceAnswer,
  choice,
  type JudgedAnswer,
  type JudgeRequest,
  score,
} from "@evenhand/jev-client";
import { maskCredentials } from "@evenhand/jev-client/secrets";
import type { GateConfig } from "../config/config.ts";
import { asFields } from "../model/tool-call.ts";
import { CHECKPOINTS, KINDS, MAX_LABEL_LENGTH, YES_NO } from "../model/words.ts";
import type { JudgmentReceipt } from "../receipts/receipts.ts";
import { agreedOn, MAX_STATE_LENGTH } from "./preflight.ts";
import { actionOnFailure, type Reply } from "./reply.ts";

const MAX_QUESTION_LENGTH = 2000;
const MOST_LABELS = { choice: 20, score: 10 };
/** Where a bool says whether to go on. The last is the older name of the third. */
const DECIDING = ["risk", "evidence_sufficiency", "delivery_readiness", "delivery_preflight"];

interface Parameter {
  readonly type: "string" | "array";
  readonly enum?: readonly string[];
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly items?: Parameter;
}

/** The JSON Schema that the model is shown. */
export function judgeParameters() {
  const oneOf = (words: readonly string[], description: string) =>
    ({ type: "string", enum: words, description }) as const;
  const text = (maxLength: number, description: string) =>
    ({ type: "string", minLength: 1, maxLength, description }) as const;
  const listOf = (items: Parameter, description: string) =>
    ({ type: "array", maxItems: 20, items, description }) as const;
  const properties: Record<string, Parameter> = {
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
  };
  return {
    type: "object",
    additionalProperties: false,
    required: ["checkpoint", "kind", "state", "question"],
    properties,
  };
}

/** Models write null for what they mean to leave out. */
interface Parameters extends Pick<JudgmentReceipt, "checkpoint" | "kind"> {
  readonly state: string;
  readonly question: string;
  readonly labels?: readonly string[] | null;
  readonly descriptions?: readonly string[] | null;
  readonly proceedIf?: "yes" | "no" | null;
}

export interface Judgment extends Parameters {
  /** Distinct, in order, with credentials masked: labels go into receipts. */
  readonly options: readonly { readonly label: string; readonly description: string | null }[];
}

const masked = (value: string): string => maskCredentials(value.trim()).text;

/** A long state is refused, not cut: the judge must see all of it. A blank label and a long description are forgiven. */
function problemOf(
  name: string,
  value: unknown,
  { enum: words, items, maxLength }: Parameter,
): string | false {
  if (words) return !words.includes(value as string) && `"${name}" must be one of ${words.join(", ")}.`;
  const texts = items ? value : [value];
  if (!Array.isArray(texts) || texts.some((text) => typeof text !== "string" || !(items || text.trim())))
    return `"${name}" is missing, blank or not valid.`;
  const most = name === "descriptions" ? Infinity : (maxLength ?? MAX_LABEL_LENGTH);
  return texts.some(({ length }) => length > most) && `"${name}" is longer than ${most} characters.`;
}

/** The judgment, or what is wrong with the parameters. */
export function parseJudgment(input: unknown): Judgment | string {
  const { required, properties } = judgeParameters();
  for (const [name, parameter] of Object.entries(properties)) {
    const value = asFields(input)[name];
    const problem = (value != null || required.includes(name)) && problemOf(name, value, parameter);
    if (problem) return problem;
  }
  const given = input as Parameters;
  const { kind, labels, descriptions } = given;
  if (kind === "bool") return { ...given, options: [] };
  const names = (labels ?? []).map((label) => masked(label).slice(0, MAX_LABEL_LENGTH).toWellFormed());
  const options = names.flatMap((label, index) =>
    label && names.indexOf(label) === index
      ? { label, description: masked(descriptions?.[index] ?? "") || null }
      : [],
  );
  if (options.length < 2 || options.length > MOST_LABELS[kind])
    return `A ${kind} needs 2 to ${MOST_LABELS[kind]} distinct labels.`;
  return names.includes("__proto__") ? 'A label cannot be "__proto__".' : { ...given, options };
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

function recordOf(
  answer: JudgedAnswer,
  { isGeneral, hasProbabilities }: Reply["judge"],
  config: GateConfig,
): Weighed["answer"] {
  const [{ type }, agreed] = [answer, agreedOn(answer)];
  if (isGeneral && agreed === undefined) return undefined;
  if (answer.type === "bool") return { type, value: hasProbabilities ? answer.probability : String(agreed) };
  const value = answer.type === "choice" ? answer.choice : isGeneral ? Number(agreed) : answer.score;
  if (!hasProbabilities) return { type, value };
  const { confidence, probabilities } = answer;
  // Any others are a program's own judge's word, which nothing has checked.
  const hasOrders = !isGeneral && config.bothOrders && type === "choice";
  const orders = hasOrders ? (answer.orders as ChoiceAnswer[] | undefined) : undefined;
  const both = orders?.map((each) => ({ value: each.choice, confidence: each.confidence }));
  return { type, value, confidence, probabilities, orders: both };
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
    answer: recordOf(answer, judge, config),
    picks: judge.isGeneral ? answer.picks?.slice() : undefined,
    proceedIf,
  };
}
