import * as z from "zod/mini";
import { AGENT_KEYS } from "../../hosts/agent-keys.ts";
import type { OptionReader, Question, Reply } from "../../reading/reader.ts";
import { failedReply, sumUsage } from "../../reading/replies.ts";
import type { ProcessResult, ReaderSettings, RunProcess } from "../reader-ports.ts";

/** A field of the wrong type counts as absent. Not `z.catch`, which would bundle all of zod's helpers. */
const optional = <T extends z.ZodMiniType>(schema: T): z.ZodMiniType<z.infer<T> | undefined> =>
  z.optional(z.transform((value) => schema.safeParse(value).data));

// Only these fields are read. The program's notes and error texts go nowhere.
const Output = z.lazy(() => {
  const text = optional(z.string());
  const usage = optional(z.object({ input_tokens: z.int(), output_tokens: z.int() }));
  return z.object({
    request_id: optional(z.string().check(z.regex(/^[\w-]{8,64}$/))),
    skipped: text,
    decision: optional(
      z.object({
        provider: text,
        choice: text,
        abstain: optional(z.boolean()),
        model: text,
        latency_ms: optional(z.number()),
        fallback_reason: text,
        details: optional(z.object({ usage })),
      }),
    ),
  });
});

function parseLastLine(stdout: string): z.infer<typeof Output> | undefined {
  try {
    return Output.parse(JSON.parse(stdout.trim().split("\n").at(-1) ?? ""));
  } catch {
    return undefined;
  }
}

/** What one run of `decision` answered. The program exits 0 on most failures, so the output decides. */
function readOutput(question: Question, result: ProcessResult): Reply {
  const failed = (failure: string): Reply => failedReply([question], failure);
  if ("failure" in result) return failed(result.failure);
  if (result.exitCode !== 0) return failed(`exit_${result.exitCode}`);
  const output = parseLastLine(result.stdout);
  if (!output) return failed("not_json");
  const { request_id: receipt, decision, skipped } = output;
  if (!receipt) return failed("no_receipt");

  const answer = decision
    ? {
        choice: decision.abstain ? null : (decision.choice ?? null),
        provider: decision.provider ?? "unknown",
        model: decision.model,
        failure: decision.fallback_reason,
        latencyMs: decision.latency_ms,
      }
    : { choice: null, failure: `skipped_${skipped ?? "unknown"}` };
  const usage = decision?.details?.usage;
  return {
    answers: [{ id: question.id, receipt, ...answer }],
    usage: usage && { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens },
  };
}

const CONFIG_DIR = "DECISION_ROUTER_CONFIG_DIR";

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
    addEnv: Object.fromEntries(isJev && configDir ? [[CONFIG_DIR, configDir]] : []),
    timeoutMs,
  };
  return {
    kind: "options",
    provider: mode,
    deadlineMs: timeoutMs,
    needsReceipt: true,
    async ask({ state, questions, signal }) {
      const asking = questions.map(async (question) => {
        // On stdin, because an argument would show the prompt in the process list.
        const stdin = JSON.stringify({
          state,
          question: question.text,
          choices: question.options,
          allow_abstain: false,
        });
        return readOutput(question, await run({ ...command, stdin, signal }));
      });
      const replies = await Promise.all(asking);
      return {
        answers: replies.flatMap(({ answers }) => answers),
        calls: replies.length,
        usage: sumUsage(replies),
      };
    },
  };
}
