import type { Turn } from "../checkpoint.ts";
import type { GateConfig, Scope } from "../config.ts";
import type { PreflightReceipt } from "../receipts.ts";
import { figure } from "./figure.ts";

const WHEN_TO_JUDGE =
  "the step selects among candidates, scores something or weighs evidence; it fits a choice, a score or a bool; the evidence that you have gathered makes a clear state; and the answer could change the approach, scope, risk handling, verification or delivery";

export const JUDGE_DESCRIPTION: string = `Asks TypeSafe Jev one small typed question and records the answer. Use it only when all four hold: ${WHEN_TO_JUDGE}.`;

export const GUARDED: Readonly<Record<Scope, string>> = {
  core: "edit, write, bash and ast_edit",
  wide: "edit, write, bash, ast_edit, eval, hub, task, MCP tools and every other call not known to be read-only",
};

const MODE_RULES = {
  guide:
    "Mode: guide. Nothing is blocked; edit, write and bash stay free, and applying this policy is up to you.",
  enforce:
    "Mode: enforce. Guarded calls (edit, write and bash among them) are blocked until the turn has a disposition: a completed jev-judge call, direct_continue from the preflight, or a degraded continuation. A new jev-judge call closes the gate until it resolves, so send guarded calls in a later message. Other tools and later choices are on your honour.",
};

/** Nothing but the mode may change this text, or the provider's prompt cache is lost. */
export function policyText(mode: "guide" | "enforce"): string {
  return `# Jev Gate
This policy covers every kind of task: code, research, writing, data, design and review. ${MODE_RULES[mode]}

Call jev-judge when all four conditions hold: ${WHEN_TO_JUDGE}.
Otherwise act directly. Take facts from sources, numbers from computing and tests, and scope, cost and permission from the user. Carry on with a settled plan. For open work, list the candidates first.

Keep each question small, and split a compound decision into several calls. Read the answers by kind:
- choice: the best-supported candidate, still subject to facts and permissions.
- score: a place on your ordered levels.
- bool: the probability of yes. Weak support means gather more evidence before acting.
A choice or score below the confidence threshold (0.5 unless the turn's note says otherwise) settles nothing. Judge again after new evidence, a failure or a change of scope; otherwise reuse the result.

If Jev is unavailable, the fallback "continue" lets you go on by your own reasoning, and "block" fails the judgment. A judgment grants no permission.
A Jev Gate note after each prompt gives that turn's settings and signals.`;
}

function describePreflight(preflight: PreflightReceipt | undefined): string {
  if (!preflight) return "There was no preflight.";
  const { signals, backend, model = "unknown", fallbackReason } = preflight;
  if (!signals) return `The preflight failed (${fallbackReason}), so there are no signals.`;
  return [
    `Preflight by ${backend}, model ${model}: decision mode ${signals.decisionMode} (confidence ${figure(signals.decisionModeConfidence)})`,
    `reasoning depth ${figure(signals.reasoningDepth)} of 3`,
    `verification ${signals.verificationDepth}`,
    `probability of a later checkpoint ${figure(signals.additionalJevProbability)}.`,
  ].join("; ");
}

export function turnNote(
  config: GateConfig,
  preflight: PreflightReceipt | undefined,
  status: Turn["status"],
): string {
  const gate = status === "pending" ? "closed until a jev-judge call completes" : `open (${status})`;
  return [
    `Jev Gate note. Threshold ${config.threshold}, fallback ${config.fallback}.`,
    describePreflight(preflight),
    ...(config.mode === "enforce" ? [`Guarded: ${GUARDED[config.scope]}. The gate is ${gate}.`] : []),
  ].join(" ");
}
