import { splitAt, textOf, type Value } from "./call.ts";
import { bracesIn, expandBraces, STAR, UNKNOWN, wildcardsIn } from "./pattern.ts";
import type { Node, Part, Word } from "./syntax.ts";

/** What expansion needs of the shell. */
export interface Expansions {
  variable(name: string): readonly Value[] | undefined;
  /** Follows the commands of a `$(…)`, and gives what they would print. */
  output(script: Node): readonly Value[];
}

const MAX_VALUES = 256;

function rawValuesOf(part: Part, shell: Expansions): readonly Value[] {
  if (part.kind === "text") return [part.isQuoted ? part.text : wildcardsIn(bracesIn(part.text))];
  if (part.kind === "output") return shell.output(part.script);
  if (part.kind === "array") return part.words.flatMap((word) => expandWord(word, shell));
  if (part.kind === "opaque") {
    for (const inner of part.parts) rawValuesOf(inner, shell);
    return [UNKNOWN];
  }
  for (const inner of part.modifier?.parts ?? []) rawValuesOf(inner, shell);
  // The process id makes a name unique, and holds no slash.
  if (/^(?:\$|RANDOM)$/.test(part.name)) return [STAR];
  // These give the value itself, if there is one.
  const keepsValue = !part.modifier || /^(?::?[-?=]|\[[@*]\]$)/.test(part.modifier.raw);
  return (keepsValue && shell.variable(part.name)) || [UNKNOWN];
}

/** Outside quotes, a value is split at its spaces and its wildcards come alive. */
function valuesOf(part: Part, shell: Expansions): readonly Value[] {
  const values = rawValuesOf(part, shell);
  if (part.isQuoted || part.kind === "text" || part.kind === "array") return values;
  return splitAt(
    values.map((value) => (typeof value === "string" ? wildcardsIn(value) : value)),
    /\s+/,
  );
}

/** Every value that a word may take. */
export function expandWord({ raw, parts }: Word, shell: Expansions): readonly Value[] {
  const [first] = parts;
  if (parts.length === 1 && first?.kind === "text" && !/[*?[{~]/.test(raw)) return [first.text];
  const pieces = parts
    .map((part) => valuesOf(part, shell))
    .filter((piece) => piece.length !== 1 || piece[0] !== "");
  const [only] = pieces;
  if (pieces.length === 1 && only?.some((value) => typeof value === "object")) return only;
  let texts = [""];
  for (const piece of pieces)
    texts =
      texts.length * piece.length > MAX_VALUES
        ? [UNKNOWN]
        : texts.flatMap((text) => piece.map((value) => text + textOf(value)));
  const home = (text: string): string =>
    text.replace(/^~([^/]*)/, (_, user) => (user ? UNKNOWN : textOf(shell.variable("HOME")?.[0] ?? UNKNOWN)));
  return texts.flatMap(expandBraces).map((text) => (raw.startsWith("~") ? home(text) : text));
}

/** The name and the value of `name=value`. */
export function splitAssignment({ raw, parts }: Word): [name: string, value: Word] | undefined {
  const [start, name] = /^([A-Za-z_]\w*)\+?=/.exec(raw) ?? [];
  const [first, ...rest] = parts;
  if (!start || !name || first?.kind !== "text") return undefined;
  const earlier: Part[] = start.endsWith("+=") ? [{ kind: "opaque", parts: [], isQuoted: true }] : [];
  const own = [{ ...first, text: first.text.slice(start.length) }, ...rest];
  // A value is not split, so every expansion in it counts as quoted.
  const value = own.map((part) => (part.kind === "text" ? part : { ...part, isQuoted: true }));
  return [name, { raw: raw.slice(start.length), parts: [...earlier, ...value] }];
}
