import { type Argument, mayBeOption } from "./argument.ts";
import { only, type Rule, valuesOf } from "./options.ts";

// Versions of sed differ on a delimiter or a `]` within brackets, so a pattern with either is not known.
const pattern = (end: string): string =>
  String.raw`(?:[^\\\[\n${end}]|\\[^\nc]|\[(?:\^|(?!\^))(?:[^\\\[\]\n${end}]|\\[a-bd-z.]|\[:[a-z]+:\])+\])*`;
const substitution = (end: string): string =>
  String.raw`s[${end}]${pattern(end)}[${end}](?:[^\\\n${end}]|\\[^\nc])*[${end}][gpI\d]*`;
const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|/${pattern("/")}/I?)`;
const RANGE = String.raw`(?:${ADDRESS}(?:, *(?:${ADDRESS}|\+\d+))? *)?(?:! *)?`;
const ACTION = ["[pdqnNlhHgGx=]", ...["/", "|", "#", ",", "@"].map(substitution)].join("|");
const SED_STEP = String.raw`[ ;\n}]+|${RANGE}(?:\{|(?:${ACTION})(?= *(?:[;\n}]|$)))`;

/** Whether the script is nothing but steps that print, skip or substitute. */
const onlyPrints = (script: Argument | undefined): boolean =>
  script?.isExact === true && script.text.replace(new RegExp(SED_STEP, "gy"), "") === "";

const SED_OPTIONS = "-n -E -r -e= --quiet --silent --regexp-extended";
const sedScripts = only(SED_OPTIONS, (usage) => {
  const scripts = valuesOf(usage, "-e");
  return (scripts.length > 0 ? scripts : [usage.operands[0]]).every(onlyPrints);
});

/** BSD's sed stops reading options at the first operand, so an `-e` after one would not name the script there. */
export const sed: Rule = (args) => sedScripts(args) && onlyPrints(args.find((word) => !mayBeOption(word)));

/**
 * Telling awk's strings from its patterns takes a parser, so the words are sought everywhere. A `>` or a `|` can
 * only send output after a `print`, or take it before a `getline`.
 */
function onlyComputes(program: Argument | undefined): boolean {
  if (!program?.isExact || /^-|system|getline|extension|ARGV|SYMTAB|@|\\\r?\n/.test(program.text))
    return false;
  const print = program.text.indexOf("print");
  return print < 0 || !/[>|]/.test(program.text.slice(print));
}

/** gawk opens a connection for a file under `/inet`. */
export const awk: Rule = only(
  "-F= -v=",
  ({ operands: [program, ...files] }) =>
    onlyComputes(program) &&
    !files.some(({ text, isExact }) => text.startsWith("/inet") || (!isExact && "/inet".startsWith(text))),
);
