import { readConfig } from "../config/config.ts";
import { allow } from "../gate/calls.ts";
import { hasChosenJudge, protects, rulesOf } from "../gate/protect.ts";
import type { Runtime } from "../gate/runtime.ts";
import { explainHold } from "../judge/explanations.ts";
import { chooseInDialogs } from "./choose-settings.ts";
import { parseSettings } from "./parse-settings.ts";
import type { CommandPorts, CommandReply } from "./ports.ts";
import { formatReceipts } from "./receipt-table.ts";
import { saveSettings } from "./save-settings.ts";
import { formatStatus } from "./status.ts";
import { formatSummary } from "./summary.ts";
import { formatHelp, usageIn } from "./words.ts";

const info = (text: string): CommandReply => ({ text, level: "info" });

/** Outside `enforce` an allowance would open nothing, and cost the next prompt its preflight. */
function allowTurn(runtime: Runtime): string {
  const { mode } = runtime.loadConfig().config;
  if (mode !== "enforce") return `Jev Gate holds no turn in ${mode}, so there is nothing to allow.`;
  return `Jev Gate is open for ${allow(runtime) === "this-turn" ? "this turn" : "your next prompt"} only.`;
}

async function test(runtime: Runtime, subject: string): Promise<string> {
  const { host, shared } = runtime;
  const loaded = runtime.loadConfig();
  const { config } = loaded;
  if (loaded.problem) return explainHold(host, "config_damaged", loaded);
  const found = await shared.guards.test(subject, {
    rules: rulesOf(runtime, config),
    hasJudge: hasChosenJudge(runtime, config),
    tools: host.tools,
  });
  return protects(config)
    ? found
    : `${found}\nThat is in protect or enforce. In ${config.mode}, the mode now, nothing is asked.`;
}

async function choose(runtime: Runtime, ports: CommandPorts): Promise<CommandReply | undefined> {
  const { configFile, dialogs } = ports;
  if (!dialogs) return info(await formatStatus(runtime, ports));
  // Read before the dialogs, so that a change made while they are open is noticed.
  const current = configFile.readText();
  const { config, problem } = readConfig(current, configFile.defaults);
  if (problem) return { text: await formatStatus(runtime, ports), level: "error" };
  const change = await chooseInDialogs(runtime, dialogs, config, current);
  return change && saveSettings(runtime, ports, current, change);
}

async function carryOut(
  runtime: Runtime,
  args: string,
  ports: CommandPorts,
): Promise<CommandReply | undefined> {
  const words = args.toLowerCase();
  if (words === "") return choose(runtime, ports);
  if (["help", "--help", "-h", "?"].includes(words)) return info(formatHelp(runtime.host));
  if (/^status(?:\s|$)/.test(words)) return info(await formatStatus(runtime, ports));
  if (/^test(?:\s|$)/.test(words)) return info(await test(runtime, args.slice("test".length).trim()));
  if (words === "summary") return info(formatSummary(runtime, ports));
  if (words === "receipts") return info(formatReceipts(ports.storedReceipts()));
  if (words === "allow") return info(allowTurn(runtime));
  const change = parseSettings(args);
  if (typeof change === "string") throw new Error(change);
  // The word may be a pasted key, so it is not repeated.
  if (!change) return { text: usageIn(runtime.host), level: "error" };
  return saveSettings(runtime, ports, ports.configFile.readText(), change);
}

export async function runCommand(
  runtime: Runtime,
  args: string,
  ports: CommandPorts,
): Promise<CommandReply | undefined> {
  if (ports.isFromSubagent) {
    const text = `Jev Gate ignored a subagent's ${runtime.host.command ?? "command"}: only you can run it.`;
    return { text, level: "warning" };
  }
  try {
    return await carryOut(runtime, args.trim(), ports);
  } catch (error) {
    return { text: `Jev Gate saved nothing: ${(error as Error).message}`, level: "error" };
  }
}
