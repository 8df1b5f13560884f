/** A piece of a word. Only text outside quotes can hold a wildcard, braces or a `~`. */
export type Part = { readonly isQuoted: boolean } & (
  | { readonly kind: "text"; readonly text: string }
  /**
   * Arithmetic, `${name%.ts}`, `<(…)` and the like have no name, since nothing is known of their values.
   * `inner` is what stands within them, and may run commands.
   */
  | { readonly kind: "variable"; readonly name: string; readonly inner: readonly Part[] }
  | { readonly kind: "output"; readonly script: Node }
  | { readonly kind: "array"; readonly words: readonly Word[] }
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
}

/**
 * A `call` has only words, assignments among them. The words of a `for` are its variable, `in` and its list.
 * `and` is a chain of `&&` alone, and `or` one with a `||` in it. `branch` is `if`, `while` or `until`.
 * `other` is `case`, `[[ ]]`, arithmetic or a function.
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
