import { textOf, type Value } from "./call.ts";
import { GH, git } from "./git.ts";
import { isLiteral, STAR, splitPattern, UNKNOWN } from "./pattern.ts";
import { QUERIES } from "./queries.ts";
import {
  alone,
  atMost,
  type Check,
  fits,
  isKnownAs,
  isSingle,
  mayBeOption,
  only,
  type Usage,
} from "./usage.ts";

const FIND_WORD =
  /^-(?:i?(?:name|path|regex|wholename|lname)|regextype|x?type|(?:max|min)?depth|not|a|and|o|or|prune|print[0f]?|ls|quit|empty|size|[acm](?:time|min)|newer(?:mt)?|perm|user|group|readable|writable|executable|xdev|follow|true|false|[HLPE]|\d+[a-zA-Z]?)$/;

/** Every word that could be an action is on the list, wherever it stands, so no operand has to be counted. */
const find: Check = (args) => {
  const start = args.findIndex((word) => mayBeOption(word) && !FIND_WORD.test(word));
  if (start < 0) return true;
  const end = args.findIndex(
    (word, at) => at > start && (word === ";" || (word === "+" && args[at - 1] === "{}")),
  );
  const words = args.slice(start + 1, end);
  // A word that is not known could be the `;`. A path that find gives is never an option.
  const filled = words.map((word) => (word === "{}" ? `./${STAR}` : word.includes("{}") ? UNKNOWN : word));
  return (
    args[start] === "-exec" &&
    end > 0 &&
    words.every(isLiteral) &&
    isReadOnlyProgram(filled) &&
    find(args.slice(end + 1))
  );
};

/** What it reads could be any words at all, options among them. */
function xargs(args: readonly string[], placeholder?: string): boolean {
  const [first = "", second] = args;
  if (/^(?:-[0rt]+|-[nPL]\d+|--null|--no-run-if-empty)$/.test(first))
    return xargs(args.slice(1), placeholder);
  if (isKnownAs(first, /^-I./)) return xargs(args.slice(1), first.slice(2));
  if (/^-[nPLdI]$/.test(first))
    return isKnownAs(second, /./) && xargs(args.slice(2), first === "-I" ? second : placeholder);
  const filled = args.map((word) =>
    placeholder && (!isLiteral(word) || word.includes(placeholder)) ? STAR : word,
  );
  return isReadOnlyProgram([...filled, STAR]);
}

/** Whether a script is nothing but steps that print, skip or substitute. */
function onlyPrints(script: Value | undefined): boolean {
  // Versions of sed differ on a delimiter or a `]` within brackets, so a pattern with either is not known.
  const pattern = (end: string): string =>
    String.raw`(?:[^\\\[\n${end}]|\\[^\nc]|\[(?:\^|(?!\^))(?:[^\\\[\]\n${end}]|\\[a-bd-z.]|\[:[a-z]+:\])+\])*`;
  const substitutions = [..."/|#,@"].map(
    (end) => String.raw`s[${end}]${pattern(end)}[${end}](?:[^\\\n${end}]|\\[^\nc])*[${end}][gpI\d]*`,
  );
  const address = String.raw`(?:\d+(?:~\d+)?|\$|/${pattern("/")}/I?)`;
  const range = String.raw`(?:${address}(?:, *(?:${address}|\+\d+))? *)?(?:! *)?`;
  const step = String.raw`[ ;\n}]+|${range}(?:\{|(?:[pdqnNlhHgGx=]|${substitutions.join("|")})(?= *(?:[;\n}]|$)))`;
  return isKnownAs(script, /^/) && textOf(script).replace(new RegExp(step, "gy"), "") === "";
}

/** BSD's sed stops reading options at the first operand, so an `-e` after one would not name the script there. */
const sed: Check = (args) =>
  only("-n -E -r -e= --quiet --silent --regexp-extended", ({ valuesOf }) =>
    [args.find((word) => !mayBeOption(word)), ...valuesOf("-e")].every(onlyPrints),
  )(args);

/**
 * Telling awk's strings from its patterns takes a parser, so the words are sought everywhere. A `>` or a `|` can
 * only send output after a `print`, or take it before a `getline`. gawk opens a connection for a file under `/inet`.
 */
const awk = only(
  "-F= -v=",
  ({ operands: [program, ...files] }) =>
    isKnownAs(program, /^(?!-|.*(?:system|getline|extension|ARGV|SYMTAB|@|\\\r?\n|print.*[>|]))/s) &&
    files.map(textOf).every((file) => !file.startsWith("/inet") && splitPattern(file)[0] !== "/"),
);

/** `-v` evaluates a subscript, and in zsh a comparison of numbers does too. */
const compares: Check = (args) => {
  const [first, second] = args;
  if (!args.every(isSingle)) return false;
  if (args.length === 2) return isKnownAs(first, /^-[defhLnrswxz]$/);
  return (
    args.length === 3 && (isKnownAs(second, /^(?:==?|!=)$/) || (first === "!" && compares(args.slice(1))))
  );
};

/** For a program whose second operand is its output. On BSD, that is any word after the first, option or not. */
const lastIsInput =
  (known: string): Check =>
  (args) =>
    only(known, (line) => atMost(1)(line) && !args.slice(0, -1).includes(line.operands[0] as string))(args);

const PROGRAMS: Usage = {
  // These have no way to write, or to run another program.
  [`ls cat head tail wc cut tr nl tac rev paste comm join fold column od hexdump strings cmp diff grep egrep fgrep jq
    stat du df pwd cd basename dirname realpath readlink which type echo true false sleep seq whoami id uname
    nproc uptime free ps printenv md5sum sha1sum sha256sum sha512sum shasum cksum`]: () => true,
  git,
  gh: GH,
  sed,
  awk,
  find,
  xargs,
  timeout: ([limit, ...words]) => isKnownAs(limit, /^\d+[smh]?$/) && isReadOnlyProgram(words),
  test: compares,
  "[": (args) => args.at(-1) === "]" && compares(args.slice(0, -1)),
  // `-v` and `%n` assign, and zsh evaluates what `%d` is given.
  printf: ([format]) => isKnownAs(format, /^(?!-)(?:[^%\\]|\\[nt]|%%|%-?\d*s)*$/),
  command: { "-v": "" },
  env: alone,
  hostname: only("-s -f", atMost(0)),
  date: only("-u -R --utc --iso-8601 --rfc-3339=", ({ operands }) =>
    operands.every((word) => isKnownAs(word, /^\+/)),
  ),
  sort: `-b -d -f -g -h -n -r -s -u -z -M -V -k= -t= --reverse --unique --numeric-sort --human-numeric-sort
    --version-sort --ignore-case --key= --field-separator=`,
  uniq: lastIsInput("-c -d -u -i --count --repeated --unique --ignore-case"),
  base64: lastIsInput("-d -D --decode"),
  file: "-b -i -L --brief --mime --mime-type --mime-encoding",
  // It reads on through a bundle after an option that takes a value, so `-Lo` holds an `-o`.
  tree: (args) =>
    !args.some((word) => /^-\w*[LIP]./.test(word)) &&
    fits("-a -d -f -h -i -p -s -C -F -L= -I= -P= --dirsfirst --gitignore --noreport --prune", args),
  pgrep: "-a -f -l -x -i -n -c -u= -P=",
  // Its options may also start with `+`.
  lsof: (args) =>
    args.every((word) => /^(?:-[nPt]*(?:i(?:TCP|UDP)?(?::\d+)?)?|:\d+|-sTCP:LISTEN)$/.test(word)),
  rg: `-n -N -i -s -S -l -c -w -x -v -o -q -u -a -F -P -U -H -I -L -e= -g= -t= -T= -m= -r= -A= -B= -C= -M= --files
    --line-number --no-line-number --ignore-case --smart-case --files-with-isKnownAs --files-without-match --count
    --count-isKnownAs --word-regexp --invert-match --only-matching --fixed-strings --pcre2 --multiline --hidden --follow
    --multiline-dotall --no-ignore --no-ignore-vcs --no-heading --heading --no-filename --with-filename --no-messages
    --json --stats --column --vimgrep --quiet --regexp= --glob= --iglob= --type= --type-not= --max-count= --max-depth=
    --max-columns= --context= --after-context= --before-context= --color= --sort= --replace=`,
  fd: "-H -I -a -i -s -g -p -F -e= -t= -d= -E= --hidden --no-ignore --glob --extension= --type= --max-depth= --exclude=",
};

/** A program by its bare name, and its arguments. A name with a path is another program. */
export const isReadOnlyProgram: Check = (words) => fits([PROGRAMS, QUERIES], words);
