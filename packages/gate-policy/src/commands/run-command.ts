import { readConfig } from "../config/config.ts";
import { personAllowed } from "../gate/prompts.ts";
import type { Runner } from "../gate/runner.ts";
import { hasChosenJudge } from "../gate/view.ts";
import { explainHold } from "../judge/explanations.ts";
import { protects } from "../model/words.ts";
import { tryOut } from "../rules/try-out.ts";
import { chooseInDialogs } from "./choose-settings.ts";
import type { CommandPorts, CommandReply } from "./ports.ts";
import { saveSettings } from "./save-settings.ts";
import { formatStatus } from "./status.ts";
import { formatReceipts, formatSummary } from "./summary.ts";
import { formatHelp, parseSettings, usageIn } from "./words.ts";

/** The answer to a command that saves nothing. Undefined for any other. */
async function answer(runner: Runner, args: string, ports: CommandPorts): Promise<string | undefined> {
  const [view, words] = [runner.view(), args.toLowerCase()];
  const {
    host,
    rules,
    config: { mode },
  } = view;
  if (["help", "--help", "-h", "?"].includes(words)) return formatHelp(host);
  if (/^status(?:\s|$)/.test(words) || (!words && !ports.dialogs)) return formatStatus(runner, ports);
  if (words === "summary") return formatSummary(view, ports);
  if (words === "receipts") return formatReceipts(ports.storedReceipts());
  if (words === "allow") {
    // Outside `enforce` an allowance would open nothing, and cost the next prompt its preflight.
    if (mode !== "enforce") return `Jev Gate holds no turn in ${mode}, so there is nothing to allow.`;
    runner.send(personAllowed(view));
    return `Jev Gate is open for ${view.turn ? "this turn" : "your next prompt"} only.`;
  }
  if (!/^test(?:\s|$)/.test(words)) return undefined;
  if (view.problem) return explainHold(host, "config_damaged", view);
  const options = { rules, hasJudge: hasChosenJudge(view), tools: host.tools };
  const found = await tryOut(args.slice("test".length), options, await runner.root.project(true));
  return protects(mode)
    ? found
    : `${found}\nThat is in protect or enforce. In ${mode}, the mode now, nothing is asked.`;
}

async function changeSettings(
  runner: Runner,
  args: string,
  ports: CommandPorts,
): Promise<CommandReply | undefined> {
  const { configFile, dialogs } = ports;
  // Read before the dialogs, so that a change made while they are open is noticed.
  const current = configFile.readText();
  if (args || !dialogs) {
    const change = parseSettings(args);
    // The word may be a pasted key, so it is not repeated.
    return change
      ? saveSettings(runner, ports, current, change)
      : { text: usageIn(runner.host), level: "error" };
  }
  const { config, problem } = readConfig(current, configFile.defaults);
  if (problem) return { text: await formatStatus(runner, ports), level: "error" };
  const change = await chooseInDialogs(runner, dialogs, config, current);
  return change && saveSettings(runner, ports, current, change);
}

export async function runCommand(
  runner: Runner,
  args: string,
  ports: CommandPorts,
): Promise<CommandReply | undefined> {
  if (ports.isFromSubagent) {
    const text = `Jev Gate ignored a subagent's ${runner.host.command ?? "command"}: only you can run it.`;
    return { text, level: "warning" };
  }
  try {
    const text = await answer(runner, args.trim(), ports);
    return text === undefined ? await changeSettings(runner, args.trim(), ports) : { text, level: "info" };
  } catch (error) {
    return { text: `Jev Gate saved nothing: ${(error as Error).message}`, level: "error" };
  }
}
