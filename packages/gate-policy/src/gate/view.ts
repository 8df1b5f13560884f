// What follows from a gate's state and settings: whether a call is held, and what the status line says.
import type { JudgeHealth } from "@evenhand/jev-client";
import type { GateConfig, LoadedConfig } from "../config/config.ts";
import { type Host, resolveHost } from "../hosts/host.ts";
import type { GateHostProfile } from "../hosts/profile.ts";
import { type HoldReason, judgesPrompts, protects } from "../model/words.ts";
import type { Rules } from "../rules/inspect.ts";
import type { GateState, Turn } from "./events.ts";

/** One agent's gate at one moment, as plain data. */
export interface View extends LoadedConfig {
  readonly host: Host;
  readonly state: GateState;
  readonly sessionId: string;
  /** The current session's. */
  readonly turn: Turn | null;
  /** For a subagent: the state of the agent that started it. */
  readonly parent: GateState | undefined;
  /** The config's and the program's. */
  readonly rules: Rules;
  readonly hasOwnJudge: boolean;
}

/** A mode that sends every prompt to the default judge has chosen it. In `protect`, a key that lies about has not. */
export const hasChosenJudge = ({ hasOwnJudge, config: { mode, provider, baseUrl } }: View): boolean =>
  hasOwnJudge || (provider !== "none" && Boolean(provider || baseUrl || judgesPrompts(mode)));

/** Null if the turn lets a guarded call pass. */
export function holdOf({ config, problem, turn, parent }: View): HoldReason | null {
  if (config.mode !== "enforce" || (parent?.turn?.isAllowed && !turn)) return null;
  if (problem && !turn?.isAllowed) return "config_damaged";
  if (turn?.judgments.length) return "judgment_running";
  if (turn?.isAllowed) return null;
  if (turn?.isRefused) return "said_no";
  if (!turn || turn.status === "pending") return "no_disposition";
  return turn.status === "degraded_continue" && config.fallback === "block" ? "degraded" : null;
}

/**
 * For a host that lets a call through when its hook throws or runs out of time: the reason to refuse that call, or else
 * a prompt. It looks at nothing but the settings and the tool's name, since all else may be what failed.
 */
export function refusalOnFailure(
  profile: GateHostProfile,
  config: GateConfig,
  tool?: string,
): string | undefined {
  const { judgeTool, freeTools, command } = resolveHost(profile);
  const reason = "Jev Gate failed, or ran out of time";
  if (tool === judgeTool) return `${reason}, so there is no judgment.`;
  // The fallback is for the judge. A call that nobody has looked at may lose work under either.
  const isRefused = tool
    ? protects(config.mode) && !freeTools.includes(tool)
    : config.mode === "enforce" && config.fallback === "block";
  if (!isRefused) return undefined;
  return `${reason}, so this ${tool ? "call" : "prompt"} is refused. Try again${command ? `, or the user can run ${command} off` : ""}.`;
}

const LABELS: Readonly<Record<string, string>> = {
  missing_key: "no key",
  authentication: "key refused",
  billing: "no credit",
  connection: "unreachable",
  timeout: "no answer",
  rate_limited: "rate limit",
  invalid_config: "bad settings",
  unknown_model: "no such model",
};

function describeTurn({ turn, state, sessionId, config: { mode } }: View): string {
  if (!turn) return state.allowedSession === sessionId ? "next turn allowed" : "idle";
  if (mode !== "observe" && turn.awaitsPreflight && turn.promptKey) return "asking the judge…";
  if (mode !== "enforce") return "holds nothing";
  return turn.isRefused && !turn.isAllowed ? "the judge said no" : turn.status;
}

/** `health` is undefined in a mode that judges no prompt. A rule whose judge fails says so at the call. */
export function statusLine(view: View, health: JudgeHealth | undefined): string | undefined {
  const { mode, fallback, provider } = view.config;
  const turn = describeTurn(view);
  if (view.problem) return `Jev Gate: config damaged · ${turn.endsWith("allowed") ? turn : "closed"}`;
  if (!health) return mode === "off" ? undefined : `Jev Gate: ${mode}`;
  const { failure, isPaused, isInconclusive } = health;
  if (!failure)
    return `Jev Gate: ${mode} · ${isInconclusive ? "NOT JUDGING (no usable answers) · " : ""}${turn}`;
  const label = provider === "none" ? "no provider" : (LABELS[failure.code] ?? "errors");
  const isRoutine = turn === "idle" || turn === "degraded_continue";
  const effect = isRoutine ? { continue: "gate open", block: "prompts stop" }[fallback] : turn;
  return `Jev Gate: ${mode} · NOT JUDGING (${label}${isPaused ? ", paused" : ""})${mode === "enforce" ? ` · ${effect}` : ""}`;
}
