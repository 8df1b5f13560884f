import { type StreamedLine, streamJsonLines } from "@evenhand/ledger/node";
import { isTooLarge } from "../prompt/take-in.ts";
import { InputError } from "./input-error.ts";
import {
  LINE_TOO_LONG,
  MAX_FILE_BYTES,
  nameOfFile,
  PROMPT_TOO_LARGE,
  readChunks,
  refusingUtf16,
} from "./read-input.ts";

export type Fields = Readonly<Record<string, unknown>>;
/** A problem names the file and the line, and never quotes the row. */
export type Row<T> = { readonly value: T } | { readonly problem: string };

const PROBLEMS_SHOWN = 10;

const PROBLEMS = {
  "not-json": "not valid JSON; write one whole object on each line",
  "not-text": "not UTF-8 text; save it as UTF-8",
  "too-long": LINE_TOO_LONG,
};

function fieldsOf(row: StreamedLine): Fields {
  if ("problem" in row) throw new InputError(PROBLEMS[row.problem]);
  const { value } = row;
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError("not a JSON object; write one object on each line");
  }
  return value as Fields;
}

/** Reads the JSON Lines of `path`. `parse` throws an InputError for a row that it cannot use. */
export async function* streamRows<T>(
  path: string,
  chunks: AsyncIterable<Buffer>,
  parse: (fields: Fields, source: { line: number; text: string }) => T,
): AsyncGenerator<Row<T>> {
  const bytes = refusingUtf16(nameOfFile(path), chunks);
  for await (const row of streamJsonLines(bytes, { maxLineBytes: MAX_FILE_BYTES, withText: true })) {
    try {
      yield { value: parse(fieldsOf(row), { line: row.line, text: ("value" in row && row.text) || "" }) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield { problem: `${nameOfFile(path)}:${row.line}: ${error.message}` };
    }
  }
}

/** All rows at once, so that a file over the limit is refused before any work is done. */
export async function readRows<T>(path: string, parse: (fields: Fields) => T): Promise<Row<T>[]> {
  const rows: Row<T>[] = [];
  for await (const row of streamRows(path, readChunks(path, { limit: MAX_FILE_BYTES }), parse))
    rows.push(row);
  return rows;
}

/** For results that would mislead if a row were left out. */
export async function readEveryRow<T>(path: string, parse: (fields: Fields) => T): Promise<T[]> {
  const rows = await readRows(path, parse);
  const problems = rows.flatMap((row) => ("problem" in row ? [row.problem] : []));
  const unshown = problems.length > PROBLEMS_SHOWN ? [`and ${problems.length - PROBLEMS_SHOWN} more`] : [];
  if (problems.length > 0)
    throw new InputError([...problems.slice(0, PROBLEMS_SHOWN), ...unshown].join("\n"));
  if (rows.length === 0) throw new InputError(`${nameOfFile(path)} has no rows`);
  return rows.flatMap((row) => ("value" in row ? [row.value] : []));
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
  if (typeof value !== "string")
    throw new InputError(value === undefined ? `no "${name}"` : `"${name}" is not a string`);
  return value;
}

export interface PromptRow {
  readonly prompt: string;
  readonly afterChange: boolean | undefined;
}

export function promptOf(fields: Fields): PromptRow {
  const prompt = textField(fields, "prompt");
  if (isTooLarge(prompt)) throw new InputError(PROMPT_TOO_LARGE);
  return { prompt, afterChange: flagField(fields, "afterChange") };
}
