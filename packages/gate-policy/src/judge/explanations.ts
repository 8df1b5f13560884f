import type { LoadedConfig } from "../config/config.ts";
import type { Host } from "../hosts/host.ts";
import type { HoldReason, Mode } from "../model/words.ts";
import type { JudgeFailure } from "./reply.ts";

export const howToAllow = ({ command }: Host): string =>
  command ? `run ${command} allow` : "allow one turn";

export function explainStoppedPrompt(host: Host, failure: JudgeFailure): string {
  const relax = host.command ? `run ${host.command} enforce continue` : "set the fallback to continue";
  return `Jev Gate stopped this prompt, because its preflight failed under enforce block. ${failure.text} To go on, ${howToAllow(host)} and send it again, or ${relax}.`;
}

export const explainUnanswered = ({ text }: JudgeFailure, mode: Mode): string =>
  `Jev Gate had no preflight${mode === "enforce" ? ", so the gate stays closed until a judgment" : ""}. ${text}`;

const MEANWHILE: Partial<Record<Mode, string>> = {
  observe: ", so prompts are not observed",
  guide: ", so turns run degraded, with no signals",
  enforce: ", so turns run degraded, with the gate open",
};

export function explainOutage({ command }: Host, { text, error }: JudgeFailure, mode: Mode): string {
  const keyless =
    error.code === "missing_key" && command
      ? ` Or run ${command}, and let the host's own model or a local server judge.`
      : "";
  return `Jev Gate is not judging${MEANWHILE[mode] ?? ""}. ${text}${keyless} The status line shows this until it ends.`;
}

export const explainSubagentHold = (host: Host, tool: string): string =>
  `Jev Gate is holding a subagent's ${tool} until that subagent has a judgment. To open this turn for all agents, ${howToAllow(host)}.`;

/** Why a call is held and what unlocks it, for the agent and the person alike. */
export function explainHold(host: Host, hold: HoldReason, { config, problem }: LoadedConfig): string {
  const { command, configName, judgeTool } = host;
  const enough =
    config.provider === "host"
      ? "a clear answer"
      : `a bool, or a choice or score with confidence of at least ${config.threshold},`;
  const unlock = `Call ${judgeTool}: ${enough} opens the gate, unless it says not to go on. Then retry this call. The user can also ${howToAllow(host)}, or change the mode${command ? ` with ${command}` : ""}.`;
  switch (hold) {
    case "no_disposition":
      return `Jev Gate blocked this call: this turn has no completed judgment. ${unlock}`;
    case "said_no":
      return `Jev Gate blocked this call: the judge said not to go on. Gather more evidence or find a safer way, then ask ${judgeTool} a bool at risk, evidence_sufficiency or delivery_readiness. Or stop and tell the user, who can ${howToAllow(host)}.`;
    case "degraded":
      return `Jev Gate blocked this call: this turn ran degraded, and the fallback is now block. ${unlock}`;
    case "judgment_running":
      return `Jev Gate blocked this call: a ${judgeTool} call has not finished yet. Read its result and, if the gate opened, retry this call in your next message.`;
    case "config_damaged": {
      return `Jev Gate's config${configName ? ` (${configName})` : ""} is damaged: ${problem}. Guarded calls are blocked until the user fixes it. Reading still works.`;
    }
  }
}
