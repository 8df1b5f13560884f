import { stripVTControlCharacters } from "node:util";
import { formatTable } from "@evenhand/ledger";

type Rows = readonly (readonly string[])[];

const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/u;
const columnsOf = (character: string): number =>
  WIDE.test(character) ? 2 : /\p{Mn}/u.test(character) ? 0 : 1;
const lengthOf = (cell = ""): number =>
  Array.from(stripVTControlCharacters(cell), columnsOf).reduce((sum, columns) => sum + columns, 0);
const widest = (rows: Rows, column: number): number => Math.max(...rows.map((row) => lengthOf(row[column])));

export function clip(text: string, room: number): string {
  let [used, kept] = [0, ""];
  for (const character of stripVTControlCharacters(text)) {
    used += columnsOf(character);
    if (used > room) return `${kept.trimEnd()}…`;
    if (used < room) kept += character;
  }
  return text;
}

export const alignRight = (rows: Rows, columns: readonly number[]): Rows =>
  rows.map((row) =>
    row.map((cell, column) =>
      columns.includes(column) ? " ".repeat(widest(rows, column) - lengthOf(cell)) + cell : cell,
    ),
  );

/** An indented table whose last column is cut to fit. */
export function fitTable(rows: Rows, width: number): string {
  const before = (rows[0] ?? []).slice(0, -1).reduce((used, _, column) => used + widest(rows, column) + 2, 2);
  return formatTable(
    rows.map((row) => ["", ...row.slice(0, -1), clip(row.at(-1) ?? "", Math.max(12, width - before))]),
    lengthOf,
  );
}

export const wrap = (text: string, width: number): string =>
  text.replace(new RegExp(`(.{1,${width}})(?: +|$)`, "g"), "$1\n").trimEnd();
