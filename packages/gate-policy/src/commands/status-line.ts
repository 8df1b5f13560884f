import type { Runtime } from "../gate/runtime.ts";
import type { Mode } from "../model/words.ts";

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

function describeTurn({ turn, state, sessionId }: Runtime, mode: Mode): string {
  if (!turn) return state.allowedSession === sessionId() ? "next turn allowed" : "idle";
  if (mode !== "observe" && turn.awaitsPreflight && turn.promptKey) return "asking the judge…";
  if (mode !== "enforce") return "holds nothing";
  return turn.isRefused && !turn.isAllowed ? "the judge said no" : turn.status;
}

export function statusLine(runtime: Runtime): string | undefined {
  const { config, problem } = runtime.loadConfig();
  const { mode, fallback } = config;
  const turn = describeTurn(runtime, mode);
  if (problem) return `Jev Gate: config damaged · ${turn.endsWith("allowed") ? turn : "closed"}`;
  if (mode === "off") return undefined;
  // A rule whose judge fails says so at the call.
  if (mode === "protect") return "Jev Gate: protect";
  const { failure, isPaused, isInconclusive } = runtime.shared.judgeFor(config).health();
  if (!failure)
    return `Jev Gate: ${mode} · ${isInconclusive ? "NOT JUDGING (no usable answers) · " : ""}${turn}`;
  const label = config.provider === "none" ? "no provider" : (LABELS[failure.code] ?? "errors");
  const isRoutine = turn === "idle" || turn === "degraded_continue";
  const effect = isRoutine ? { continue: "gate open", block: "prompts stop" }[fallback] : turn;
  return `Jev Gate: ${mode} · NOT JUDGING (${label}${isPaused ? ", paused" : ""})${mode === "enforce" ? ` · ${effect}` : ""}`;
}
