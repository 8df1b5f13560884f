import type { OpenJudge } from "@evenhand/jev-client";
import { CONFIG_RULE, type GateConfig, type Setting } from "../config/config.ts";
import type { Runner } from "../gate/runner.ts";
import { hasChosenJudge, type View } from "../gate/view.ts";
import { scopeIn } from "../hosts/host.ts";
import { explainHold } from "../judge/explanations.ts";
import { describeGuarded } from "../judge/policy.ts";
import { failureOf } from "../judge/reply.ts";
import { joined, lines } from "../model/wording.ts";
import { judgesPrompts } from "../model/words.ts";
import type { Rules } from "../rules/inspect.ts";
import { needsJudge } from "../rules/judge-rule.ts";
import { offerKeylessJudges } from "./choose-settings.ts";
import type { CommandPorts } from "./ports.ts";
import { FALLBACK_DESCRIPTIONS, MODE_DESCRIPTIONS } from "./words.ts";

const quoted = (names: readonly string[]): string =>
  names.map((name) => JSON.stringify(name)).join(", ") || "none";
const namesOf = (rules: Rules): string => quoted(rules.map(({ name }) => name));

/** Then no setting but the mode has any effect. */
const asksNobody = (view: View): boolean => view.config.mode === "protect" && !hasChosenJudge(view);

/** The settings that this provider does not read. */
export function unusedSettings({ provider }: GateConfig): readonly Setting[] {
  if (provider === "host") return ["baseUrl", "model", "threshold", "bothOrders"];
  return provider === "chat" ? ["bothOrders"] : [];
}

export function formatSettings(view: View, { provider, isGeneral }: OpenJudge): string {
  const { mode, fallback, scope, threshold, bothOrders, model } = view.config;
  if (asksNobody(view)) return `Jev Gate mode: ${mode}`;
  return joined(
    "; ",
    `Jev Gate mode: ${mode}; fallback: ${fallback}`,
    mode !== "protect" && `scope: ${scope}`,
    provider !== "host" && `threshold: ${threshold}`,
    mode !== "protect" && `both orders: ${isGeneral ? "always" : bothOrders ? "on" : "off"}`,
    `provider: ${provider}${model && provider !== "host" ? ` (${JSON.stringify(model)})` : ""}`,
  );
}

export function formatPrivacy(view: View, { provider, url }: OpenJudge): string {
  if (asksNobody(view)) return "Privacy: nothing leaves this machine.";
  const named = { host: "the provider of the host's own small model, on your login", none: "nobody" }[
    provider
  ];
  const destination = named ?? (url ? `${provider} at ${new URL(url).origin}` : "this program's own judge");
  return view.config.mode === "protect"
    ? `Privacy: only a call that a rule's "forbid" is about leaves this machine, with credential shapes masked. It goes to ${destination}.`
    : `Privacy: in observe, guide and enforce, prompt text and each subagent's assignment (up to 12,000 characters) go to ${destination}. So do what the agent gives ${view.host.judgeTool}, and a call that a rule's "forbid" is about. Credential shapes are masked first.`;
}

export async function formatStatus(
  runner: Runner,
  { configFile, ignoredVariables }: CommandPorts,
): Promise<string> {
  const view = runner.view();
  const { host, config, ignoredKeys } = view;
  const { mode, fallback, scope } = config;
  const place = lines(
    `Config: ${configFile.path}`,
    ignoredKeys?.length && `Unknown keys in the config, ignored: ${quoted(ignoredKeys)}.`,
    ignoredVariables?.length && `Ignored, because the project sets them: ${ignoredVariables.join(", ")}`,
  );
  if (view.problem) return lines(explainHold(host, "config_damaged", view), place);
  const judge = runner.judgeFor(config);
  const hasNoJudge = judgesPrompts(mode) && (await judge.whyUnready());
  const { failure } = judge.health();
  const { rules: projects = [], problems = [] } = (await runner.root.project())?.own ?? {};
  const own = view.rules.filter(({ name }) => name !== CONFIG_RULE);
  const [all, isProtect] = [[...own, ...projects], mode === "protect"];
  const modes = Object.entries(MODE_DESCRIPTIONS).map(
    ([name, about]) => `${name === mode ? ">" : " "} ${name}: ${about}`,
  );
  const free = host.notGuarded?.[scopeIn(host, scope)];
  return lines(
    formatSettings(view, judge),
    isProtect
      ? "It asks you before the agent destroys uncommitted work that it did not make."
      : lines(...modes),
    !asksNobody(view) && `Fallback ${fallback}: ${FALLBACK_DESCRIPTIONS[fallback]}.`,
    all.length && `Your rules: ${namesOf(own)}. The project's: ${namesOf(projects)}.`,
    asksNobody(view) &&
      all.some(needsJudge) &&
      'A rule with "forbid" always asks you, until you choose a provider to judge it.',
    ...problems,
    !isProtect &&
      `Guarded${mode === "enforce" ? "" : " (in enforce only, so not now)"}: ${describeGuarded(host, scope)}.`,
    !isProtect && free && `Not guarded: ${free}; your own shell commands.`,
    failure && `The judge cannot be asked. ${failureOf(host, judge, failure).text}`,
    hasNoJudge && offerKeylessJudges(runner),
    formatPrivacy(view, judge),
    place,
  );
}
