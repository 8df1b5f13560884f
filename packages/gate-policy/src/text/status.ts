import { type GateState, turnOf } from "../checkpoint.ts";
import { FALLBACK_DESCRIPTIONS, MODE_DESCRIPTIONS } from "../command.ts";
import type { GateConfig, LoadedConfig, Scope } from "../config.ts";
import { destinationOf } from "../service.ts";
import { explainHold } from "./explanations.ts";
import { GUARDED } from "./policy.ts";

const NOT_GUARDED: Readonly<Record<Scope, string>> = {
  core: 'eval, hub, task, lsp, debug, MCP and other tools, which can also change files ("scope": "wide" guards them); reads; plan notes',
  wide: "reads, read-only devices and plan notes",
};

export function statusLine(
  { config, problem }: LoadedConfig,
  state: GateState,
  sessionId: string,
): string | undefined {
  if (problem) return "Jev Gate: config damaged · closed";
  if (config.mode === "off") return undefined;
  const idle = state.allowedSession === sessionId ? "next turn allowed" : "idle";
  return `Jev Gate: ${config.mode} · ${turnOf(state, sessionId)?.status ?? idle}`;
}

function describeDestination(config: GateConfig): string {
  const { provider, baseUrl } = destinationOf(config);
  const name = provider.name === "typesafe" ? "TypeSafe" : `a TypeSafe-compatible service (${provider.name})`;
  return `${name} at ${baseUrl ? new URL(baseUrl).origin : 'no address: set "baseUrl"'}`;
}

export function describeStatus(loaded: LoadedConfig): string {
  if (loaded.problem) return explainHold("config_damaged", loaded);
  const { config, ignoredKeys = [] } = loaded;
  const { mode, fallback, scope, threshold, bothOrders } = config;
  return [
    `Jev Gate mode: ${mode}; fallback: ${fallback}; scope: ${scope}; threshold: ${threshold}; both orders: ${bothOrders ? "on" : "off"}`,
    ...Object.entries(MODE_DESCRIPTIONS).map(
      ([name, description]) => `${name === mode ? ">" : " "} ${name}: ${description}`,
    ),
    `Fallback ${fallback}: ${FALLBACK_DESCRIPTIONS[fallback]}.`,
    `Guarded${mode === "enforce" ? "" : " (in enforce only, so not now)"}: ${GUARDED[scope]}.`,
    `Not guarded: ${NOT_GUARDED[scope]}; your own shell commands.`,
    "Any valid bool opens the gate, even a no. A weak choice or score does not.",
    `Privacy: except in off, prompt text and each subagent's assignment (the first 12,000 characters) go to ${describeDestination(config)}. What the agent gives jev-judge goes there in every mode. Credential shapes are masked first.`,
    ...(ignoredKeys.length > 0
      ? [`Unknown keys in the config, ignored: ${ignoredKeys.map((key) => JSON.stringify(key)).join(", ")}.`]
      : []),
  ].join("\n");
}
