import { bool, bothOrders, choice, type Question, score } from "@evenhand/jev-client";
import { maskCredentials } from "@evenhand/jev-client/secrets";
import * as z from "zod/mini";
import type { GateConfig } from "../config/config.ts";
import { CHECKPOINTS, KINDS, MAX_LABEL_LENGTH, YES_NO } from "../model/words.ts";
import { MAX_QUESTION_LENGTH, MAX_STATE_LENGTH, MOST_LABELS } from "./parameters.ts";

const text = (maxLength: number) => z.string().check(z.maxLength(maxLength), z.trim(), z.minLength(1));

// Models write null for what they mean to leave out. A long state is refused, not cut: the judge must see all of it.
const Parameters = z.lazy(() =>
  z.object({
    checkpoint: z.enum(CHECKPOINTS),
    kind: z.enum(KINDS),
    state: text(MAX_STATE_LENGTH),
    question: text(MAX_QUESTION_LENGTH),
    labels: z.nullish(z.array(z.string().check(z.maxLength(MAX_LABEL_LENGTH)))),
    descriptions: z.nullish(z.array(z.string())),
    proceedIf: z.nullish(z.enum(YES_NO)),
  }),
);

export interface Judgment extends Omit<z.infer<typeof Parameters>, "labels" | "descriptions"> {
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
  const parsed = Parameters.safeParse(input);
  if (!parsed.success) return explainIssue(parsed.error.issues[0]);
  const { labels, descriptions, ...fields } = parsed.data;
  if (fields.kind === "bool") return { ...fields, options: [] };

  const options = (labels ?? [])
    .map((label, index) => ({
      label: masked(label).slice(0, MAX_LABEL_LENGTH).toWellFormed(),
      description: masked(descriptions?.[index] ?? "") || null,
    }))
    .filter(
      ({ label }, index, all) => label !== "" && all.findIndex((other) => other.label === label) === index,
    );
  const most = MOST_LABELS[fields.kind];
  if (options.length < 2 || options.length > most)
    return `A ${fields.kind} needs 2 to ${most} distinct labels.`;
  return options.some(({ label }) => label === "__proto__")
    ? 'A label cannot be "__proto__".'
    : { ...fields, options };
}

function questionOf({ kind, question, options }: Judgment, config: GateConfig): Question {
  const instructions = masked(question);
  if (kind === "bool") return bool(instructions);
  if (kind === "score")
    return score(
      instructions,
      options.map(({ label }) => label),
    );
  return config.bothOrders ? bothOrders(choice(instructions, options)) : choice(instructions, options);
}

export function requestOf(
  judgment: Judgment,
  config: GateConfig,
): { state: string; questions: { decision: Question } } {
  return { state: masked(judgment.state), questions: { decision: questionOf(judgment, config) } };
}
