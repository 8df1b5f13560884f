import { splitAt, textOf, type Value } from "./call.ts";
import { bracesIn, expandBraces, MAX_EXPANSIONS, STAR, UNKNOWN, wildcardsIn } from "./pattern.ts";
import type { Node, Part, Word } from "./syntax.ts";

/** What expansion needs of the shell. */
export interface Expansions {
  variable(name: string): readonly Value[] | undefined;
  /** Follows the commands of a `$(…)`, and gives what they would print. */
  output(script: Node): readonly Value[];
}

function expandPart(part: Part, shell: Expansions): readonly Value[] {
  if (part.kind === "text") return [part.isQuoted ? part.text : bracesIn(part.text)];
  if (part.kind === "array") return part.words.flatMap((word) => expandWord(word, shell));
  let values: readonly Value[];
  if (part.kind === "output") values = shell.output(part.script);
  else {
    for (const inner of part.inner) expandPart(inner, shell);
    // The process id makes a name unique, and holds no slash.
    values = shell.variable(part.name) ?? [/^(?:\$|RANDOM)$/.test(part.name) ? STAR : UNKNOWN];
  }
  // Outside quotes, a value is split at its spaces and its wildcards come alive.
  if (part.isQuoted) return values;
  return splitAt(values, /\s+/).map((value) => (typeof value === "string" ? wildcardsIn(value) : value));
}

/** Every value that a word may take. */
export function expandWord({ raw, parts }: Word, shell: Expansions): readonly Value[] {
  if (/^[\w./=-]+$/.test(raw)) return [raw];
  const pieces = parts
    .map((part) => expandPart(part, shell))
    .filter((piece) => piece.length !== 1 || piece[0] !== "");
  const [only] = pieces;
  if (pieces.length === 1 && only?.some((value) => typeof value === "object")) return only;
  let texts = [""];
  for (const piece of pieces)
    texts =
      texts.length * piece.length > MAX_EXPANSIONS
        ? [UNKNOWN]
        : texts.flatMap((text) => piece.map((value) => text + textOf(value)));
  const home = (tilde: string): string => (tilde === "~" && textOf(shell.variable("HOME")?.[0])) || UNKNOWN;
  return texts
    .flatMap(expandBraces)
    .map((text) => (raw.startsWith("~") ? text.replace(/^~[^/]*/, home) : text));
}

/** The name and the value of `name=value`. */
export function splitAssignment({ raw, parts }: Word): [name: string, value: Word] | undefined {
  const [start, name] = /^([A-Za-z_]\w*)\+?=/.exec(raw) ?? [];
  const [first, ...rest] = parts;
  if (!start || !name || first?.kind !== "text") return undefined;
  const text = (start.endsWith("+=") ? UNKNOWN : "") + first.text.slice(start.length);
  // A value is not split, so every expansion in it counts as quoted.
  const value = rest.map((part) => (part.kind === "text" ? part : { ...part, isQuoted: true }));
  return [
    name,
    { raw: start.endsWith("+=") ? "" : raw.slice(start.length), parts: [{ ...first, text }, ...value] },
  ];
}
