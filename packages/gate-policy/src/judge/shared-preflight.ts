import {
  bool,
  choice,
  type JudgeRequest,
  type JudgeResult,
  type Question,
  score,
  type Usage,
} from "@evenhand/jev-client";
import { asFields, type Fields } from "../model/tool-call.ts";
import { outbound, type PreflightRequest } from "./preflight.ts";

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

const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";
const areTexts = (values: unknown[], most: number): values is string[] =>
  values.length >= 2 && values.length <= most && values.every(isText);

function questionOf({ type, instructions, criteria }: Fields): Question | false {
  if (!isText(instructions)) return false;
  const fields = asFields(criteria) as Record<string, string>;
  if (type === "noul")
    return (!criteria || areTexts([fields.true, fields.false], 2)) && bool(instructions, criteria as never);
  if (Array.isArray(criteria))
    return type === "score" && areTexts(criteria, 10) && score(instructions, criteria);
  const options = Object.entries(fields).map(([label, description]) => ({ label, description }));
  const isDescribed = options.every(
    ({ description }) => description === null || typeof description === "string",
  );
  return (
    type === "choice" && areTexts(Object.keys(fields), 20) && isDescribed && choice(instructions, options)
  );
}

/**
 * The preflight with another plugin's questions in it, masked. The gate's `prompt` stands, and the other `policy` follows
 * the gate's. Undefined if the request is not valid: it is then kept out, since its failure would be the gate's too.
 */
export function withGuest(own: PreflightRequest, guest: SharedPreflightRequest): JudgeRequest | undefined {
  const mask = (_key: string, item: unknown): unknown =>
    typeof item === "string" ? outbound(item).text : item;
  let copy: Fields;
  try {
    copy = JSON.parse(JSON.stringify({ state: guest.state ?? {}, questions: guest.questions }, mask));
  } catch {
    return undefined;
  }
  const added = Object.entries(asFields(copy.questions)).map(
    ([id, wire]) => [PREFIX + id, /^\w{1,48}$/.test(id) && questionOf(asFields(wire))] as const,
  );
  if (added.length === 0 || added.length > MOST_QUESTIONS || added.some(([, question]) => !question))
    return undefined;
  const state: Fields = copy.state?.constructor === Object ? asFields(copy.state) : { state: copy.state };
  const policy = [own.state.policy, state.policy].filter(isText).join("\n");
  return {
    state: { ...state, ...own.state, policy },
    questions: { ...own.questions, ...Object.fromEntries(added) },
  };
}

export function replyToGuest({ answers, model, usage }: JudgeResult, provider: string): SharedPreflightReply {
  const theirs = Object.entries(answers)
    .filter(([id]) => id.startsWith(PREFIX))
    .map(([id, answer]) => [
      id.slice(PREFIX.length),
      answer.type === "bool" ? { type: "noul", noul: answer.probability } : answer,
    ]);
  return { answers: Object.fromEntries(theirs), provider, model, usage };
}
