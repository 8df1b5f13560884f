import { stripVTControlCharacters, styleText } from "node:util";

export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, text) : text;
}

/** Left-aligned columns. */
export function table(rows: readonly (readonly string[])[]): string {
  const widthOf = (cell = ""): number => stripVTControlCharacters(cell).length;
  const pad = (cell: string, column: number): string =>
    cell + " ".repeat(Math.max(...rows.map((row) => widthOf(row[column]))) - widthOf(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export const heading = (cells: readonly string[]): string[] => cells.map((cell) => paint("dim", cell));

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}
