import { AGENT_KEYS } from "../../hosts/agent-keys.ts";
import type { Answer, OptionReader, Reply } from "../../reading/reader.ts";
import { sumUsage } from "../../reading/reading.ts";
import type { ProcessResult, ReaderSettings, RunProcess } from "../reader-ports.ts";

const CONFIG_DIR = "DECISION_ROUTER_CONFIG_DIR";
/** After the processes' deadline, time to end them and to hand over the answers of the others. */
const GRACE_MS = 100;

/** Only these fields are read, and a reading keeps no free text of theirs. The program's notes and errors go nowhere. */
interface Output {
  readonly request_id?: string;
  readonly skipped?: string;
  readonly decision?: {
    readonly provider?: string;
    readonly choice?: string;
    readonly abstain?: boolean;
    readonly model?: string;
    readonly latency_ms?: number;
    readonly fallback_reason?: string;
    readonly details?: { readonly usage?: { readonly input_tokens: number; readonly output_tokens: number } };
  };
}

function parseLastLine(stdout: string): Output | undefined {
  try {
    return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  } catch {
    return undefined;
  }
}

/** What one run of `decision` answered. The program exits 0 on most failures, so the output decides. */
function answerIn(result: ProcessResult): Partial<Answer> & Pick<Reply, "usage"> {
  if ("failure" in result) return result;
  if (result.exitCode !== 0) return { failure: `exit_${result.exitCode}` };
  const output = parseLastLine(result.stdout);
  if (!output) return { failure: "not_json" };
  const { request_id: receipt, decision, skipped = "unknown" } = output;
  if (!/^[\w-]{8,64}$/.test(receipt ?? "")) return { failure: "no_receipt" };
  if (!decision) return { receipt, failure: `skipped_${skipped}` };
  const usage = decision.details?.usage;
  return {
    receipt,
    choice: decision.abstain ? null : decision.choice,
    provider: decision.provider ?? "unknown",
    model: decision.model,
    failure: decision.fallback_reason,
    latencyMs: decision.latency_ms,
    usage: usage && { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens },
  };
}

/** Asks NobodyWho's `decision` program, one process a question, all at once. `configDir` has passed `checkConfigDir`. */
export function createNobodyWhoReader(
  mode: "nobodywho" | "jev",
  run: RunProcess,
  { configDir, caller = "evenhand", deadlineMs }: ReaderSettings,
): OptionReader {
  const isJev = mode === "jev";
  const timeoutMs = deadlineMs ?? (isJev ? 3000 : 5000);
  const command = {
    // Without `--mode` the program may pass a local question on to Jev.
    argv: ["decision", "ask", "--caller", caller, "--mode", isJev ? "jev" : "local"] as const,
    removeEnv: [...AGENT_KEYS, "EVENHAND_API_KEY", CONFIG_DIR, ...(isJev ? [] : ["TYPESAFE_API_KEY"])],
    addEnv: Object.fromEntries(configDir ? [[CONFIG_DIR, configDir]] : []),
    timeoutMs,
  };
  return {
    kind: "options",
    provider: mode,
    deadlineMs: timeoutMs + GRACE_MS,
    async ask({ state, questions, signal }) {
      const asking = questions.map(async ({ id, text, options }) => {
        // On stdin, because an argument would show the prompt in the process list.
        const stdin = JSON.stringify({ state, question: text, choices: options, allow_abstain: false });
        return { id, choice: null, ...answerIn(await run({ ...command, stdin, signal })) };
      });
      const answers = await Promise.all(asking);
      return { answers, calls: answers.length, usage: sumUsage(answers) };
    },
  };
}
