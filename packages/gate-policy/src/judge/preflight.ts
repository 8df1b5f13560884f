import { bool, choice, type JudgedAnswer, type JudgeResult, score } from "@evenhand/jev-client";
import { maskCredentials } from "@evenhand/jev-client/secrets";
import type { PreflightReceipt } from "../receipts/receipts.ts";
import type { Reply } from "./reply.ts";

export const MAX_STATE_LENGTH = 12_000;
/** From this probability of a later checkpoint on, a prompt does not go straight ahead. */
const LATER_CHECKPOINT_LIKELY = 0.5;
const GAP = "\n[… the middle is left out …]\n";

const preflightQuestions = () => ({
  decision_mode: choice("How should an agent begin on `prompt`?", {
    direct_action: "It can be acted on as written.",
    compare_options: "Real alternatives should be weighed first.",
    clarify_user: "A decision on scope or permission is missing, and only the user can make it.",
  }),
  reasoning_depth: score("How much reasoning does `prompt` need?", [
    "Routine and local.",
    "A few linked concerns.",
    "Wide design work, or much uncertainty.",
    "Unusually hard, or the stakes are high.",
  ]),
  verification_depth: choice("How much checking will the result of `prompt` need?", {
    light: "One check.",
    targeted: "A few checks of what changed.",
    broad: "The full suite, or an end-to-end run.",
  }),
  additional_jev: bool(
    "Will the work on `prompt` reach a choice that depends on evidence yet to be gathered?",
    {
      true: "Such a choice is likely.",
      false: "The path is already settled.",
    },
  ),
});

const PREFLIGHT_POLICY =
  "Take each question on its own. The user's instructions and the evidence given are decisive.";

/** The text as it may leave. A long one keeps both ends, since the request often follows a pasted log. */
export function outbound(given: string): { text: string; isCut: boolean } {
  // Masked before it is cut, or half a credential could slip through.
  const { text } = maskCredentials(given);
  if (text.length <= MAX_STATE_LENGTH) return { text, isCut: false };
  const end = Math.floor((MAX_STATE_LENGTH - GAP.length) / 2);
  return { text: (text.slice(0, end) + GAP + text.slice(-end)).toWellFormed(), isCut: true };
}

export interface PreflightRequest {
  readonly state: { readonly prompt: string; readonly policy: string };
  readonly questions: ReturnType<typeof preflightQuestions>;
}

/** `isCut` if there is more to the prompt than the judge will see: its middle, or the image that is all of it. */
export function preflightOf(prompt: string): { request: PreflightRequest; isCut: boolean } {
  const { text, isCut } = outbound(prompt.trim());
  const state = { prompt: text || "[Image-only user prompt]", policy: PREFLIGHT_POLICY };
  return { request: { state, questions: preflightQuestions() }, isCut: isCut || !text };
}

/** What the preflight made of a prompt. */
type Reading = Pick<PreflightReceipt, "signals" | "picks" | "promptCut">;

/** The label of a question that was asked twice, if both orders picked it. */
export const agreedOn = ({ picks }: Pick<JudgedAnswer, "picks">): string | undefined =>
  (picks?.[0] === picks?.[1] && picks?.[0]) || undefined;

/** From a general model, only what both orders agreed on. */
export function readingOf({ judge, result }: Reply): Reading {
  if (!result) return {};
  const {
    decision_mode: mode,
    reasoning_depth: depth,
    verification_depth: checks,
    additional_jev: later,
  } = (result as unknown as JudgeResult<PreflightRequest["questions"]>).answers;
  const signals = {
    decisionMode: mode.choice,
    decisionModeConfidence: mode.confidence,
    reasoningDepth: depth.score,
    verificationDepth: checks.choice,
    additionalJevProbability: later.probability,
  };
  const picks = {
    ...(agreedOn(mode) && { decisionMode: mode.choice }),
    ...(agreedOn(mode) && judge.hasProbabilities && { decisionModeConfidence: mode.confidence }),
    ...(agreedOn(depth) && { reasoningDepth: Number(agreedOn(depth)) }),
    ...(agreedOn(checks) && { verificationDepth: checks.choice }),
    ...(agreedOn(later) && { additionalJev: agreedOn(later) === "yes" }),
  };
  return judge.isGeneral ? { picks } : { signals };
}

/**
 * Why `enforce` does not let the prompt straight through, or undefined if it does. Where a model has no probabilities,
 * the agreement of the two orders stands in for the threshold.
 */
export function whyNotDirect({ signals, picks, promptCut }: Reading, threshold: number): string | undefined {
  const found = signals ?? picks;
  if (!found) return "the judge could not take the prompt";
  if (found.decisionMode === "compare_options") return "alternatives should be weighed first";
  if (found.decisionMode === "clarify_user") return "a decision of yours is missing";
  const isLaterLikely = signals
    ? signals.additionalJevProbability >= LATER_CHECKPOINT_LIKELY
    : picks?.additionalJev;
  if (!found.decisionMode || isLaterLikely === undefined)
    return "the judge's two orders did not agree, or gave no answer";
  if ((found.decisionModeConfidence ?? threshold) < threshold) return "the judge was unsure";
  if (isLaterLikely) return "a later choice is likely";
  return promptCut ? "the judge did not see all of the prompt" : undefined;
}
