import type { GateConfig } from "../config/config.ts";
import { type Host, scopeIn } from "../hosts/host.ts";
import { figure, joined } from "../model/wording.ts";
import type { Disposition, Scope } from "../model/words.ts";
import type { PreflightReceipt } from "../receipts/receipts.ts";

const WHEN_TO_JUDGE =
  "the step selects among candidates, scores something or weighs evidence; it fits a choice, a score or a bool; the evidence that you have gathered makes a clear state; and the answer could change the approach, scope, risk handling, verification or delivery";

/** The judge tool's description, for the model. */
export const JUDGE_DESCRIPTION: string = `Asks an independent judge one small typed question and records the answer. Use it only when all four hold: ${WHEN_TO_JUDGE}.`;

const listOf = (names: readonly string[]): string =>
  names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names.join("");

export function describeGuarded(host: Host, scope: Scope): string {
  if (scopeIn(host, scope) === "core") return listOf(host.coreTools);
  const examples = [...host.coreTools, ...(host.wideExamples ?? [])];
  return listOf([...examples, `every ${examples.length > 0 ? "other " : ""}call not known to be read-only`]);
}

function modeRule({ namedTools, judgeTool }: Host, mode: "guide" | "enforce"): string {
  const named = listOf(namedTools);
  if (mode === "guide")
    return `Mode: guide. Nothing is blocked; ${namedTools.length > 1 ? named : "all tools"} stay free, and applying this policy is up to you.`;
  return `Mode: enforce. Guarded calls${named && ` (${named} among them)`} are blocked until the turn has a disposition: a completed ${judgeTool} call, direct_continue from the preflight, or a degraded continuation. A new ${judgeTool} call closes the gate until it resolves, so send guarded calls in a later message. Other tools and later choices are on your honour.`;
}

/** In one host, nothing but the mode may change this text, or the provider's prompt cache is lost. */
export function policyText(host: Host, mode: "guide" | "enforce"): string {
  return `# Jev Gate
This policy covers every kind of task: code, research, writing, data, design and review. ${modeRule(host, mode)}

Call ${host.judgeTool} when all four conditions hold: ${WHEN_TO_JUDGE}.
Otherwise act directly. Take facts from sources, numbers from computing and tests, and scope, cost and permission from the user. Carry on with a settled plan. For open work, list the candidates first.

Keep each question small, and split a compound decision into several calls. Read the answers by kind:
- choice: the best-supported candidate, still subject to facts and permissions.
- score: a place on your ordered levels.
- bool: the probability of yes, or a plain yes or no. Weak support means gather more evidence before acting. At risk, evidence_sufficiency and delivery_readiness, go on only if it is the answer that you named in proceedIf ("yes" unless you say "no").
A choice or score below the confidence threshold (0.5 unless the turn's note says otherwise) settles nothing, nor does an answer that changes with the order of the options. Judge again after new evidence, a failure or a change of scope; otherwise reuse the result.

If the judge is unavailable, the fallback "continue" lets you go on by your own reasoning, and "block" fails the judgment. A judgment grants no permission.
A Jev Gate note after each prompt gives that turn's settings and signals.`;
}

function describePreflight({
  signals,
  picks,
  backend,
  provider = backend,
  model = "unknown",
  fallbackReason,
}: PreflightReceipt): string {
  if (!signals && !picks) return `The preflight failed (${fallbackReason}), so there are no signals.`;
  const {
    decisionMode,
    decisionModeConfidence: confidence,
    reasoningDepth,
    verificationDepth,
  } = { ...signals, ...picks };
  const found = joined(
    "; ",
    decisionMode &&
      `decision mode ${decisionMode}${confidence === undefined ? "" : ` (confidence ${figure(confidence)})`}`,
    reasoningDepth !== undefined && `reasoning depth ${figure(reasoningDepth)} of 3`,
    verificationDepth && `verification ${verificationDepth}`,
    signals && `probability of a later checkpoint ${figure(signals.additionalJevProbability)}`,
    picks?.additionalJev !== undefined &&
      `a later checkpoint is ${picks.additionalJev ? "likely" : "unlikely"}`,
  );
  return `Preflight by ${provider}, model ${model}${picks ? ", in both orders" : ""}: ${found || "they agreed on nothing"}.`;
}

export function turnNote(
  host: Host,
  config: GateConfig,
  preflight: PreflightReceipt | undefined,
  status: Disposition | "pending",
): string {
  const gate = status === "pending" ? `closed until a ${host.judgeTool} call completes` : `open (${status})`;
  return joined(
    " ",
    `Jev Gate note. Threshold ${config.threshold}, fallback ${config.fallback}.`,
    preflight ? describePreflight(preflight) : "There was no preflight.",
    preflight?.promptCut && "The judge did not see all of the prompt.",
    config.mode === "enforce" && `Guarded: ${describeGuarded(host, config.scope)}. The gate is ${gate}.`,
  );
}
