// Programs that start another, and are as harmless as it is with the words that they give it.
import { type Argument, many, matches, mayBeOption, one } from "./argument.ts";
import type { Rule } from "./options.ts";

const FIND_WORD =
  /^-(?:i?(?:name|path|regex|wholename|lname)|regextype|x?type|(?:max|min)?depth|not|a|and|o|or|prune|print[0f]?|ls|quit|empty|size|[acm](?:time|min)|newer(?:mt)?|perm|user|group|readable|writable|executable|xdev|follow|true|false|[HLPE]|\d+[a-zA-Z]?)$/;

/** Every word that could be an action is on the list, wherever it stands, so no operand has to be counted. */
export function find(args: readonly Argument[], isHarmless: Rule): boolean {
  const start = args.findIndex((word) => matches(word, /^-exec$/));
  const tests = start < 0 ? args : args.slice(0, start);
  if (!tests.every((word) => !mayBeOption(word) || matches(word, FIND_WORD))) return false;
  if (start < 0) return true;
  const end = args.findIndex(
    ({ text }, at) => at > start && (text === ";" || (text === "+" && args[at - 1]?.text === "{}")),
  );
  const words = args.slice(start + 1, end);
  // A word that is not known could be the `;`. A path that find gives is never an option.
  if (end < 0 || !args.slice(start, end + 1).every(({ isExact }) => isExact)) return false;
  const filled = words.map((word) =>
    word.text === "{}" ? many("./") : word.text.includes("{}") ? one("") : word,
  );
  return isHarmless(filled) && find(args.slice(end + 1), isHarmless);
}

/** What it reads could be any words at all, options among them. */
export function xargs(args: readonly Argument[], isHarmless: Rule, placeholder?: string): boolean {
  const [first, second] = args;
  const skip = (count: number, found = placeholder): boolean => xargs(args.slice(count), isHarmless, found);
  if (matches(first, /^(?:-[0rt]+|-[nPL]\d+|--null|--no-run-if-empty)$/)) return skip(1);
  if (matches(first, /^-[nPLd]$/)) return second?.isExact === true && skip(2);
  if (matches(first, /^-I$/)) return matches(second, /./) && skip(2, second?.text);
  if (matches(first, /^-I./)) return skip(1, first?.text.slice(2));
  const fill = (word: Argument): Argument =>
    placeholder && (!word.isExact || word.text.includes(placeholder)) ? many("") : word;
  return first !== undefined && isHarmless([...args.map(fill), many("")]);
}

export const timeout = ([limit, ...words]: readonly Argument[], isHarmless: Rule): boolean =>
  matches(limit, /^\d+[smh]?$/) && isHarmless(words);
