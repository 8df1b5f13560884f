import { resolvePath, UNKNOWN } from "./pattern.ts";

/** A file or a folder at or under the root of a listing. */
export interface Entry {
  /** As `find` would print it. */
  readonly path: string;
  readonly depth: number;
  readonly isFolder: boolean;
}

/** The paths that a program such as `find` would print, as a test and not as a list. */
export interface Listing {
  readonly root: string;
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
  readonly isSure?: boolean | undefined;
  readonly isBackground?: boolean | undefined;
}

/** The program of a command that could not be parsed. Its arguments are the command's words. */
export const UNPARSED = "(unparsed)";

export const textOf = (value: Value = ""): string => (typeof value === "string" ? value : UNKNOWN);

export const splitAt = (values: readonly Value[], gap: RegExp): Value[] =>
  values.flatMap((value): Value[] => (typeof value === "string" ? value.trim().split(gap) : [value]));

export function remembering<Result>(find: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => known.get(key) ?? (known.set(key, find(key)).get(key) as Result);
}

const setOf = remembering((names) => new Set<unknown>(names.split(/\s+/)));

/** Whether a word is among the names, which stand apart by spaces. */
export const isAmong = (word: Value | undefined, names: string): boolean => setOf(names).has(word);

/** For a table whose keys may each hold several names. */
export const lookUp = <Found>(table: Readonly<Record<string, Found>>, word?: string): Found | undefined =>
  Object.entries(table).find(([names]) => isAmong(word, names))?.[1];

/** A command line as most programs read it. Names stand apart by spaces, and a long option may be abbreviated. */
export interface Options {
  readonly options: readonly (readonly [name: string, value?: string | undefined])[];
  readonly operands: readonly Value[];
  /** How many operands stand before `--`, if it is there. */
  readonly dashes: number | undefined;
  has(names: string): boolean;
  valuesOf(names: string): string[];
}

/** In `known`, an option that takes a value ends in `=`. With `stopsEarly`, the first operand ends the options. */
export function readOptions(args: readonly Value[], known = "", stopsEarly = false): Options {
  const options: Options["options"][number][] = [];
  const operands: Value[] = [];
  let dashes: number | undefined;
  for (let at = 0; at < args.length; at++) {
    const word = textOf(args[at]);
    if (dashes !== undefined || !/^-./s.test(word) || (stopsEarly && operands.length > 0))
      operands.push(args[at] as Value);
    else if (word === "--") dashes = operands.length;
    else if (word.startsWith("--")) {
      const [name = "", value] = word.split(/=(.*)/s);
      options.push([name, value ?? (isAmong(`${name}=`, known) ? textOf(args[++at]) : undefined)]);
    } else
      for (let letter = 1; letter < word.length; letter++) {
        const name = `-${word[letter]}`;
        const takesValue = isAmong(`${name}=`, known);
        options.push([name, takesValue ? word.slice(letter + 1) || textOf(args[++at]) : undefined]);
        if (takesValue) break;
      }
  }
  const named = (names: string): typeof options =>
    options.filter(([given]) => (given.length > 3 ? names.includes(given) : isAmong(given, names)));
  return {
    options,
    operands,
    dashes,
    has: (names) => named(names).length > 0,
    valuesOf: (names) => named(names).flatMap(([, value]) => value ?? []),
  };
}

/** A call of git: its subcommand, the words after that, the folder that it works in, and what `-c` sets. */
export function readGit(call: Call): { name: string; args: Value[]; cwd: string; settings: string[] } {
  const known = "-C= -c= --git-dir= --work-tree= --namespace= --config-env=";
  const { operands, valuesOf } = readOptions(call.args, known, true);
  const cwd = valuesOf("-C --work-tree").reduce(resolvePath, call.cwd);
  return { name: textOf(operands[0]), args: operands.slice(1), cwd, settings: valuesOf("-c") };
}
