// A prompt's way through the gate, as pure functions: its event, its preflight's event, and its outcome.
import type { OpenJudge } from "@evenhand/jev-client";
import {
  explainHold,
  explainOutage,
  explainStoppedPrompt,
  explainUnanswered,
} from "../judge/explanations.ts";
import { policyText, turnNote } from "../judge/policy.ts";
import { preflightOf, readingOf, whyNotDirect } from "../judge/preflight.ts";
import { actionOnFailure, failureOf, type Reply, requestFields } from "../judge/reply.ts";
import { type SharedPreflightRequest, withGuest } from "../judge/shared-preflight.ts";
import { judgesPrompts, looksAtCalls } from "../model/words.ts";
import { asId, type PreflightReceipt, type Receipt } from "../receipts/receipts.ts";
import type { Asked, TurnEvent } from "./events.ts";
import type { View } from "./view.ts";

/** What `beginPrompt` takes beside the prompt. */
export interface PromptOptions {
  /** Cancels a preflight that the prompt is waiting for. */
  readonly signal?: AbortSignal | undefined;
  /** False for an agent that lacks the judge tool, which is then not told to call it. Default true. */
  readonly canJudge?: boolean;
  /** True for a message that joins work under way, such as steering. It keeps the turn, and has no preflight. */
  readonly joinsTurn?: boolean;
  /** Puts the preflight off until `reviewCall` meets a guarded call. Most subagents only read, and then cost nothing. */
  readonly isDeferred?: boolean;
  /** For the preflight's receipt, where another plugin traces this prompt. */
  readonly traceId?: string | undefined;
}

/** Whether a prompt goes on to the model, and with what added. */
export type PromptOutcome =
  | {
      readonly kind: "proceed";
      /** For the end of the system prompt. It depends on the mode alone, so prompt caches survive. */
      readonly policy?: string;
      /** For a message after the prompt: this turn's signals and settings. */
      readonly note?: string;
      /** For the person. */
      readonly warning?: string | undefined;
    }
  | { readonly kind: "stop"; readonly reason: string; readonly receipt: Receipt }
  | { readonly kind: "cancelled" };

/** A preflight that has come back. It has no receipt if its turn was over by then. */
export type Preflight = Reply & { readonly receipt?: PreflightReceipt };

/** Undefined if no turn is to begin: the prompt joins one, or the other plugin's questions cannot go with it. */
export function promptEvent(
  { config, problem, sessionId, turn, parent }: View,
  prompt: string,
  { signal, joinsTurn, isDeferred, traceId, guest }: PromptOptions & { guest?: SharedPreflightRequest },
  { turnId, digest }: { turnId: string; digest(text: string): string },
): TurnEvent | undefined {
  const { mode, fallback } = config;
  if (joinsTurn && turn) return undefined;
  const promptDigest = judgesPrompts(mode) ? digest(prompt) : turnId;
  const { isAllowed, isRefused } = parent?.turn ?? {};
  const inherits = isAllowed ? "allowance" : isRefused ? "refusal" : undefined;
  const event = {
    type: "prompt",
    sessionId,
    newTurnId: turnId,
    promptKey: `${mode} ${fallback} ${promptDigest}`,
    inherits,
  } as const;
  const readsProject = !parent && looksAtCalls(mode);
  if (!judgesPrompts(mode) || problem) return guest ? undefined : { ...event, details: { readsProject } };

  const { request: own, isCut } = preflightOf(prompt);
  const request = guest ? withGuest(own, guest) : own;
  if (!request) return undefined;
  const about = {
    of: "preflight",
    turnId,
    traceId: asId(guest?.traceId ?? traceId) ?? turnId,
    judgmentId: asId(guest?.judgmentId) ?? turnId,
    promptDigest,
    promptCut: isCut || undefined,
    sharedPreflight: guest !== undefined,
  } as const;
  const isAwaited = mode !== "observe" || guest;
  const asked = {
    config,
    sessionId,
    about,
    request: isAwaited ? { ...request, signal, skipIfSilent: true } : request,
  };
  return { ...event, details: { asked, isDeferred, readsProject } };
}

/** Opens the running turn, or else the next. */
export const personAllowed = ({ turn, sessionId }: View): TurnEvent => ({
  type: "person-allowed",
  sessionId,
  details: { receipt: { of: "guard", turnId: turn?.id, action: "user_allowed" } },
});

export function preflightFinished(
  { config, sessionId, about }: Asked & { judgment?: undefined },
  reply: Reply,
): TurnEvent {
  const { mode, fallback, threshold } = config;
  const { failure } = reply;
  const stops = mode === "enforce" && fallback === "block";
  let action: PreflightReceipt["action"] = mode === "observe" ? "observed" : "policy_injected";
  if (failure) action = actionOnFailure(failure, stops ? "block" : "continue");
  // A firewall would refuse the agent's judgments of this prompt too, so there is no use in going on.
  if (stops && failure?.error.code === "blocked") action = "unavailable_block";
  const receipt = { ...about, ...requestFields(reply, config), ...readingOf(reply), sessionId, action };
  const event = { type: "preflight-finished", turnId: about.turnId, details: { receipt } } as const;
  if (action === "unavailable_continue") return { ...event, outcome: "degraded_continue" };
  // A shared one keeps its turn for the prompt's own hook, which must not ask again.
  if ((action === "unavailable_block" || action === "cancelled") && !about.sharedPreflight)
    return { ...event, outcome: "stopped" };
  return {
    ...event,
    outcome: mode === "enforce" && !whyNotDirect(receipt, threshold) ? "direct_continue" : "pending",
  };
}

/** Its reply is the notice of an outage's start or end, if the person has not heard of that. */
export function judgeSeen({ host, config: { mode } }: View, judge: OpenJudge): TurnEvent {
  const { failure } = judge.health();
  const notice = failure
    ? explainOutage(host, failureOf(host, judge, failure), mode)
    : "Jev Gate is judging again.";
  return {
    type: "judge-seen",
    trouble: failure && `${mode} ${judge.provider} ${failure.code}`,
    details: { notice },
  };
}

/** What the turn's preflight comes to. `takeNews` gives a notice only once, so it is called only if that will be shown. */
export function outcomeOf(
  view: View,
  preflight: Preflight | undefined,
  { joinsTurn, canJudge }: PromptOptions,
  takeNews: () => string | undefined,
): PromptOutcome {
  const { host, config, turn } = view;
  const { mode } = config;
  if (view.problem) return { kind: "proceed", warning: explainHold(host, "config_damaged", view) };
  if (mode === "off" || mode === "protect") return { kind: "proceed" };
  if (mode === "observe") return { kind: "proceed", warning: takeNews() };
  const { receipt, failure } = preflight ?? {};
  if (preflight && (!receipt || receipt.action === "cancelled")) return { kind: "cancelled" };
  // The person may have opened the turn while its preflight was failing.
  if (failure && receipt?.action === "unavailable_block" && !turn?.isAllowed)
    return { kind: "stop", reason: explainStoppedPrompt(host, failure), receipt };
  const isOwnFailure = failure?.isAboutText && !joinsTurn;
  const warning = isOwnFailure ? explainUnanswered(failure, mode) : turn?.isAllowed ? undefined : takeNews();
  if (canJudge === false) return { kind: "proceed", warning };
  const note = turnNote(host, config, receipt, turn?.status ?? "pending");
  return { kind: "proceed", policy: policyText(host, mode), note, warning };
}
