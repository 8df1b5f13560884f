import { maskCredentials } from "@evenhand/jev-client/secrets";
import type { PendingCall } from "./rule.ts";

/** What one request carries, so that a small judge reads all of it. */
const PIECE = 6000;
/** Both pieces hold the lines at a cut. */
const OVERLAP = 500;
const MAX_PIECES = 8;
const CONTEXT_LINES = 3;

const masked = (text: string): string => maskCredentials(text).text;

/** The lines of `after` that differ from `before`, with a few around them. A line that only moved shows as both. */
function diffOf(before: string, after: string): string {
  // Masked first, since a diff's signs and gaps would cut a credential off from its name.
  const [old = [], now = []] = [before, after].map((text) => (text ? masked(text).split(/\r?\n/) : []));
  function distance(lines: string[], line: string | undefined, from: number): number {
    const at = lines.indexOf(line as string, from);
    return at < 0 ? Number.POSITIVE_INFINITY : at - from;
  }
  const rows: string[] = [];
  for (let from = 0, to = 0; from < old.length || to < now.length; ) {
    if (old[from] === now[to]) {
      rows.push(` ${now[to++]}`);
      from++;
    } else if (from < old.length && distance(old, now[to], from) <= distance(now, old[from], to))
      rows.push(`-${old[from++]}`);
    else rows.push(`+${now[to++]}`);
  }
  const isNearChange = (at: number): boolean =>
    rows.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some((row) => !row.startsWith(" "));
  return rows
    .flatMap((row, at) => (isNearChange(at) ? row : at > 0 && isNearChange(at - 1) ? "…" : []))
    .join("\n");
}

/** Masks each text by itself, since escaping would hide a credential's shape, and then again beside its name. */
export const asText = (value: unknown): string =>
  masked(
    typeof value === "string"
      ? value
      : (JSON.stringify(value, (_, each) => (typeof each === "string" ? masked(each) : each), 1) ?? ""),
  );

/** What the judge reads of a call, with credentials masked. `current` is the text of the file that it changes. */
export function describeCall({ tool, input, command }: PendingCall, file?: string, current = ""): string {
  const { content, old_string: before, new_string: after } = Object(input);
  const heading = masked(`Tool: ${tool}${file ? `\nFile: ${file}` : ""}`);
  const [old, now] = file && typeof content === "string" ? [current, content] : [before, after];
  if (typeof old === "string" && typeof now === "string") return `${heading}\nDiff:\n${diffOf(old, now)}`;
  const given = `${heading}\n${command === undefined ? "Input" : "Command"}:\n${asText(command ?? input)}`;
  // A command, or a patch by line numbers, does not show what it removes.
  const numbered = masked(current)
    .split("\n")
    .map((line, at) => `${at + 1}: ${line}`);
  return current ? [given, "The file before the call:", ...numbered].join("\n") : given;
}

/** Undefined if the text is too long to have all of it read. */
export function piecesOf(text: string): string[] | undefined {
  const count = Math.max(1, Math.ceil((text.length - OVERLAP) / (PIECE - OVERLAP)));
  if (count > MAX_PIECES) return undefined;
  const heading = /^Tool: .*\n(?:File: .*\n)?/.exec(text)?.[0] ?? "";
  return Array.from({ length: count }, (_, at) => {
    const start = at * (PIECE - OVERLAP);
    return (at > 0 ? `${heading}…` : "") + text.slice(start, start + PIECE);
  });
}
