import type { ScoreQuestion } from "../questions.ts";
import { writeContent } from "../request/write-json.ts";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** Whether two JSON values are equal, in any order of keys. */
function isSame(sent: unknown, echoed: unknown): boolean {
  if (!isObject(sent) || !isObject(echoed)) return sent === echoed;
  const keys = Object.keys(sent);
  return keys.length === Object.keys(echoed).length && keys.every((key) => isSame(sent[key], echoed[key]));
}

/** A legend with other levels, or in another order, means a score on another scale. */
export function fitsLegend(legend: unknown, { levels }: ScoreQuestion): boolean {
  if (legend == null) return true;
  if (!isObject(legend) || Object.keys(legend).length !== levels.length) return false;
  return levels.every((level, index) => {
    const sent = JSON.parse(writeContent(level, 1, new Map()));
    // A server may put a structured level into words of its own, which cannot be compared.
    return (isObject(sent) && typeof legend[index] === "string") || isSame(sent, legend[index]);
  });
}
