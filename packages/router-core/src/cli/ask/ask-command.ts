import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { isJevError, openJudge } from "@evenhand/jev-client";
import { JUDGE_OPTIONS, judgeSettings } from "../choose-reader.ts";
import { describeFailure } from "../describe-failure.ts";
import { parseShare, parseWhole } from "../flags.ts";
import { EXIT, InputError, warn } from "../input-error.ts";
import { print } from "../output.ts";
import { escapeControls, stripControls } from "../plain-text.ts";
import { findingsOf, formatFindings } from "./labels.ts";
import { planJob } from "./plan.ts";
import { type Job, type Outcome, runJob } from "./run-job.ts";

const ASK_OPTIONS = {
  ...JUDGE_OPTIONS,
  questions: { type: "string" },
  text: { type: "string", multiple: true },
  labels: { type: "string", multiple: true },
  precision: { type: "string" },
  out: { type: "string" },
  journal: { type: "string" },
  rate: { type: "string" },
  "max-tokens": { type: "string" },
  json: { type: "boolean" },
} as const;

function isSameFile(one: string, other: string): boolean {
  try {
    const [a, b] = [statSync(one), statSync(other)];
    return a.ino === b.ino && a.dev === b.dev;
  } catch {
    return resolve(one) === resolve(other);
  }
}

const OWN_WORDS: Readonly<Record<string, string>> = {
  invalid_state: "There is no text to send.",
  over_budget: "The next row would pass --max-tokens.",
};

const explain = (provider: string, code: string): string =>
  OWN_WORDS[code] ? `(${code}). ${OWN_WORDS[code]}` : describeFailure(provider, code);

function summarise(
  { progress, tallies, errors }: Outcome,
  { judge, limits }: Job,
  precision: number,
  isJson = false,
): string {
  const { done, cached, failed, inputTokens, outputTokens } = progress;
  const findings = tallies.map((tally) => [tally.asked.name, findingsOf(tally, precision)] as const);
  if (isJson) {
    const counts = { rows: done, cached, failed, errors, inputTokens, outputTokens };
    return escapeControls(JSON.stringify({ ...counts, precision, questions: Object.fromEntries(findings) }));
  }
  const lines = [
    `${done} rows, ${cached} of them from ${limits.journal}; ${inputTokens + outputTokens} tokens`,
    ...Object.entries(errors).map(([code, count]) => `${count} failed ${explain(judge.provider, code)}`),
    formatFindings(findings, precision),
  ];
  return stripControls(lines.join("\n"));
}

export async function askCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: ASK_OPTIONS, allowPositionals: true });
  const [path] = positionals;
  const { questions, out, journal = `${path}.journal` } = values;
  if (path === undefined || positionals.length > 1 || questions === undefined)
    throw new InputError("ask takes one file of rows, and --questions FILE");
  if (!/^\s*(?:jev|chat)\s*$/i.test(values.reader ?? "jev"))
    throw new InputError("ask takes --reader jev or chat");
  if (out !== undefined && [path, questions, journal].some((other) => isSameFile(out, other)))
    throw new InputError("--out would overwrite the rows, the questions or the journal; name another file");
  if ([path, questions].some((other) => isSameFile(journal, other)))
    throw new InputError("--journal needs a file of its own");
  const precision = parseShare("precision", values.precision ?? "95%");
  if (precision === 0) throw new InputError("--precision must be above 0");
  const limits = {
    journal,
    perSecond: parseWhole("rate", values.rate, "rows a second"),
    maxTokens: parseWhole("max-tokens", values["max-tokens"], "tokens"),
  };
  const judge = openJudge({
    ...judgeSettings(values),
    timeoutMs: parseWhole("timeout", values.timeout, "milliseconds"),
  });
  const job = { plan: await planJob(path, { ...values, questions }), judge, out, limits };
  try {
    const outcome = await runJob(job);
    const summary = summarise(outcome, job, precision, values.json);
    if (out === undefined) process.stderr.write(`${summary}\n`);
    else print(summary);
    return outcome.progress.failed > 0 ? EXIT.checkFailed : EXIT.ok;
  } catch (error) {
    if (!isJevError(error)) throw error;
    if (error.code === "invalid_config" || error.code === "invalid_question")
      throw new InputError(error.message);
    const cause = explain(judge.provider, error.proxyFault ?? error.code);
    warn(`stopped ${cause} Run it again to go on: no answer that was paid for is asked twice.`);
    return EXIT.checkFailed;
  }
}
