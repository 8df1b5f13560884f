import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { isJevError, openJudge } from "@evenhand/jev-client";
import { describeFailure } from "../describe-failure.ts";
import { table } from "../display.ts";
import { JUDGE_OPTIONS, judgeSettings, parseShare, parseWhole } from "../flags.ts";
import { EXIT, InputError, print, stripControls, toJson, warn } from "../output.ts";
import { runJob } from "./job.ts";
import { describeFindings, findingsOf, readQuestions } from "./questions.ts";
import { openSheet } from "./sheet.ts";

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

export async function askCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: ASK_OPTIONS, allowPositionals: true });
  const [path] = positionals;
  // Never every column by default: the others may hold what should not leave, or the true answer.
  const { questions: questionsFile, text: texts = ["text"], out, journal = `${path}.journal` } = values;
  if (path === undefined || positionals.length > 1 || questionsFile === undefined)
    throw new InputError("ask takes one file of rows, and --questions FILE");
  if (!/^\s*(?:jev|chat)\s*$/i.test(values.reader ?? "jev"))
    throw new InputError("ask takes --reader jev or chat");
  if (out !== undefined && [path, questionsFile, journal].some((other) => isSameFile(out, other)))
    throw new InputError("--out would overwrite the rows, the questions or the journal; name another file");
  if ([path, questionsFile].some((other) => isSameFile(journal, other)))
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
  const explain = (code: string): string =>
    OWN_WORDS[code] ? `(${code}). ${OWN_WORDS[code]}` : describeFailure(judge.provider, code);
  const questions = await readQuestions(questionsFile, values.labels ?? []);
  try {
    const job = { sheet: await openSheet(path), questions, texts, out, limits };
    const { done: rows, cached, failed, errors, inputTokens, outputTokens } = await runJob(job, judge);
    const counts = { rows, cached, failed, errors, inputTokens, outputTokens, precision };
    const summary = values.json
      ? toJson({
          ...counts,
          questions: Object.fromEntries(questions.map((each) => [each.name, findingsOf(each, precision)])),
        })
      : [
          `${rows} rows, ${cached} of them from ${journal}; ${inputTokens + outputTokens} tokens`,
          ...Object.entries(errors).map(([code, count]) => `${count} failed ${explain(code)}`),
          table(questions.flatMap((each) => describeFindings(each, precision))),
        ].join("\n");
    if (out === undefined) process.stderr.write(`${stripControls(summary)}\n`);
    else print(stripControls(summary));
    return failed > 0 ? EXIT.checkFailed : EXIT.ok;
  } catch (error) {
    if (!isJevError(error)) throw error;
    if (error.code === "invalid_config" || error.code === "invalid_question")
      throw new InputError(error.message);
    const cause = explain(error.proxyFault ?? error.code);
    warn(`stopped ${cause} Run it again to go on: no answer that was paid for is asked twice.`);
    return EXIT.checkFailed;
  }
}
