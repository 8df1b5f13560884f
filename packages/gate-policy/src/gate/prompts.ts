import type { GateConfig, LoadedConfig } from "../config/config.ts";
import {
  explainHold,
  explainOutage,
  explainStoppedPrompt,
  explainUnanswered,
} from "../judge/explanations.ts";
import { failureOf } from "../judge/failure.ts";
import { policyText, turnNote } from "../judge/policy.ts";
import {
  admitGuest,
  type Guest,
  replyTo,
  type SharedPreflightReply,
  type SharedPreflightRequest,
} from "../judge/shared-preflight.ts";
import { judgesPrompts } from "../model/words.ts";
import type { Receipt } from "../receipts/receipts.ts";
import { beginProtecting } from "./protect.ts";
import { runPreflight } from "./run-preflight.ts";
import type { Runtime } from "./runtime.ts";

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

/** The start or the end of an outage, if the person has not heard of it from any agent's gate. */
function takeNews(runtime: Runtime, config: GateConfig): string | undefined {
  if (runtime.parent) return takeNews(runtime.parent, config);
  const judge = runtime.shared.judgeFor(config);
  const { failure } = judge.health();
  const trouble = failure && `${config.mode} ${judge.provider} ${failure.code}`;
  if (runtime.dispatch({ type: "judge-seen", trouble }).length === 0) return undefined;
  if (!failure) return "Jev Gate is judging again.";
  return explainOutage(runtime.host, failureOf(runtime.host, judge, failure), config.mode);
}

/** False if the prompt belongs to the turn that is under way. */
function openTurn(
  runtime: Runtime,
  prompt: string,
  loaded: LoadedConfig,
  options: PromptOptions,
  guest?: Guest,
): boolean {
  if (options.joinsTurn && runtime.turn) return false;
  const { config } = loaded;
  const { mode, fallback } = config;
  const turnId = crypto.randomUUID();
  const isObserved = mode === "observe" && !guest;
  const { isAllowed, isRefused } = runtime.parent?.state.turn ?? {};

  async function preflight(cancelled: AbortSignal) {
    const signal = options.signal && !isObserved ? AbortSignal.any([cancelled, options.signal]) : cancelled;
    const done = await runPreflight(runtime, {
      prompt,
      turnId,
      config,
      signal,
      guest,
      traceId: options.traceId,
    });
    const news = mode === "observe" && runtime.ports.notify && takeNews(runtime, config);
    if (news) runtime.ports.notify?.(news, "warning");
    return done;
  }
  const effects = runtime.dispatch(
    {
      type: "prompt",
      sessionId: runtime.sessionId(),
      newTurnId: turnId,
      promptKey: judgesPrompts(mode) ? `${mode} ${fallback} ${runtime.shared.digest(prompt)}` : turnId,
      isDeferred: options.isDeferred,
      inherits: isAllowed ? "allowance" : isRefused ? "refusal" : undefined,
    },
    { preflight: judgesPrompts(mode) && !loaded.problem ? preflight : undefined },
  );
  if (effects.length > 0 && !runtime.parent) beginProtecting(runtime, config);
  return effects.length > 0;
}

/** What the turn's preflight comes to. */
export async function outcomeOf(
  runtime: Runtime,
  loaded: LoadedConfig,
  options: PromptOptions = {},
): Promise<PromptOutcome> {
  const { host, ports } = runtime;
  const { config } = loaded;
  const { mode } = config;
  if (loaded.problem) return { kind: "proceed", warning: explainHold(host, "config_damaged", loaded) };
  if (mode === "off" || mode === "protect") return { kind: "proceed" };
  if (mode === "observe")
    return { kind: "proceed", warning: ports.notify ? undefined : takeNews(runtime, config) };

  const preflight = await runtime.preflight;
  if (preflight === null || preflight?.receipt.action === "cancelled") return { kind: "cancelled" };
  const failure = preflight?.failure;
  // The person may have opened the turn while its preflight was failing.
  const isAllowed = runtime.turn?.isAllowed;
  if (failure && preflight.receipt.action === "unavailable_block" && !isAllowed) {
    if (preflight.receipt.sharedPreflight) runtime.dispatch({ type: "run-ended", willContinue: false });
    return { kind: "stop", reason: explainStoppedPrompt(host, failure), receipt: preflight.receipt };
  }
  const isOwnFailure = failure?.isAboutText && !options.joinsTurn;
  const warning = isOwnFailure
    ? explainUnanswered(failure, mode)
    : isAllowed
      ? undefined
      : takeNews(runtime, config);
  if (options.canJudge === false) return { kind: "proceed", warning };
  const note = turnNote(host, config, preflight?.receipt, runtime.turn?.status ?? "pending");
  return { kind: "proceed", policy: policyText(host, mode), note, warning };
}

export async function beginPrompt(
  runtime: Runtime,
  prompt: string,
  options: PromptOptions = {},
): Promise<PromptOutcome> {
  const loaded = runtime.loadConfig();
  openTurn(runtime, prompt, loaded, options);
  return options.isDeferred ? { kind: "proceed" } : outcomeOf(runtime, loaded, options);
}

export async function sharePreflight(
  runtime: Runtime,
  prompt: string,
  request: SharedPreflightRequest,
  options: PromptOptions = {},
): Promise<SharedPreflightReply | undefined> {
  const loaded = runtime.loadConfig();
  const judge = runtime.shared.judgeFor(loaded.config);
  // A general model has no probabilities to give, and its picks must not pass for a System One answer.
  const guest = judgesPrompts(loaded.config.mode) && !judge.isGeneral ? admitGuest(request) : undefined;
  if (!guest || !openTurn(runtime, prompt, loaded, options, guest)) return undefined;
  const { failure, result } = (await runtime.preflight) ?? {};
  if (!failure) return result && replyTo(result, judge.provider);
  throw Object.assign(new Error(`The shared preflight got no answer (${failure.code}).`), {
    code: failure.code,
  });
}
