import { type StreamedLine, streamJsonLines } from "@evenhand/ledger/node";
import { isTooLarge, MAX_PROMPT_BYTES } from "../prompt/take-in.ts";
import { InputError } from "./output.ts";
import { nameOfFile, overLimit, readChunks } from "./read-input.ts";

export type Fields = Readonly<Record<string, unknown>>;
type Parse<T> = (fields: Fields, source: { line: number; text: string }) => T;

const MAX_BYTES = 200 * 1024 ** 2;
const PROBLEMS_SHOWN = 10;
const PROBLEMS = {
  "not-json": "not valid JSON; write one whole object on each line",
  "not-text": "not UTF-8 text; save it as UTF-8",
  "too-long": overLimit("the line", MAX_BYTES),
};

function parseLine<T>(row: StreamedLine, parse: Parse<T>): T {
  if ("problem" in row) throw new InputError(PROBLEMS[row.problem]);
  const { value, line, text = "" } = row;
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new InputError("not a JSON object; write one object on each line");
  return parse(value as Fields, { line, text });
}

/**
 * The JSON Lines of `path`, as they arrive. `parse` throws an InputError for a row that it cannot use. A problem
 * names the file and the line, and never quotes the row.
 */
export async function* streamRows<T>(
  path: string,
  parse: Parse<T>,
  onProblem: (problem: string) => unknown,
  limit?: number,
): AsyncGenerator<T> {
  const chunks = readChunks(path, { limit });
  for await (const row of streamJsonLines(chunks, { maxLineBytes: MAX_BYTES, withText: true })) {
    try {
      yield parseLine(row, parse);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      await onProblem(`${nameOfFile(path)}:${row.line}: ${error.message}`);
    }
  }
}

/** All rows at once, so that a file over the limit is refused before any work is done. */
export async function readRows<T>(path: string, parse: Parse<T>): Promise<{ rows: T[]; problems: string[] }> {
  const [rows, problems]: [T[], string[]] = [[], []];
  for await (const row of streamRows(path, parse, (problem) => problems.push(problem), MAX_BYTES))
    rows.push(row);
  return { rows, problems };
}

/** For results that would mislead if a row were left out. */
export async function readEveryRow<T>(path: string, parse: Parse<T>): Promise<T[]> {
  const { rows, problems } = await readRows(path, parse);
  const unshown = problems.splice(PROBLEMS_SHOWN).length;
  if (unshown > 0) problems.push(`and ${unshown} more`);
  if (problems.length > 0) throw new InputError(problems.join("\n"));
  if (rows.length === 0) throw new InputError(`${nameOfFile(path)} has no rows`);
  return rows;
}

export const normalise = (word: string): string => word.trim().toLowerCase();

/** A key in another case is the same key. */
export const fieldOf = (fields: Fields, name: string): unknown =>
  fields[name] ?? Object.entries(fields).find(([key]) => normalise(key) === normalise(name))?.[1];

/** Undefined where it is absent or null. */
export function flagField(fields: Fields, name: string): boolean | undefined {
  const value = fieldOf(fields, name) ?? undefined;
  if (value === undefined || typeof value === "boolean") return value;
  throw new InputError(`"${name}" is not true or false`);
}

export function textField(fields: Fields, name: string): string {
  const value = fieldOf(fields, name);
  if (typeof value === "string") return value;
  throw new InputError(value === undefined ? `no "${name}"` : `"${name}" is not a string`);
}

export interface PromptRow {
  readonly prompt: string;
  readonly afterChange: boolean | undefined;
}

export function promptOf(fields: Fields): PromptRow {
  const prompt = textField(fields, "prompt");
  if (isTooLarge(prompt)) throw new InputError(overLimit("the prompt", MAX_PROMPT_BYTES));
  return { prompt, afterChange: flagField(fields, "afterChange") };
}
