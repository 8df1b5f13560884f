import type { Setting } from "../config/config.ts";
import { CONFIG_RULE, type GateConfig } from "../config/config.ts";
import { hasChosenJudge, rulesOf } from "../gate/protect.ts";
import type { Runtime } from "../gate/runtime.ts";
import { scopeIn } from "../hosts/resolve-host.ts";
import { explainHold } from "../judge/explanations.ts";
import { failureOf } from "../judge/failure.ts";
import { describeGuarded } from "../judge/policy.ts";
import { joined, lines } from "../model/wording.ts";
import { judgesPrompts } from "../model/words.ts";
import { needsJudge } from "../rules/judge-rule.ts";
import { offerKeylessJudges } from "./choose-settings.ts";
import { unusedSettings } from "./parse-settings.ts";
import type { CommandPorts } from "./ports.ts";
import { FALLBACK_DESCRIPTIONS, MODE_DESCRIPTIONS } from "./words.ts";

const quoted = (names: readonly string[]): string =>
  names.map((name) => JSON.stringify(name)).join(", ") || "none";

/** Then no setting but the mode has any effect. */
const asksNobody = (runtime: Runtime, config: GateConfig): boolean =>
  config.mode === "protect" && !hasChosenJudge(runtime, config);

export function formatSettings(runtime: Runtime, config: GateConfig): string {
  const { mode, fallback, scope, threshold, bothOrders, model } = config;
  const uses = (key: Setting): boolean => !unusedSettings(config).includes(key);
  if (asksNobody(runtime, config)) return `Jev Gate mode: ${mode}`;
  const { provider } = runtime.shared.judgeFor(config);
  return joined(
    "; ",
    `Jev Gate mode: ${mode}; fallback: ${fallback}`,
    mode !== "protect" && `scope: ${scope}`,
    uses("threshold") && `threshold: ${threshold}`,
    mode !== "protect" && `both orders: ${uses("bothOrders") ? (bothOrders ? "on" : "off") : "always"}`,
    `provider: ${provider}${model && uses("model") ? ` (${JSON.stringify(model)})` : ""}`,
  );
}

export function formatPrivacy(runtime: Runtime, config: GateConfig): string {
  const { provider, url } = runtime.shared.judgeFor(config);
  const named = { host: "the provider of the host's own small model, on your login", none: "nobody" }[
    provider
  ];
  const destination = named ?? (url ? `${provider} at ${new URL(url).origin}` : "this program's own judge");
  if (config.mode !== "protect")
    return `Privacy: in observe, guide and enforce, prompt text and each subagent's assignment (up to 12,000 characters) go to ${destination}. So do what the agent gives ${runtime.host.judgeTool}, and a call that a rule's "forbid" is about. Credential shapes are masked first.`;
  return hasChosenJudge(runtime, config)
    ? `Privacy: only a call that a rule's "forbid" is about leaves this machine, with credential shapes masked. It goes to ${destination}.`
    : "Privacy: nothing leaves this machine.";
}

export async function formatStatus(runtime: Runtime, ports: CommandPorts): Promise<string> {
  const { host, shared } = runtime;
  const loaded = runtime.loadConfig();
  const { config, ignoredKeys } = loaded;
  const { mode, fallback, scope } = config;
  const place = lines(
    `Config: ${ports.configFile.path}`,
    ignoredKeys?.length && `Unknown keys in the config, ignored: ${quoted(ignoredKeys)}.`,
    ports.ignoredVariables?.length &&
      `Ignored, because the project sets them: ${ports.ignoredVariables.join(", ")}`,
  );
  if (loaded.problem) return lines(explainHold(host, "config_damaged", loaded), place);
  const judge = shared.judgeFor(config);
  const hasNoJudge = judgesPrompts(mode) && (await judge.whyUnready());
  const [{ failure }, project] = [judge.health(), await shared.guards.projectRules()];
  const own = rulesOf(runtime, config).filter(({ name }) => name !== CONFIG_RULE);
  const [all, isKeyless] = [[...own, ...project.rules], asksNobody(runtime, config)];
  const names = (rules: Readonly<typeof all>): string => quoted(rules.map(({ name }) => name));
  const modes = Object.entries(MODE_DESCRIPTIONS).map(
    ([name, about]) => `${name === mode ? ">" : " "} ${name}: ${about}`,
  );
  const free = mode !== "protect" && host.notGuarded?.[scopeIn(host, scope)];
  return lines(
    formatSettings(runtime, config),
    ...(mode === "protect"
      ? ["It asks you before the agent destroys uncommitted work that it did not make."]
      : modes),
    !isKeyless && `Fallback ${fallback}: ${FALLBACK_DESCRIPTIONS[fallback]}.`,
    all.length > 0 && `Your rules: ${names(own)}. The project's: ${names(project.rules)}.`,
    isKeyless &&
      all.some(needsJudge) &&
      'A rule with "forbid" always asks you, until you choose a provider to judge it.',
    ...project.problems,
    mode !== "protect" &&
      `Guarded${mode === "enforce" ? "" : " (in enforce only, so not now)"}: ${describeGuarded(host, scope)}.`,
    free && `Not guarded: ${free}; your own shell commands.`,
    failure && `The judge cannot be asked. ${failureOf(host, judge, failure).text}`,
    hasNoJudge && offerKeylessJudges(runtime),
    formatPrivacy(runtime, config),
    place,
  );
}
