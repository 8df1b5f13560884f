import type { GateConfig } from "../config/config.ts";
import type { Setting } from "../config/rewrite-config.ts";
import { hasChosenJudge, rulesOf } from "../gate/protect.ts";
import type { Runtime } from "../gate/runtime.ts";
import { scopeIn } from "../hosts/resolve-host.ts";
import { explainHold } from "../judge/explanations.ts";
import { failureOf } from "../judge/failure.ts";
import { describeGuarded } from "../judge/policy.ts";
import { judgesPrompts, type Scope } from "../model/words.ts";
import { offerKeylessJudges } from "./choose-settings.ts";
import { unusedSettings } from "./parse-settings.ts";
import type { CommandPorts } from "./ports.ts";
import { FALLBACK_DESCRIPTIONS, MODE_DESCRIPTIONS } from "./words.ts";

const NOT_GUARDED: Readonly<Record<Scope, string>> = {
  core: "other tools, which may also change files (scope changes guards them); reads",
  changes: "reads, and shell commands that provably only read",
  wide: "reads",
};

const quoted = (names: readonly string[]): string => names.map((name) => JSON.stringify(name)).join(", ");

function describeDestination({ shared }: Runtime, config: GateConfig): string {
  const { provider, url } = shared.judgeFor(config);
  if (provider === "none") return "nobody, since no provider is named";
  if (provider === "host") return "the provider of the host's own small model, on your login";
  const kind = provider === "chat" ? "an OpenAI-compatible server" : "a TypeSafe-compatible service";
  const name = provider === "typesafe" ? "TypeSafe" : `${kind} (${provider})`;
  return url ? `${name} at ${new URL(url).origin}` : "the judge that this program supplies";
}

export function formatSettings(runtime: Runtime, config: GateConfig): string {
  const { mode, fallback, scope, threshold, bothOrders, model } = config;
  const uses = (key: Setting): boolean => !unusedSettings(config).includes(key);
  const isUnchosen = mode === "protect" && !hasChosenJudge(runtime, config);
  const provider = isUnchosen ? "none chosen" : runtime.shared.judgeFor(config).provider;
  const shown = [
    `Jev Gate mode: ${mode}; fallback: ${fallback}`,
    mode !== "protect" && `scope: ${scope}`,
    !isUnchosen && uses("threshold") && `threshold: ${threshold}`,
    mode !== "protect" && `both orders: ${uses("bothOrders") ? (bothOrders ? "on" : "off") : "always"}`,
    `provider: ${provider}${model && uses("model") ? ` (${JSON.stringify(model)})` : ""}`,
  ];
  return shown.filter(Boolean).join("; ");
}

export function formatPrivacy(runtime: Runtime, config: GateConfig): string {
  const destination = describeDestination(runtime, config);
  if (config.mode !== "protect")
    return `Privacy: in observe, guide and enforce, prompt text and each subagent's assignment (up to 12,000 characters) go to ${destination}. So do what the agent gives ${runtime.host.judgeTool}, and a call that a rule's "forbid" is about. Credential shapes are masked first.`;
  return hasChosenJudge(runtime, config)
    ? `Privacy: only a call that a rule's "forbid" is about leaves this machine, with credential shapes masked. It goes to ${destination}.`
    : 'Privacy: nothing leaves this machine. A rule with "forbid" asks you, until you choose a provider.';
}

async function describeRules(runtime: Runtime, config: GateConfig): Promise<string[]> {
  const project = await runtime.shared.guards.projectRules();
  const names = (rules: readonly { name: string }[]): string =>
    quoted(rules.map(({ name }) => name)) || "none";
  return [
    `Your rules: ${names(rulesOf(runtime, config))}. The project's: ${names(project.rules)}.`,
    ...project.problems,
  ];
}

async function describeJudging(runtime: Runtime, config: GateConfig): Promise<string[]> {
  const { host } = runtime;
  const { mode, scope } = config;
  const judge = runtime.shared.judgeFor(config);
  const hasNoKey = judgesPrompts(mode) && (await judge.whyUnready());
  const { failure } = judge.health();
  const trouble = hasNoKey
    ? `There is no API key or no judge, so nothing can be judged. ${offerKeylessJudges(runtime)}`
    : failure && `The last request was not judged. ${failureOf(host, judge, failure).text}`;
  const guarded = [
    `Guarded${mode === "enforce" ? "" : " (in enforce only, so not now)"}: ${describeGuarded(host, scope)}.`,
    `Not guarded: ${(host.notGuarded ?? NOT_GUARDED)[scopeIn(host, scope)]}; your own shell commands.`,
  ];
  return [...(mode === "protect" ? [] : guarded), ...(trouble ? [trouble] : [])];
}

export async function formatStatus(
  runtime: Runtime,
  { configFile, ignoredVariables = [] }: CommandPorts,
): Promise<string> {
  const loaded = runtime.loadConfig();
  const { config, ignoredKeys = [] } = loaded;
  const place = [
    `Config: ${configFile.path}`,
    ...(ignoredKeys.length > 0 ? [`Unknown keys in the config, ignored: ${quoted(ignoredKeys)}.`] : []),
    ...(ignoredVariables.length > 0
      ? [`Ignored, because the project sets them: ${ignoredVariables.join(", ")}`]
      : []),
  ];
  if (loaded.problem) return [explainHold(runtime.host, "config_damaged", loaded), ...place].join("\n");
  return [
    formatSettings(runtime, config),
    ...Object.entries(MODE_DESCRIPTIONS).map(
      ([name, about]) => `${name === config.mode ? ">" : " "} ${name}: ${about}`,
    ),
    `Fallback ${config.fallback}: ${FALLBACK_DESCRIPTIONS[config.fallback]}.`,
    ...(await describeRules(runtime, config)),
    ...(await describeJudging(runtime, config)),
    formatPrivacy(runtime, config),
    ...place,
  ].join("\n");
}
