import { remembering } from "../loss/disk.ts";
import { type Call, textOf, UNPARSED, type Value } from "../shell/call.ts";
import { nameOf, toRegExp, UNKNOWN, wildcardsIn } from "../shell/pattern.ts";
import { traceCommand } from "../shell/trace.ts";
import type { RuleScope } from "./rule.ts";

const patternOf = remembering((text) =>
  toRegExp(wildcardsIn(text), { crossesFolders: true, ignoresCase: true }),
);
const SYNONYMS = new Map(
  Object.entries({ "--force": "-f", "--recursive": "-r", "-R": "-r", "--volumes": "-v", python3: "python" }),
);
const wordOf = (value: Value): string => SYNONYMS.get(textOf(value)) ?? textOf(value);
const wordsOf = remembering((entry) => {
  const [call] = traceCommand(entry, { cwd: "/" });
  return [call?.program ?? "", ...(call?.args ?? [])].map(wordOf);
});

/** A word that is not known before the command runs could be the one. */
const fits = (wanted: string, word: string): boolean => word === UNKNOWN || patternOf(wanted).test(word);

/** `-rf` is also `-f -r`, and `--tag` is also `--tag=next`. */
function hasOption(wanted: string, words: readonly string[]): boolean {
  if (words.some((word) => word === wanted || word.startsWith(`${wanted}=`))) return true;
  if (!/^-[A-Za-z]{1,4}$/.test(wanted))
    return words.some((word) => wanted.startsWith("--") && word !== UNKNOWN && fits(wanted, word));
  const letters = words.filter((word) => /^-[A-Za-z]+$/.test(word)).join("");
  return [...wanted].every((letter) => letters.includes(letter));
}

function runs(entry: string, { program, args }: Call): boolean {
  const [name = "", ...wanted] = wordsOf(entry);
  // `git push origin +main` is forced.
  const words = args.map(wordOf).map((word) => (program === "git" && /^\+\w/.test(word) ? "-f" : word));
  if (program === UNPARSED)
    return [name, ...wanted].every((each) => words.some((word) => fits(each, nameOf(word))));
  const isProgram = patternOf(name).test(wordOf(program).replace(/@[^/]*$|\.(?:exe|cmd)$/, ""));
  if (!isProgram && !(program === UNKNOWN && wanted.length > 0 && words.includes(wanted[0] as string)))
    return false;
  let at = 0;
  for (const [place, each] of wanted.filter((word) => !word.startsWith("-")).entries()) {
    // Only options and their values may stand before the first, so `git stash push` is no `git push`.
    for (; at < words.length && !fits(each, words[at] as string); at++)
      if (
        place === 0 &&
        !/^[-+]/.test(words[at] as string) &&
        !/^-[^=]*$/.test(words[at - 1] ?? "") &&
        !/[/.]/.test(each)
      )
        return false;
    if (at++ >= words.length) return false;
  }
  return wanted.every((word) => !word.startsWith("-") || hasOption(word, words));
}

/** A program that is not known here may run the rest of its line, as `aws-vault exec prod -- terraform apply` does. */
function runsWithin(entry: string, call: Call): boolean {
  const { program, args } = call;
  const [name = "", ...wanted] = wordsOf(entry);
  const starts = (word: Value, at: number): boolean =>
    (wanted.length > 0 || /^(?:--|exec)$/.test(textOf(args[at - 1]))) &&
    patternOf(name).test(wordOf(word)) &&
    runs(entry, { ...call, program: textOf(word), args: args.slice(at + 1) });
  return runs(entry, call) || (!/^(?:echo|printf|man|git|grep|rg|which)$/.test(program) && args.some(starts));
}

/** The entry of `tools` or `commands` that a call matches. */
export const matchCall = (
  { tools, commands }: RuleScope,
  tool: string,
  calls: readonly Call[],
): string | undefined =>
  // `mcp__db` names a server, and so all of its tools.
  tools?.find((entry) =>
    [tool, tool.replace(/^(mcp__.+?)__.*/, "$1")].some((name) => patternOf(entry.trim()).test(name)),
  ) ?? commands?.find((entry) => calls.some((call) => runsWithin(entry, call)));
