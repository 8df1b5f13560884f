import { closeSync, openSync, writeFileSync } from "node:fs";
import type { JudgedAnswer, OpenJudge } from "@evenhand/jev-client";
import { askEach, type Progress } from "@evenhand/jev-client/batch";
import { createProgress } from "../display.ts";
import { cannotWrite, InputError, printData } from "../output.ts";
import { fieldOf, normalise } from "../read-rows.ts";
import { type Asked, labelOf, mark } from "./questions.ts";
import type { Sheet, SheetRow } from "./sheet.ts";

export interface Job {
  readonly sheet: Sheet;
  readonly questions: readonly Asked[];
  /** The columns that are sent. */
  readonly texts: readonly string[];
  readonly out: string | undefined;
  readonly limits: { journal: string; perSecond?: number; maxTokens?: number };
}

/** `errors` has how many rows failed, by code. */
type Outcome = Progress & { readonly errors: Readonly<Record<string, number>> };

const addedColumns = (questions: readonly Asked[]): string[] => [
  ...questions.flatMap(({ name }) => [`${name}_answer`, `${name}_confidence`]),
  "ask_error",
];

/** Throws at whatever would stop the run halfway. Resolves to the number of rows. */
async function checkRows({ sheet: { path, columns, rows }, questions, texts }: Job): Promise<number> {
  const labelColumns = questions.flatMap(({ labelColumn }) => labelColumn ?? []);
  const leaked = labelColumns.find((name) => texts.map(normalise).includes(normalise(name)));
  if (leaked) throw new InputError(`"${leaked}" cannot be both the text and the labels`);
  // In JSON Lines, a key may first appear in a later row.
  const unseen = new Set([...texts, ...labelColumns]);
  for (const name of unseen)
    if (columns.filter((column) => normalise(column) === normalise(name)).length > 1)
      throw new InputError(`two columns are named "${name}"; rename one`);
  const added = addedColumns(questions);
  let count = 0;
  for await (const row of rows()) {
    count += 1;
    const taken = added.find((name) => Object.hasOwn(row.fields, name));
    if (taken)
      throw new InputError(`${path} already has "${taken}"; give the file without answers, or rename it`);
    for (const name of unseen) if (fieldOf(row.fields, name) !== undefined) unseen.delete(name);
    for (const asked of questions) labelOf(asked, row);
  }
  if (count === 0) throw new InputError(`${path} has no rows`);
  const [missing] = unseen;
  if (missing === undefined) return count;
  const hint = texts.includes(missing) ? " (name the one to send with --text)" : "";
  const names = columns.slice(0, 12).map((column) => JSON.stringify(column.slice(0, 40)));
  throw new InputError(`${path} has no column "${missing}"${hint}; its first row names ${names.join(", ")}`);
}

/** What the judge is sent of a row; an empty text if it has nothing to send. */
function stateOf({ fields }: SheetRow, texts: readonly string[]): string | object {
  const cells = texts
    .map((name) => fieldOf(fields, name) ?? "")
    .map((cell) => (typeof cell === "object" ? cell : String(cell).trim()));
  if (cells.length === 1 || !cells.some(Boolean)) return cells[0] ?? "";
  return Object.fromEntries(texts.map((name, index) => [name, cells[index]]));
}

/** Checks every row, then asks about each, and writes it as its answers come. A JevError stops the whole run. */
export async function runJob(job: Job, judge: OpenJudge): Promise<Outcome> {
  const { sheet, questions, texts, out, limits } = job;
  const rowCount = await checkRows(job);
  const added = addedColumns(questions);
  const errors: Record<string, number> = {};
  let progress: Progress = { done: 0, cached: 0, failed: 0, inputTokens: 0, outputTokens: 0 };
  // Rows on the terminal are their own progress.
  const bar = out === undefined && process.stdout.isTTY ? undefined : createProgress();
  bar?.show(0, rowCount);
  const results = askEach(judge, sheet.rows(), {
    ...limits,
    state: (row) => stateOf(row, texts),
    questions: Object.fromEntries(questions.map(({ id, question }) => [id, question])),
    onProgress(latest) {
      progress = latest;
      const { done, inputTokens, outputTokens } = latest;
      bar?.show(done, rowCount, () => `${done}/${rowCount}, ${inputTokens + outputTokens} tokens`);
    },
  });

  let file: number | undefined;
  function write(line: string): unknown {
    if (out === undefined) return printData(line);
    try {
      // Only now, so that a run which cannot start leaves an earlier result as it was.
      file ??= openSync(out, "w");
      return writeFileSync(file, `${line}\n`);
    } catch (error) {
      throw cannotWrite(out, error);
    }
  }
  try {
    for await (const { row, answers, error } of results) {
      if (error) errors[error.code] = (errors[error.code] ?? 0) + 1;
      const cells = questions.flatMap((asked) =>
        answers ? mark(asked, row, answers[asked.id] as JudgedAnswer) : [null, null],
      );
      await write(row.written(added, [...cells, error?.code ?? null]));
    }
    return { ...progress, errors };
  } finally {
    bar?.clear();
    if (file !== undefined) closeSync(file);
  }
}
