import { readFileSync } from "node:fs";

/** For files that our own tools wrote. What users write goes through the command line's `readRows`. */
export const parseLines = <T>(text: string): T[] =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const readJsonLines = <T>(path: string | URL): T[] => parseLines(readFileSync(path, "utf8"));
