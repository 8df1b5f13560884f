import { stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { stringify } from "csv-stringify/sync";
import { InputError } from "../input-error.ts";
import { decodeText, readChunks } from "../read-input.ts";
import { type Fields, normalise, streamRows } from "../read-rows.ts";

export type Cell = string | number | null;

export interface SheetRow {
  readonly line: number;
  readonly fields: Fields;
  /** The row as it came, with these cells added, and no line ending. */
  write(added: Readonly<Record<string, Cell>>): string;
}

/** A CSV or JSON Lines file, to be written back in the same form. */
export interface Sheet {
  /** The header's names; for JSON Lines, the first row's keys. */
  readonly columns: readonly string[];
  /** Reads the file from its start, in flat memory. Throws an InputError at a broken row. */
  rows(): AsyncGenerator<SheetRow>;
  /** The line before the rows, if the form has one. */
  header(added: readonly string[]): string | undefined;
}

const MAX_ROW_BYTES = 16 * 1024 * 1024;
/** A spreadsheet reads these as numbers, so their sign needs no escape. */
const NUMBER = /^[+-]?[\d.,]+(?:e[+-]?\d+)?%?$/i;

async function openJsonLines(path: string): Promise<Sheet> {
  async function* rows(): AsyncGenerator<SheetRow> {
    for await (const row of streamRows(path, readChunks(path, {}), (fields, source) => ({
      fields,
      ...source,
    }))) {
      if ("problem" in row) throw new InputError(row.problem);
      const { fields, line, text } = row.value;
      // Added to the line's own text, since a number too long for JavaScript would not survive parsing.
      const opening = text.trim().slice(0, -1) + (Object.keys(fields).length > 0 ? "," : "");
      yield { line, fields, write: (added) => opening + JSON.stringify(added).slice(1) };
    }
  }
  return { columns: Object.keys((await firstOf(rows()))?.fields ?? {}), rows, header: () => undefined };
}

async function* readRecords(
  path: string,
  delimiter: string,
): AsyncGenerator<{ cells: string[]; line: number }> {
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    skip_records_with_empty_values: true,
    max_record_size: MAX_ROW_BYTES,
    on_record: (cells: string[], { lines }) => ({ cells, line: lines }) as never,
  });
  try {
    yield* pipeline(decodeText(path, readChunks(path, {})), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem = error.code.includes("QUOTE")
      ? 'a quotation mark is out of place; put the whole cell in quotes, and write each " in it twice'
      : "the row is over the limit of 16 MB";
    throw new InputError(`${path}:${error.lines}: ${problem}`);
  }
}

async function openCsv(path: string, start: string): Promise<Sheet> {
  const [heading = ""] = /\S.*/.exec(start.replace(/"[^"]*"/g, "x")) ?? [];
  const [delimiter = ","] = [",", ";", "\t"].sort(
    (a, b) => heading.split(b).length - heading.split(a).length,
  );
  const { cells: names = [], line: headerLine = 0 } = (await firstOf(readRecords(path, delimiter))) ?? {};
  const write = (cells: readonly Cell[]): string =>
    stringify([cells], {
      delimiter,
      eof: false,
      // Whichever of these a spreadsheet splits at, no cell falls apart into a formula.
      quoted_match: /[,;\t\r\n]/,
      cast: { string: (value) => ({ value, escape_formulas: !NUMBER.test(value) }) },
    });
  async function* rows(): AsyncGenerator<SheetRow> {
    let width: number | undefined;
    for await (const { cells, line } of readRecords(path, delimiter)) {
      if (line === headerLine) continue;
      width ??= cells.length;
      // Some programs end every row with a delimiter. In one row alone, that is a delimiter inside a cell.
      const extra = cells.slice(names.length);
      if (extra.length > 0 && (cells.length !== width || extra.some((cell) => cell.trim() !== "")))
        throw new InputError(
          `${path}:${line}: ${cells.length} cells under a header of ${names.length}; the header must be the first line, and a cell that holds ${JSON.stringify(delimiter)} needs quotes`,
        );
      const own = names.map((_, column) => cells[column] ?? "");
      const fields = Object.fromEntries(names.map((name, column) => [name, own[column]]));
      yield { line, fields, write: (added) => write([...own, ...Object.values(added)]) };
    }
  }
  // Excel reads a file as UTF-8 only if it keeps its byte order mark.
  const mark = start.startsWith("\uFEFF") ? "\uFEFF" : "";
  return { columns: names, rows, header: (added) => mark + write([...names, ...added]) };
}

async function firstOf<T>(items: AsyncIterable<T>): Promise<T | undefined> {
  for await (const item of items) return item;
  return undefined;
}

export async function openSheet(path: string): Promise<Sheet> {
  const isFile =
    path !== "-" &&
    (await stat(path).then(
      (found) => found.isFile(),
      () => true,
    ));
  if (!isFile)
    throw new InputError(
      `${path} is not a file; ask checks every row before it reads them again to send them`,
    );
  const start = (await firstOf(readChunks(path, {})))?.toString() ?? "";
  const isJson = /\.(?:nd)?jsonl?$/i.test(path) || /^\s*[{[]\s*["{}]/.test(start);
  return isJson ? openJsonLines(path) : openCsv(path, start);
}

/** The one column of that name, in any case. */
export function columnOf({ columns }: Sheet, name: string): string | undefined {
  const found = columns.filter((column) => normalise(column) === normalise(name));
  if (found.length > 1) throw new InputError(`two columns are named "${name}"; rename one`);
  return found[0];
}
