import type { JevError, OpenJudge } from "@evenhand/jev-client";
import { toToken } from "@evenhand/ledger";
import { readConfig, rewriteConfig, type SettingsChange } from "../config/config.ts";
import type { Runner } from "../gate/runner.ts";
import { failureOf } from "../judge/reply.ts";
import { joined, lines } from "../model/wording.ts";
import { judgesPrompts } from "../model/words.ts";
import { isScopeUnchosen, offerKeylessJudges } from "./choose-settings.ts";
import type { CommandPorts, CommandReply } from "./ports.ts";
import { formatPrivacy, formatSettings, unusedSettings } from "./status.ts";

const SLOW_PROBE_MS = 1500;

/** Asks a fixed question. Nothing else tells the person which model `host` spends their login on: it may be the main one. */
async function probe(
  { host, ports, clock }: Runner,
  judge: OpenJudge,
): Promise<{ report: string; error?: JevError }> {
  const cancelNotice = clock.after(SLOW_PROBE_MS, () =>
    ports.notify?.("Jev Gate is checking the judge…", "info"),
  );
  try {
    const { model } = await judge.check().finally(cancelNotice);
    const lent = judge.provider === "host" && toToken(model);
    return {
      report: lent ? `The judge is ${lent}, which is asked twice each time.` : "The service answered.",
    };
  } catch (thrown) {
    const error = thrown as JevError;
    return { report: `The check of the service failed. ${failureOf(host, judge, error).text}`, error };
  }
}

/**
 * Probes the judge, then saves. `current` is the text that the change was chosen over. Throws, with a message for the
 * person, if the change leaves no valid config.
 */
export async function saveSettings(
  runner: Runner,
  { configFile, dialogs }: CommandPorts,
  current: string | undefined,
  change: SettingsChange,
): Promise<CommandReply> {
  const run = (args: string): string => `"${joined(" ", runner.host.command, args)}"`;
  const text = rewriteConfig(current, change, configFile.defaults);
  const { config, problem } = readConfig(text, configFile.defaults);
  const { mode, fallback, provider } = config;
  const forServer = `For a server of yours, run ${run("provider chat baseUrl URL model NAME")}.`;
  if (problem) throw new Error(joined(" ", `${problem}.`, change.provider === "chat" && forServer));
  // Saving these would let the person believe that their prompts go there.
  if (provider === "host" && (change.baseUrl || change.model))
    throw new Error(
      `the provider host takes no baseUrl or model, since the host's own settings choose. ${forServer}`,
    );

  const [view, judge] = [{ ...runner.view(), config }, runner.judgeFor(config)];
  const isNewJudge = ["provider", "baseUrl", "model"].some((key) => key in change);
  const needsProbe = judgesPrompts(mode)
    ? isNewJudge || change.mode || change.fallback
    : isNewJudge && mode === "protect" && provider !== "none";
  const { report, error } = needsProbe ? await probe(runner, judge) : {};
  const offer = error && (error.code === "missing_key" || provider === "none") && offerKeylessJudges(runner);
  const question = `${report} Until then, enforce block stops every prompt. Save it anyway?`;
  if (offer && mode === "enforce" && fallback === "block" && !(await dialogs?.confirm("Jev Gate", question)))
    return {
      text: lines(`Not saved: enforce block would stop every prompt. ${report}`, offer),
      level: "warning",
    };

  await configFile.save(text, current);
  const unused = unusedSettings(config).filter((key) => change[key] != null);
  const reply = lines(
    joined(" ", "Saved.", report),
    formatSettings(view, judge),
    unused.length && `No effect while the provider is ${provider}: ${unused.join(", ")}.`,
    (isNewJudge || "mode" in change) && formatPrivacy(view, judge),
    change.mode === "protect" && `${run("test git reset --hard")} shows what would happen to a command.`,
    change.mode === "observe" && `After a few prompts, ${run("summary")} shows what enforce would have held.`,
    change.mode === "enforce" &&
      isScopeUnchosen(config, text) &&
      `Scope core guards every shell command. ${run("scope changes")} lets read-only ones through.`,
    mode === "off" && !change.mode && `The gate is off. ${run("protect")} turns it on, with no key.`,
    offer,
    `Config: ${configFile.path}`,
  );
  return { text: reply, level: error ? "warning" : "info" };
}
