import { stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { stringify } from "csv-stringify/sync";
import { InputError } from "../output.ts";
import { overLimit, readChunks, readText } from "../read-input.ts";
import { type Fields, streamRows } from "../read-rows.ts";

export type Cell = string | number | null;

export interface SheetRow {
  /** The file and the line. */
  readonly place: string;
  readonly fields: Fields;
  /** The row as it came, with these columns added, and no line ending. The first row of a CSV brings its header. */
  written(names: readonly string[], cells: readonly Cell[]): string;
}

/** A CSV or JSON Lines file, to be written back in the same form. */
export interface Sheet {
  readonly path: string;
  /** The header's names; for JSON Lines, the first row's keys. */
  readonly columns: readonly string[];
  /** Reads the file from its start, in flat memory. Throws an InputError at a broken row. */
  rows(): AsyncGenerator<SheetRow>;
}

const MAX_ROW_BYTES = 16 * 1024 ** 2;
/** A spreadsheet reads these as numbers, so their sign needs no escape. */
const NUMBER = /^[+-]?[\d.,]+(?:e[+-]?\d+)?%?$/i;

async function firstOf<T>(items: AsyncIterable<T>): Promise<T | undefined> {
  for await (const item of items) return item;
  return undefined;
}

async function openJsonLines(path: string): Promise<Sheet> {
  const rowOf = (fields: Fields, { line, text }: { line: number; text: string }): SheetRow => ({
    place: `${path}:${line}`,
    fields,
    written(names, cells) {
      const added = JSON.stringify(Object.fromEntries(names.map((name, index) => [name, cells[index]])));
      // Added to the line's own text, since a number too long for JavaScript would not survive parsing.
      return text.slice(0, -1) + (Object.keys(fields).length > 0 ? "," : "") + added.slice(1);
    },
  });
  const rows: Sheet["rows"] = () =>
    streamRows(path, rowOf, (problem) => Promise.reject(new InputError(problem)));
  return { path, columns: Object.keys((await firstOf(rows()))?.fields ?? {}), rows };
}

async function* readRecords(
  path: string,
  delimiter: string,
): AsyncGenerator<[cells: string[], line: number]> {
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    skip_records_with_empty_values: true,
    max_record_size: MAX_ROW_BYTES,
    on_record: (cells: string[], { lines }) => [cells, lines] as never,
  });
  try {
    yield* pipeline(readText(path), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem = error.code.includes("QUOTE")
      ? 'a quotation mark is out of place; put the whole cell in quotes, and write each " in it twice'
      : overLimit("the row", MAX_ROW_BYTES);
    throw new InputError(`${path}:${error.lines}: ${problem}`);
  }
}

async function openCsv(path: string, start: string): Promise<Sheet> {
  const [heading = ""] = /\S.*/.exec(start.replace(/"[^"]*"/g, "x")) ?? [];
  const [delimiter = ","] = [",", ";", "\t"].sort(
    (a, b) => heading.split(b).length - heading.split(a).length,
  );
  const [columns = [], headerLine] = (await firstOf(readRecords(path, delimiter))) ?? [];
  // Excel reads a file as UTF-8 only if it keeps its byte order mark.
  const mark = start.startsWith("\uFEFF") ? "\uFEFF" : "";
  const lineOf = (cells: readonly Cell[]): string =>
    stringify([cells], {
      delimiter,
      eof: false,
      // Whichever of these a spreadsheet splits at, no cell falls apart into a formula.
      quoted_match: /[,;\t\r\n]/,
      cast: { string: (value) => ({ value, escape_formulas: !NUMBER.test(value) }) },
    });
  async function* rows(): AsyncGenerator<SheetRow> {
    let width: number | undefined;
    for await (const [cells, line] of readRecords(path, delimiter)) {
      if (line === headerLine) continue;
      const isFirst = width === undefined;
      width ??= cells.length;
      // Some programs end every row with a delimiter. In one row alone, that is a delimiter inside a cell.
      const extra = cells.slice(columns.length);
      if (extra.length > 0 && (cells.length !== width || extra.some((cell) => cell.trim() !== "")))
        throw new InputError(
          `${path}:${line}: ${cells.length} cells under a header of ${columns.length}; the header must be the first line, and a cell that holds ${JSON.stringify(delimiter)} needs quotes`,
        );
      const own = columns.map((_, index) => cells[index] ?? "");
      yield {
        place: `${path}:${line}`,
        fields: Object.fromEntries(columns.map((name, index) => [name, own[index]])),
        written: (names, added) =>
          (isFirst ? `${mark}${lineOf([...columns, ...names])}\n` : "") + lineOf([...own, ...added]),
      };
    }
  }
  return { path, columns, rows };
}

export async function openSheet(path: string): Promise<Sheet> {
  // Why a file cannot be opened is told when it is read.
  const found = await stat(path).catch(() => undefined);
  if (path === "-" || found?.isFile() === false)
    throw new InputError(
      `${path} is not a file; ask checks every row before it reads them again to send them`,
    );
  const start = (await firstOf(readChunks(path)))?.toString() ?? "";
  const isJson = /\.(?:nd)?jsonl?$/i.test(path) || /^\s*[{[]\s*["{}]/.test(start);
  return isJson ? openJsonLines(path) : openCsv(path, start);
}
