/** A piece of a word. Only text outside quotes can hold a wildcard, braces or a `~`. */
export type Part = { readonly isQuoted: boolean } & (
  | { readonly kind: "text"; readonly text: string }
  /** `modifier` is what follows the name within braces, such as `:-dist`. */
  | { readonly kind: "variable"; readonly name: string; readonly modifier?: Word }
  | { readonly kind: "output"; readonly script: Node }
  | { readonly kind: "array"; readonly words: readonly Word[] }
  /** Arithmetic, `<(…)` and the like: nothing is known of the value, but `parts` may run commands. */
  | { readonly kind: "opaque"; readonly parts: readonly Part[] }
);

export interface Word {
  /** As it was typed. */
  readonly raw: string;
  readonly parts: readonly Part[];
}

export interface Redirect {
  /** With its descriptor, if it has one: `2>&`. */
  readonly operator: string;
  /** For a here-document, its body, which the parser reaches later. */
  target: Word;
  /** How many of the command's words stand before it. */
  readonly place: number;
}

/**
 * A `call` has only words, assignments among them. The first word of a `for` is its variable. `and` is a chain of
 * `&&` alone, and `or` one with a `||` in it. `branch` is `if`, `while` or `until`. `other` is `case`, `[[ ]]`,
 * arithmetic or a function.
 */
export interface Node {
  readonly kind:
    | "call"
    | "sequence"
    | "and"
    | "or"
    | "pipe"
    | "subshell"
    | "background"
    | "branch"
    | "for"
    | "other";
  readonly words: readonly Word[];
  readonly nodes: readonly Node[];
  readonly redirects: Redirect[];
}

/** A place in a command's text. */
export interface Cursor {
  readonly text: string;
  at: number;
  depth: number;
  /** Those whose bodies start after the next line break. */
  readonly heredocs: Redirect[];
  /** The grammar, for a word with commands in it. */
  readonly readList: (cursor: Cursor) => Node;
}

const MAX_DEPTH = 60;

/** What a sticky pattern matches at the cursor. */
export function peek(cursor: Cursor, pattern: RegExp): string | undefined {
  pattern.lastIndex = cursor.at;
  return pattern.exec(cursor.text)?.[0];
}

export function take(cursor: Cursor, pattern: RegExp): string | undefined {
  const found = peek(cursor, pattern);
  cursor.at += found?.length ?? 0;
  return found;
}

export function refuse(): never {
  throw new SyntaxError("This shell syntax is not known.");
}

export const need = (cursor: Cursor, pattern: RegExp): string => take(cursor, pattern) ?? refuse();

export function nested<Result>(cursor: Cursor, read: () => Result): Result {
  if (++cursor.depth > MAX_DEPTH) refuse();
  const result = read();
  cursor.depth--;
  return result;
}
