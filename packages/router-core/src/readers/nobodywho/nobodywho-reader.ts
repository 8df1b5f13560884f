import { AGENT_KEYS } from "../../hosts/agent-keys.ts";
import type { OptionReader } from "../../reading/reader.ts";
import { mergeReplies } from "../../reading/replies.ts";
import type { RunProcess } from "./process-port.ts";
import { readOutput } from "./read-output.ts";

/** How to run NobodyWho's `decision` program. */
export interface NobodyWhoReaderOptions {
  readonly mode: "nobodywho" | "jev";
  readonly run: RunProcess;
  /** A path that `checkConfigDir` accepted. Only the children of `jev` get it. */
  readonly configDir?: string | undefined;
  /** The name in the program's own receipts. Default `evenhand`. */
  readonly caller?: string;
  /** Default 5,000 for `nobodywho` and 3,000 for `jev`. */
  readonly deadlineMs?: number | undefined;
}

const CONFIG_DIR = "DECISION_ROUTER_CONFIG_DIR";

/** Asks NobodyWho's `decision` program, one process a question, all at once. */
export function createNobodyWhoReader(options: NobodyWhoReaderOptions): OptionReader {
  const { mode, run, configDir, caller = "evenhand" } = options;
  const isJev = mode === "jev";
  const timeoutMs = options.deadlineMs ?? (isJev ? 3000 : 5000);
  const command = {
    // Without `--mode` the program may pass a local question on to Jev.
    argv: ["decision", "ask", "--caller", caller, "--mode", isJev ? "jev" : "local"] as const,
    removeEnv: [...AGENT_KEYS, "EVENHAND_API_KEY", CONFIG_DIR, ...(isJev ? [] : ["TYPESAFE_API_KEY"])],
    addEnv: Object.fromEntries(isJev && configDir ? [[CONFIG_DIR, configDir]] : []),
    timeoutMs,
  };
  return {
    kind: "options",
    provider: mode,
    deadlineMs: timeoutMs,
    needsReceipt: true,
    async ask({ state, questions, signal }) {
      const replies = questions.map(async (question) => {
        // On stdin, because an argument would show the prompt in the process list.
        const stdin = JSON.stringify({
          state,
          question: question.text,
          choices: question.options,
          allow_abstain: false,
        });
        return readOutput(question, await run({ ...command, stdin, signal }));
      });
      return mergeReplies(await Promise.all(replies));
    },
  };
}
