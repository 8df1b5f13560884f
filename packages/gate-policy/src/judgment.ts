import {
  type Answer,
  type BothOrdersAnswer,
  bool,
  bothOrders,
  choice,
  type Question,
  score,
} from "@evenhand/jev-client";
import { maskCredentials } from "@evenhand/jev-client/screen";
import * as z from "zod/mini";
import type { GateConfig } from "./config.ts";
import { MAX_STATE_LENGTH } from "./preflight.ts";

export const CHECKPOINTS = [
  "problem_framing",
  "approach_selection",
  "candidate_filtering",
  "evidence_sufficiency",
  "risk",
  "verification_scope",
  "delivery_readiness",
  "other",
  // Older names, which stored receipts use.
  "architecture",
  "implementation_path",
  "test_coverage",
  "delivery_preflight",
] as const;
export const KINDS = ["choice", "bool", "score"] as const;
export const MAX_LABEL_LENGTH = 120;
const MOST_LABELS = { choice: 20, score: 10 };

const text = (maxLength: number, description: string): object => ({
  type: "string",
  minLength: 1,
  maxLength,
  description,
});

/** The JSON Schema of the judge tool's parameters. */
export const JUDGE_PARAMETERS: Readonly<Record<string, unknown>> = {
  type: "object",
  additionalProperties: false,
  required: ["checkpoint", "kind", "state", "question"],
  properties: {
    checkpoint: {
      type: "string",
      enum: CHECKPOINTS,
      description: "The kind of decision that this judgment serves.",
    },
    kind: {
      type: "string",
      enum: KINDS,
      description: "choice picks a label, score places on levels, bool gives the probability of yes.",
    },
    state: text(MAX_STATE_LENGTH, "The evidence. The judge sees nothing else."),
    question: text(2000, "One small question about the state."),
    labels: {
      type: "array",
      maxItems: MOST_LABELS.choice,
      items: text(MAX_LABEL_LENGTH, "A candidate or a level."),
      description: "choice: 2 to 20 candidates. score: 2 to 10 levels, lowest first.",
    },
    descriptions: {
      type: "array",
      maxItems: MOST_LABELS.choice,
      items: { type: "string", maxLength: 500 },
      description: "choice only, optional: what each label means, in the order of the labels.",
    },
  },
};

const Parameters = z.object({
  checkpoint: z.enum(CHECKPOINTS),
  kind: z.enum(KINDS),
  state: z.string().check(z.maxLength(MAX_STATE_LENGTH), z.trim(), z.minLength(1)),
  question: z.string().check(z.maxLength(2000), z.trim(), z.minLength(1)),
  labels: z.nullish(z.array(z.string().check(z.maxLength(MAX_LABEL_LENGTH)))),
  descriptions: z.nullish(z.array(z.string())),
});

export interface Judgment {
  readonly checkpoint: (typeof CHECKPOINTS)[number];
  readonly kind: (typeof KINDS)[number];
  readonly state: string;
  readonly question: string;
  /** Distinct, in order, with credentials masked: labels go into receipts. */
  readonly options: readonly { readonly label: string; readonly description: string | null }[];
}

const masked = (value: string): string => maskCredentials(value.trim()).text;

/** The judgment, or what is wrong with the parameters. */
export function parseJudgment(input: unknown): Judgment | string {
  const parsed = Parameters.safeParse(input);
  if (!parsed.success)
    return `"${String(parsed.error.issues[0]?.path[0] ?? "checkpoint")}" is missing, blank or not valid.`;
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

export function requestOf(
  judgment: Judgment,
  config: GateConfig,
): { state: string; questions: { decision: Question } } {
  const instructions = masked(judgment.question);
  const asChoice = choice(instructions, judgment.options);
  const byKind = {
    bool: bool(instructions),
    score: score(
      instructions,
      judgment.options.map(({ label }) => label),
    ),
    choice: config.bothOrders ? bothOrders(asChoice) : asChoice,
  };
  return { state: masked(judgment.state), questions: { decision: byKind[judgment.kind] } };
}

export const ordersOf = (answer: Answer): BothOrdersAnswer["orders"] | undefined =>
  (answer as Partial<BothOrdersAnswer>).orders;

/** Any valid bool counts, even a firm no: the gate asks that a judgment took place, not that it was favourable. */
export function weigh(answer: Answer, threshold: number): "judged" | "low_confidence" | "orders_disagree" {
  if (answer.type === "bool") return "judged";
  const orders = ordersOf(answer);
  if (orders && orders[0].choice !== orders[1].choice) return "orders_disagree";
  return answer.confidence >= threshold ? "judged" : "low_confidence";
}
