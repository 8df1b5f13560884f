import type { Hold } from "../checkpoint.ts";
import type { LoadedConfig, Mode } from "../config.ts";
import type { Failure } from "../failure.ts";

const CAUSES: Partial<Record<Failure["cause"], string>> = {
  missing_key:
    'There is no API key. Set TYPESAFE_API_KEY or run /login typesafe. A local server needs no key: add "provider": "ollama" (or "llama.cpp", "vllm") to jev-gate.json, with "baseUrl" and "model" if they are not the usual ones.',
  authentication: "The API key is missing or was refused. Check TYPESAFE_API_KEY, or run /login typesafe.",
  billing: "The account has no credit.",
  blocked:
    "The service's firewall refused this text, as it may for shell commands and system paths. The key and the service are fine; other wording may pass.",
  paused: "The service failed three times in a row, and is left alone for a minute.",
  timeout: "The service did not answer in time.",
  connection: "The service could not be reached. Check the network, or start the local server.",
  rate_limited: "The service's rate limit was reached.",
  invalid_config:
    "The key, the provider or the base URL cannot be used. A key needs https, except on loopback.",
  unknown_model: "The service has no such model.",
  cancelled: "The request was cancelled.",
};

export const explainFailure = ({ cause, code }: Failure): string =>
  `${CAUSES[cause] ?? "The service gave no usable answer."} (${code})`;

export function explainStoppedPrompt(failure: Failure): string {
  return `Jev Gate stopped this prompt, because its preflight failed under enforce block. ${explainFailure(failure)} To go on, run /jev-gate allow and send it again, or run /jev-gate enforce continue.`;
}

export function explainUnavailable(failure: Failure, mode: Mode): string {
  return `Jev Gate had no preflight, so this turn runs degraded${mode === "enforce" ? ", with the gate open" : ""}. ${explainFailure(failure)}`;
}

/** Why a call is held and what unlocks it, for the agent and the person alike. */
export function explainHold(hold: Hold, { config, problem }: LoadedConfig): string {
  const unlock = `Call jev-judge: a bool, or a choice or score with confidence of at least ${config.threshold}, opens the gate. Then retry this call. The user can also run /jev-gate allow, or change the mode with /jev-gate.`;
  switch (hold) {
    case "no_disposition":
      return `Jev Gate blocked this call: this turn has no completed judgment. ${unlock}`;
    case "degraded":
      return `Jev Gate blocked this call: this turn ran degraded, and the fallback is now block. ${unlock}`;
    case "judgment_running":
      return "Jev Gate blocked this call: a jev-judge call has not finished yet. Read its result and, if the gate opened, retry this call in your next message.";
    case "config_damaged":
      return `Jev Gate's config (jev-gate.json) is damaged: ${problem}. Guarded calls are blocked until the user fixes the file, or repairs it with /jev-gate <mode> <fallback>. Reading still works.`;
  }
}
