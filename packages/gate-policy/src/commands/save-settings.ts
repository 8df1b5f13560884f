import type { JevError } from "@evenhand/jev-client";
import { toToken } from "@evenhand/ledger";
import { type GateConfig, readConfig } from "../config/config.ts";
import { rewriteConfig, type SettingsChange } from "../config/rewrite-config.ts";
import type { Runtime } from "../gate/runtime.ts";
import { failureOf } from "../judge/failure.ts";
import { judgesPrompts } from "../model/words.ts";
import { namesScope, offerKeylessJudges } from "./choose-settings.ts";
import { unusedSettings } from "./parse-settings.ts";
import type { CommandPorts, CommandReply } from "./ports.ts";
import { formatPrivacy, formatSettings } from "./status.ts";

const SLOW_PROBE_MS = 1500;

/** Throws, with a message for the person, if the new text is no valid config. */
function validate(
  { host }: Runtime,
  { config, problem }: ReturnType<typeof readConfig>,
  change: SettingsChange,
): GateConfig {
  const example = `${host.command ? `${host.command} ` : ""}provider chat baseUrl URL model NAME`;
  if (problem) throw new Error(`${problem}.${change.provider === "chat" ? ` Run: ${example}` : ""}`);
  // Saving these would let the person believe that their prompts go there.
  if (config.provider === "host" && (change.baseUrl || change.model))
    throw new Error(
      `the provider host takes no baseUrl or model, since the host's own settings choose. For a server of yours, run: ${example}`,
    );
  return config;
}

/** Asks a fixed question. Nothing else tells the person which model `host` spends their login on: it may be the main one. */
async function probe(
  { host, shared, ports, clock }: Runtime,
  config: GateConfig,
): Promise<{ report: string; error?: JevError }> {
  const judge = shared.judgeFor(config);
  const cancelNotice = clock.after(SLOW_PROBE_MS, () =>
    ports.notify?.("Jev Gate is checking the judge…", "info"),
  );
  try {
    const model = toToken((await judge.check().finally(cancelNotice)).model);
    return {
      report:
        config.provider === "host" && model
          ? `The judge is ${model}, which is asked twice each time.`
          : "The service answered.",
    };
  } catch (error) {
    const { text } = failureOf(host, judge, error as JevError);
    return { report: `The check of the service failed. ${text}`, error: error as JevError };
  }
}

/** The settings, where text now goes, and what to do next. `status` has the rest. */
function describeSaved(runtime: Runtime, config: GateConfig, change: SettingsChange, text: string): string[] {
  const run = (args: string): string => `"${[runtime.host.command, args].filter(Boolean).join(" ")}"`;
  const unused = unusedSettings(config).filter((key) => change[key] != null);
  return [
    formatSettings(runtime, config),
    unused.length > 0 && `No effect while the provider is ${config.provider}: ${unused.join(", ")}.`,
    ["mode", "provider", "baseUrl"].some((key) => key in change) && formatPrivacy(runtime, config),
    change.mode === "protect" && `${run("test git reset --hard")} shows what would happen to a command.`,
    change.mode === "observe" && `After a few prompts, ${run("summary")} shows what enforce would have held.`,
    change.mode === "enforce" &&
      config.scope === "core" &&
      !namesScope(text) &&
      `Scope core guards every shell command. ${run("scope changes")} lets read-only ones through.`,
    config.mode === "off" && !change.mode && `The gate is off. ${run("protect")} turns it on, with no key.`,
  ].filter((line) => typeof line === "string");
}

/**
 * Probes the judge, then saves. `current` is the text that the change was chosen over. `enforce block` with no judge
 * would stop every prompt, so that is confirmed first.
 */
export async function saveSettings(
  runtime: Runtime,
  { configFile, dialogs }: CommandPorts,
  current: string | undefined,
  change: SettingsChange,
): Promise<CommandReply> {
  const text = rewriteConfig(current, change, configFile.defaults);
  const config = validate(runtime, readConfig(text, configFile.defaults), change);
  const changes = (...keys: string[]): boolean => keys.some((key) => key in change);
  const needsProbe = changes("provider", "baseUrl", "model")
    ? config.mode !== "off" && (config.mode !== "protect" || config.provider !== "none")
    : changes("mode", "fallback") && judgesPrompts(config.mode);
  const { report = "", error } = needsProbe ? await probe(runtime, config) : {};
  const hasNoJudge = error?.code === "missing_key" || (error !== undefined && config.provider === "none");
  const offer = hasNoJudge ? [offerKeylessJudges(runtime)] : [];

  const wouldStopAll = hasNoJudge && config.mode === "enforce" && config.fallback === "block";
  const question = `${report} Until then, enforce block stops every prompt. Save it anyway?`;
  if (wouldStopAll && !(await dialogs?.confirm("Jev Gate", question)))
    return {
      text: [`Not saved: enforce block would stop every prompt. ${report}`, ...offer].join("\n"),
      level: "warning",
    };
  await configFile.save(text, current);
  const lines = [`Saved. ${report}`.trim(), ...describeSaved(runtime, config, change, text), ...offer];
  return { text: [...lines, `Config: ${configFile.path}`].join("\n"), level: error ? "warning" : "info" };
}
