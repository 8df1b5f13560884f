import type { OptionReader } from "../reading/reader.ts";
import { mergeReplies } from "../reading/replies.ts";
import type { RunProcess } from "./process-port.ts";
import { readOutput } from "./read-output.ts";

export interface DecisionReaderOptions {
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

/** The keys with which coding agents reach their models. `decision` has no use for them. */
const AGENT_KEYS = [
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_AUTH_TOKEN",
  "ANTHROPIC_CUSTOM_HEADERS",
  "ANTHROPIC_FOUNDRY_API_KEY",
  "CLAUDE_CODE_OAUTH_TOKEN",
  "AWS_ACCESS_KEY_ID",
  "AWS_SECRET_ACCESS_KEY",
  "AWS_SESSION_TOKEN",
  "AWS_BEARER_TOKEN_BEDROCK",
  "GOOGLE_APPLICATION_CREDENTIALS",
  "GOOGLE_API_KEY",
  "GEMINI_API_KEY",
  "OPENAI_API_KEY",
  "OPENROUTER_API_KEY",
  "AI_GATEWAY_API_KEY",
];

/** Asks NobodyWho's `decision` program, one process a question, all at once. */
export function createDecisionReader(options: DecisionReaderOptions): OptionReader {
  const { mode, run, configDir, caller = "evenhand" } = options;
  const isJev = mode === "jev";
  const timeoutMs = options.deadlineMs ?? (isJev ? 3000 : 5000);
  const command = {
    // Without `--mode` the program may pass a local question on to Jev.
    argv: ["decision", "ask", "--caller", caller, "--mode", isJev ? "jev" : "local"] as const,
    removeEnv: [...AGENT_KEYS, CONFIG_DIR, ...(isJev ? [] : ["TYPESAFE_API_KEY"])],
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
