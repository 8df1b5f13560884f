import { matches } from "./argument.ts";
import { gh } from "./gh.ts";
import { git } from "./git.ts";
import { anything, atMost, each, oneOf, only, type Rule } from "./options.ts";
import { QUERIES } from "./queries.ts";
import { find, timeout, xargs } from "./runners.ts";
import { awk, sed } from "./scripts.ts";

/** `-v` evaluates a subscript, and in zsh a comparison of numbers does too. */
const test: Rule = (args) => {
  const [first, second] = args;
  if (!args.every(({ isSingle }) => isSingle)) return false;
  if (args.length === 2) return matches(first, /^-[defhLnrswxz]$/);
  return (
    args.length === 3 && (matches(second, /^(?:==?|!=)$/) || (matches(first, /^!$/) && test(args.slice(1))))
  );
};

/** For a program whose second operand is its output. On BSD, that is any word after the first, option or not. */
const lastIsInput =
  (list: string): Rule =>
  (args) =>
    only(list, (usage) => atMost(1)(usage) && usage.operands.every((input) => input === args.at(-1)))(args);

/** tree reads on through a bundle after an option that takes a value, so `-Lo` holds an `-o`. */
const tree: Rule = (args) =>
  !args.some(({ text }) => /^-\w*[LIP]./.test(text)) &&
  only("-a -d -f -h -i -p -s -C -F -L= -I= -P= --dirsfirst --gitignore --noreport --prune")(args);

/** A program by its bare name, and its arguments. A name with a path is another program. */
export const isReadOnlyProgram: Rule = oneOf({
  ...each(
    `ls cat head tail wc cut tr nl tac rev paste comm join fold column od hexdump strings cmp diff grep egrep fgrep jq
    stat du df pwd cd basename dirname realpath readlink which type echo true false sleep seq whoami id uname
    nproc uptime free ps printenv md5sum sha1sum sha256sum sha512sum shasum cksum`,
    anything,
  ),
  ...QUERIES,
  git,
  gh,
  sed,
  awk,
  find: (args) => find(args, isReadOnlyProgram),
  xargs: (args) => xargs(args, isReadOnlyProgram),
  timeout: (args) => timeout(args, isReadOnlyProgram),
  test,
  "[": (args) => matches(args.at(-1), /^\]$/) && test(args.slice(0, -1)),
  // `-v` and `%n` assign, and zsh evaluates what `%d` is given.
  printf: ([format]) => matches(format, /^(?!-)(?:[^%\\]|\\[nt]|%%|%-?\d*s)*$/),
  command: oneOf({ "-v": only("") }),
  env: only("", atMost(0)),
  hostname: only("-s -f", atMost(0)),
  date: only(
    "-u -R --utc --iso-8601 --rfc-3339=",
    ({ operands }) => operands.length <= 1 && operands.every((format) => matches(format, /^\+/)),
  ),
  sort: only(
    `-b -d -f -g -h -n -r -s -u -z -M -V -k= -t= --reverse --unique --numeric-sort --human-numeric-sort
    --version-sort --ignore-case --key= --field-separator=`,
  ),
  uniq: lastIsInput("-c -d -u -i --count --repeated --unique --ignore-case"),
  base64: lastIsInput("-d -D --decode"),
  file: only("-b -i -L --brief --mime --mime-type --mime-encoding"),
  tree,
  pgrep: only("-a -f -l -x -i -n -c -u= -P="),
  // Its options may also start with `+`.
  lsof: (args) =>
    args.every((word) => matches(word, /^(?:-[nPt]*(?:i(?:TCP|UDP)?(?::\d+)?)?|:\d+|-sTCP:LISTEN)$/)),
  rg: only(
    `-n -N -i -s -S -l -c -w -x -v -o -q -u -a -F -P -U -H -I -L -e= -g= -t= -T= -m= -r= -A= -B= -C= -M= --files
    --line-number --no-line-number --ignore-case --smart-case --files-with-matches --files-without-match --count
    --count-matches --word-regexp --invert-match --only-matching --fixed-strings --pcre2 --multiline --hidden --follow
    --multiline-dotall --no-ignore --no-ignore-vcs --no-heading --heading --no-filename --with-filename --no-messages
    --json --stats --column --vimgrep --quiet --regexp= --glob= --iglob= --type= --type-not= --max-count= --max-depth=
    --max-columns= --context= --after-context= --before-context= --color= --sort= --replace=`,
  ),
  fd: only(
    "-H -I -a -i -s -g -p -F -e= -t= -d= -E= --hidden --no-ignore --glob --extension= --type= --max-depth= --exclude=",
  ),
});
