// The words here are patterns: `UNKNOWN` is any text within one word, and `STAR` may also make several words, or none.
import { isAmong, lookUp, type Options, readOptions, textOf, type Value } from "./call.ts";
import { isLiteral, STAR, UNKNOWN } from "./pattern.ts";

export type Check = (args: readonly string[]) => boolean;

/**
 * The ways to use a program that are known to change nothing:
 * - a text lists the harmless options, apart by spaces, with `=` after those that take a value;
 * - a table goes by the first word, and a key may hold several words;
 * - a list gives several ways.
 */
export type Usage = string | Check | readonly Usage[] | { readonly [words: string]: Usage };

export const isSingle = (word: Value): boolean => !textOf(word).includes(STAR);

/** Whether a program could take it for an option. A lone `-` is standard input. */
export const mayBeOption = (word: Value): boolean =>
  /^-./s.test(textOf(word)) || [STAR, UNKNOWN].includes(textOf(word).charAt(0));

/** Whether it is known in full, and fits. */
export const isKnownAs = (word: Value | undefined, pattern: RegExp): boolean =>
  typeof word === "string" && isLiteral(word) && pattern.test(word);

/**
 * Versions of a program differ in which options take a value, and so in whether `--` ends them. So neither a value
 * in a word of its own nor an operand after `--` may look like an option. Long options may not be abbreviated.
 */
export const only =
  (known: string, check: (line: Options) => boolean = () => true): Check =>
  (args) => {
    const line = readOptions(args, known);
    const isHarmless = ([name, value]: Options["options"][number]): boolean =>
      (isAmong(name, known) || isAmong(`${name}=`, known)) &&
      (!value || !args.includes(value) || (isSingle(value) && !mayBeOption(value)));
    return (
      // `-n"$x"` takes the next word if it is empty.
      args.every((word) => !/^-[^-]/.test(word) || isLiteral(word)) &&
      line.options.every(isHarmless) &&
      !line.operands.some(mayBeOption) &&
      check(line)
    );
  };

/** For a program that writes to, or sets, the operand after the first `count`. */
export const atMost =
  (count: number) =>
  ({ operands }: Options): boolean =>
    operands.length <= count && operands.every(isSingle);

export const alone: Check = (args) => args.length === 0;

/** For an option before a subcommand, which takes the next word. */
export const afterValue =
  (check: Check): Check =>
  ([value = STAR, ...rest]) =>
    isSingle(value) && check(rest);

export function fits(usage: Usage, args: readonly string[]): boolean {
  if (typeof usage === "string") return only(usage)(args);
  if (typeof usage === "function") return usage(args);
  if (Array.isArray(usage)) return usage.some((each) => fits(each, args));
  // `--context=prod` is found under `--context=`.
  const found = lookUp(usage as Record<string, Usage>, args[0]?.replace(/(?<==).*/s, ""));
  return found !== undefined && fits(found, args.slice(1));
}
