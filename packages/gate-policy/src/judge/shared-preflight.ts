import {
  type Answer,
  type AskResult,
  bool,
  type Content,
  choice,
  type Question,
  type Questions,
  score,
  type Usage,
} from "@evenhand/jev-client";
import * as z from "zod/mini";
import { asFields } from "../model/tool-call.ts";
import { outbound } from "./preflight.ts";

/** Keeps another plugin's ids apart from the preflight's own. */
const PREFIX = "shared_";
const MOST_QUESTIONS = 16;

/** Another plugin's questions about a prompt, to go out with the gate's preflight. */
export interface SharedPreflightRequest {
  /** Text, or an object whose fields stand beside the gate's `prompt` and `policy`. */
  readonly state?: unknown;
  /** By id, in System One's own form: `{ type: "choice" | "score" | "noul", instructions, criteria }`. */
  readonly questions: unknown;
  /** For the receipt, to tie it to the other plugin's. */
  readonly traceId?: string | undefined;
  readonly judgmentId?: string | undefined;
}

/** The answers to the other plugin's questions alone, under its own ids and in System One's own form. */
export interface SharedPreflightReply {
  readonly answers: Readonly<Record<string, object>>;
  /** Who judged: `typesafe`, or the config's provider. */
  readonly provider: string;
  readonly model: string | undefined;
  /** Of the whole request. */
  readonly usage: Usage | undefined;
}

/** A request that has been checked and masked. */
export interface Guest extends Pick<SharedPreflightRequest, "traceId" | "judgmentId"> {
  readonly state: Readonly<Record<string, unknown>>;
  readonly questions: Questions;
}

const text = () => z.string().check(z.trim(), z.minLength(1));
const asking = <Type extends string, Criteria extends z.ZodMiniType>(type: Type, criteria: Criteria) =>
  z.object({ type: z.literal(type), instructions: text(), criteria });
const hasLabels = (labels: object): boolean =>
  Object.keys(labels).length >= 2 && Object.keys(labels).length <= 20;

const WireQuestions = z.lazy(() =>
  z.record(
    z.string().check(z.regex(/^\w{1,48}$/)),
    z.union([
      asking("choice", z.record(text(), z.nullable(z.string())).check(z.refine(hasLabels))),
      asking("score", z.array(text()).check(z.minLength(2), z.maxLength(10))),
      asking("noul", z.optional(z.object({ true: text(), false: text() }))),
    ]),
  ),
);

function questionOf(wire: z.infer<typeof WireQuestions>[string]): Question {
  if (wire.type === "noul") return bool(wire.instructions, wire.criteria);
  if (wire.type === "score") return score(wire.instructions, wire.criteria);
  const options = Object.entries(wire.criteria).map(([label, description]) => ({ label, description }));
  return choice(wire.instructions, options);
}

function maskedCopy(value: unknown): unknown {
  const mask = (_key: string, item: unknown): unknown =>
    typeof item === "string" ? outbound(item).text : item;
  try {
    return JSON.parse(JSON.stringify(value, mask));
  } catch {
    return undefined;
  }
}

/** Undefined if the request is not valid. It is then kept out, since its failure would be the gate's too. */
export function admitGuest(request: SharedPreflightRequest): Guest | undefined {
  const entries = Object.entries(WireQuestions.safeParse(maskedCopy(request.questions)).data ?? {});
  const state = maskedCopy(request.state ?? {});
  if (entries.length === 0 || entries.length > MOST_QUESTIONS || state === undefined) return undefined;
  return {
    state: state?.constructor === Object ? asFields(state) : { state },
    questions: Object.fromEntries(entries.map(([id, wire]) => [PREFIX + id, questionOf(wire)])),
    traceId: request.traceId,
    judgmentId: request.judgmentId,
  };
}

/** The gate's `prompt` stands, and a guest's `policy` follows the gate's. */
export function mergeRequests<Qs extends Questions>(
  own: { state: Content; questions: Qs },
  guest: Guest,
): { state: Content; questions: Qs } {
  const state = own.state as { policy: string };
  const policy = [state.policy, guest.state.policy].filter((part) => typeof part === "string").join("\n");
  return { state: { ...guest.state, ...state, policy }, questions: { ...own.questions, ...guest.questions } };
}

const onWire = (answer: Answer): object =>
  answer.type === "bool" ? { type: "noul", noul: answer.probability } : answer;

export function replyTo({ answers, model, usage }: AskResult, provider: string): SharedPreflightReply {
  const theirs = Object.entries(answers).filter(([id]) => id.startsWith(PREFIX));
  return {
    answers: Object.fromEntries(theirs.map(([id, answer]) => [id.slice(PREFIX.length), onWire(answer)])),
    provider,
    model,
    usage,
  };
}
