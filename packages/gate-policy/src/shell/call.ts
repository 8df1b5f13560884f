import { UNKNOWN } from "./pattern.ts";

/** A file or a folder under the root of a listing. */
export interface Entry {
  /** From the root down: none for the root itself. */
  readonly names: readonly string[];
  readonly isFolder: boolean;
}

/** The paths that a program such as `find` would print, as a test and not as a list. */
export interface Listing {
  readonly root: string;
  /** How it prints an entry. */
  spell(entry: Entry): string;
  picks(entry: Entry): boolean;
  /** It may pick more than the program would. */
  readonly isGuess?: boolean;
  /** It has only the files that git tracks, or only the others. */
  readonly isTracked?: boolean | undefined;
}

/** What a word becomes: a pattern (see `pattern.ts`), or each path of a listing. */
export type Value = string | Listing;

/** A program that a command would start. A redirection to a file is the program `>` or `>>`. */
export interface Call {
  /** Without its folder. */
  readonly program: string;
  readonly args: readonly Value[];
  readonly cwd: string;
  /** What it reads from a pipe or a here-document. */
  readonly input?: readonly Value[] | undefined;
  /** Calls joined by `&&` share one, so a later one runs only if the earlier succeeded. */
  readonly chain?: object | undefined;
  /** It runs whatever came before. */
  readonly isSure: boolean;
  readonly isBackground?: boolean;
}

/** The program of a command that could not be parsed. Its arguments are the command's words. */
export const UNPARSED = "(unparsed)";

export const textOf = (value: Value | undefined): string =>
  typeof value === "object" ? UNKNOWN : (value ?? "");

export const splitAt = (values: readonly Value[], gap: RegExp | string): Value[] =>
  values.flatMap((value): Value[] => (typeof value === "string" ? value.trim().split(gap) : [value]));

/** A command line as most programs read it. */
export interface Options {
  readonly operands: readonly Value[];
  /** How many operands stand before `--`, if it is there. */
  readonly dashes: number | undefined;
  /** A long option may be abbreviated. */
  has(...names: string[]): boolean;
  valuesOf(...names: string[]): Value[];
}

/** `valued` names the options that take a value. With `stopsEarly`, the first operand ends the options. */
export function readOptions(args: readonly Value[], valued = "", stopsEarly = false): Options {
  const found: [name: string, value: Value | undefined][] = [];
  const operands: Value[] = [];
  const takesValue = (name: string): boolean => ` ${valued} `.includes(` ${name} `);
  let dashes: number | undefined;
  for (let at = 0; at < args.length; at++) {
    const word = textOf(args[at]);
    if (dashes !== undefined || !/^-./s.test(word) || (stopsEarly && operands.length > 0))
      operands.push(args[at] as Value);
    else if (word === "--") dashes = operands.length;
    else if (word.startsWith("--")) {
      const [name = "", value] = word.split(/=(.*)/s);
      found.push([name, value ?? (takesValue(name) ? args[++at] : undefined)]);
    } else
      for (let letter = 1; letter < word.length; letter++) {
        const name = `-${word[letter]}`;
        found.push([name, takesValue(name) ? word.slice(letter + 1) || args[++at] : undefined]);
        if (takesValue(name)) break;
      }
  }
  const named = (names: string[]): typeof found =>
    found.filter(([given]) =>
      names.some((name) => name === given || (given.length > 3 && name.startsWith(given))),
    );
  return {
    operands,
    dashes,
    has: (...names) => named(names).length > 0,
    valuesOf: (...names) => named(names).flatMap(([, value]) => value ?? []),
  };
}
