/** One line that is not blank. `line` counts from 1, and a problem never quotes the text. */
export type JsonLine =
  | { readonly line: number; readonly value: unknown; readonly text?: string }
  | { readonly line: number; readonly problem: "not-json" | "not-text" };

/** Undefined for a blank line. `text` is undefined where the bytes could not be decoded. */
export function readJsonLine(text: string | undefined, line: number): JsonLine | undefined {
  // `trim` also drops the byte order marks of files that were joined together.
  const trimmed = text?.trim();
  if (trimmed === undefined) return { line, problem: "not-text" };
  try {
    return trimmed === "" ? undefined : { line, value: JSON.parse(trimmed) };
  } catch {
    return { line, problem: "not-json" };
  }
}

/** Reads JSON Lines. One bad line costs no other. */
export function readJsonLines(lines: readonly (string | undefined)[]): JsonLine[] {
  return lines.flatMap((text, index) => readJsonLine(text, index + 1) ?? []);
}
