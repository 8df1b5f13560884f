import { type Call, isAmong, lookUp, remembering, textOf, UNPARSED } from "../shell/call.ts";
import { nameOf, toRegExp, UNKNOWN, wildcardsIn } from "../shell/pattern.ts";
import { traceCommand } from "../shell/trace.ts";
import type { RuleScope } from "./rule.ts";

const patternOf = remembering((text) =>
  toRegExp(wildcardsIn(text), { crossesFolders: true, ignoresCase: true }),
);
const SYNONYMS = { "--force": "-f", "--recursive -R": "-r", "--volumes": "-v", python3: "python" };

/** `git push origin +main` is forced too. */
const wordsOf = ({ program, args }: Call): string[] =>
  [program, ...args.map(textOf)].map(
    (word) =>
      lookUp(SYNONYMS, word) ?? (/^\+\w/.test(word) && [program, ...args].includes("git") ? "-f" : word),
  );
const wantedBy = remembering((entry) => traceCommand(entry, { cwd: "/" }).slice(0, 1).flatMap(wordsOf));

/** A word that is not known before the command runs could be the one. */
const fits = (wanted: string, word: string): boolean => word === UNKNOWN || patternOf(wanted).test(word);

/** `-rf` is also `-f -r`, and `--tag` is also `--tag=next`. */
function hasOption(wanted: string, words: readonly string[]): boolean {
  const letters = words.filter((word) => /^-[A-Za-z]+$/.test(word)).join("");
  return (
    (/^-[A-Za-z]{1,4}$/.test(wanted) && [...wanted].every((letter) => letters.includes(letter))) ||
    words.some(
      (word) =>
        word === wanted ||
        word.startsWith(`${wanted}=`) ||
        (wanted.startsWith("--") && patternOf(wanted).test(word)),
    )
  );
}

function hasWords(wanted: readonly string[], words: readonly string[]): boolean {
  let at = 0;
  for (const [place, each] of wanted.filter((word) => !word.startsWith("-")).entries()) {
    const found = words.findIndex((word, index) => index >= at && fits(each, word));
    // Only options and their values may stand before a subcommand, so `git stash push` is no `git push`.
    const isOperand = (word: string, index: number): boolean =>
      !/^[-+]/.test(word) && !/^-[^=]*$/.test(words[index - 1] ?? "");
    if (found < 0 || (place === 0 && !/[/.]/.test(each) && words.slice(0, found).some(isOperand)))
      return false;
    at = found + 1;
  }
  return wanted.every((word) => !word.startsWith("-") || hasOption(word, words));
}

function runsEntry(entry: string, call: Call): boolean {
  const [name = "", ...wanted] = wantedBy(entry);
  const words = wordsOf(call);
  if (call.program === UNPARSED)
    return [name, ...wanted].every((each) => words.some((word) => fits(each, nameOf(word))));
  // A program that is not known here may run the rest of its line, as `aws-vault exec prod -- terraform apply` does.
  const mayStartAt = (at: number): boolean =>
    at === 0 ||
    (!isAmong(call.program, "echo printf man git grep rg which") &&
      (wanted.length > 0 || isAmong(words[at - 1], "-- exec")));
  return words.some(
    (word, at) =>
      (patternOf(name).test(word.replace(/@[^/]*$|\.(?:exe|cmd)$/, "")) ||
        (at === 0 && word === UNKNOWN && words.includes(wanted[0] as string))) &&
      mayStartAt(at) &&
      hasWords(wanted, words.slice(at + 1)),
  );
}

/** The entry of `tools` or `commands` that a call matches. */
export const matchCall = (
  { tools, commands }: RuleScope,
  tool: string,
  calls: readonly Call[],
): string | undefined =>
  // `mcp__db` names a server, and so all of its tools.
  tools?.find((entry) =>
    [tool, tool.replace(/^(mcp__.+?)__.*/, "$1")].some((name) => fits(entry.trim(), name)),
  ) ?? commands?.find((entry) => calls.some((call) => runsEntry(entry, call)));
