import { formatTable } from "@evenhand/ledger";
import type { Rate } from "../evaluation/rate.ts";
import { hasColour } from "./output.ts";

const { stripVTControlCharacters, styleText } = process.getBuiltinModule("node:util");

const BAR_WIDTH = 30;
const REDRAW_MS = 100;

export const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
  hasColour() ? styleText(style, text) : text;

export const table = (rows: readonly (readonly string[])[]): string =>
  formatTable(rows, (cell) => stripVTControlCharacters(cell).length);

export const heading = (cells: readonly string[]): string[] => cells.map((cell) => paint("dim", cell));

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const counted = ({ rate, count, of }: Rate): string =>
  rate === null ? "-" : `${percent(rate)} (${count}/${of})`;

const megabytes = (bytes: number): number => Math.round(bytes / 1024 ** 2);
export const megabytesOf = (done: number, of: number): string =>
  `${megabytes(done)}${of > 0 ? `/${megabytes(of)}` : ""} MB`;

interface Progress {
  /** `of` is 0 where the whole is not known. */
  show(done: number, of: number, describe?: (done: number, of: number) => string): void;
  clear(): void;
}

/** A bar on stderr, where that is a terminal. */
export function createProgress(): Progress {
  const draw = (text: string): unknown => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  let drawnAt = Number.NEGATIVE_INFINITY;
  return {
    show(done, of, describe = () => `${done}/${of}`) {
      if (performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      const filled = of > 0 ? Math.floor(BAR_WIDTH * Math.min(1, done / of)) : 0;
      draw(`${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${describe(done, of)}`);
    },
    clear: () => void draw(""),
  };
}
