import { closeSync, openSync, writeFileSync } from "node:fs";
import type { JudgedAnswer, OpenJudge } from "@evenhand/jev-client";
import { askEach, type Progress } from "@evenhand/jev-client/batch";
import { cannotWrite } from "../input-error.ts";
import { printData } from "../output.ts";
import { createProgress } from "../progress.ts";
import { mark, type Tally } from "./labels.ts";
import type { Plan } from "./plan.ts";
import type { Cell } from "./sheet.ts";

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

export interface Job {
  readonly plan: Plan;
  readonly judge: OpenJudge;
  readonly out: string | undefined;
  readonly limits: { journal: string; perSecond?: number; maxTokens?: number };
}

export interface Outcome {
  progress: Progress;
  readonly tallies: Tally[];
  /** How many rows failed, by code. */
  readonly errors: Record<string, number>;
}

/** Asks about every row, and writes each as its answers come. Rejects with a JevError if the whole run must stop. */
export async function runJob({ plan, judge, out, limits }: Job): Promise<Outcome> {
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
