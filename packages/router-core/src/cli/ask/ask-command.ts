import { closeSync, openSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { isJevError, type JudgedAnswer, type OpenJudge, openJudge } from "@evenhand/jev-client";
import { askEach, type Progress } from "@evenhand/jev-client/batch";
import { JUDGE_OPTIONS, judgeSettings } from "../choose-reader.ts";
import { describeFailure } from "../describe-failure.ts";
import { parseShare, parseWhole } from "../flags.ts";
import { cannotWrite, EXIT, InputError, warn } from "../input-error.ts";
import { print, printData } from "../output.ts";
import { escapeControls, stripControls } from "../plain-text.ts";
import { createProgress } from "../progress.ts";
import { findingsOf, formatFindings, mark, type Tally } from "./labels.ts";
import { type Plan, planJob } from "./plan.ts";
import type { Cell } from "./sheet.ts";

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

/** Opened at the first line, so that a run which cannot start leaves an earlier result as it was. */
function lineWriter(path: string | undefined): { write(line: string): unknown; close(): void } {
  if (path === undefined) return { write: printData, close() {} };
  let file: number | undefined;
  return {
    write(line) {
      try {
        file ??= openSync(path, "w");
        writeFileSync(file, `${line}\n`);
      } catch (error) {
        throw cannotWrite(path, error);
      }
    },
    close: () => file !== undefined && closeSync(file),
  };
}

interface Job {
  readonly plan: Plan;
  readonly judge: OpenJudge;
  readonly out: string | undefined;
  readonly limits: { journal: string; perSecond?: number; maxTokens?: number };
}

interface Outcome {
  progress: Progress;
  readonly tallies: Tally[];
  /** How many rows failed, by code. */
  readonly errors: Record<string, number>;
}

async function runJob({ plan, judge, out, limits }: Job): Promise<Outcome> {
  const { sheet, questions, added, rowCount } = plan;
  const outcome: Outcome = {
    progress: { done: 0, cached: 0, failed: 0, inputTokens: 0, outputTokens: 0 },
    tallies: questions.map((asked) => ({ asked, answered: 0, flipped: 0, marks: [] })),
    errors: {},
  };
  const bar = createProgress();
  const writer = lineWriter(out);
  // Rows on the terminal are their own progress.
  const hasBar = out !== undefined || !process.stdout.isTTY;
  if (hasBar) bar.show(0, rowCount, () => `0/${rowCount}`);
  const results = askEach(judge, sheet.rows(), {
    ...limits,
    state: plan.stateOf,
    questions: Object.fromEntries(questions.map(({ id, question }) => [id, question])),
    onProgress(progress) {
      outcome.progress = progress;
      const tokens = progress.inputTokens + progress.outputTokens;
      if (hasBar) bar.show(progress.done, rowCount, (done, of) => `${done}/${of}, ${tokens} tokens`);
    },
  });
  let header = sheet.header(added);
  try {
    for await (const { row, answers, error } of results) {
      if (header !== undefined) await writer.write(header);
      header = undefined;
      if (error) outcome.errors[error.code] = (outcome.errors[error.code] ?? 0) + 1;
      const cells = outcome.tallies.flatMap((tally): Cell[] => {
        const answer = answers?.[tally.asked.id] as JudgedAnswer | undefined;
        return answer ? mark(tally, answer, plan.labelOf(row, tally.asked)) : [null, null];
      });
      cells.push(error?.code ?? null);
      await writer.write(
        row.write(Object.fromEntries(added.map((name, index) => [name, cells[index] ?? null]))),
      );
    }
    return outcome;
  } finally {
    bar.clear();
    writer.close();
  }
}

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
  const explained = (code: string): string =>
    code === "invalid_state"
      ? "(invalid_state). There is no text to send."
      : describeFailure(judge.provider, code);
  const lines = [
    `${done} rows, ${cached} of them from ${limits.journal}; ${inputTokens + outputTokens} tokens`,
    ...Object.entries(errors).map(([code, count]) => `${count} failed ${explained(code)}`),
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
    const isOwnWords = ["invalid_config", "invalid_question", "over_budget"].includes(error.code);
    const cause = isOwnWords
      ? `(${error.code}). ${error.message}`
      : describeFailure(judge.provider, error.proxyFault ?? error.code);
    warn(`stopped ${cause} Run it again to go on: no answer that was paid for is asked twice.`);
    return EXIT.checkFailed;
  }
}
