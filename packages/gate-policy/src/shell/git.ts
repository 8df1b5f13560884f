import { matches, mayBeOption } from "./argument.ts";
import { atMost, each, has, oneOf, only, type Rule } from "./options.ts";

const DIFF = `-p -s -u -w -b -z -R -M -C -W -a -U= -S= -G= --patch --no-patch --stat --shortstat --numstat --dirstat
  --summary --compact-summary --raw --name-only --name-status --diff-filter= --unified --color --no-color --word-diff
  --color-words --color-moved --check --quiet --exit-code --cached --staged --merge-base --no-index --no-ext-diff
  --no-textconv --no-renames --find-renames --no-prefix --relative --text --binary --minimal --patience --histogram
  --ignore-all-space --ignore-space-change --ignore-blank-lines --ignore-cr-at-eol --function-context --submodule
  --ignore-submodules --stat-width= --abbrev`;
const HISTORY = `-NUMBER -n= -i -E -F -g -m -L= --max-count= --skip= --oneline --format --pretty --graph --decorate
  --no-decorate --all --branches --tags --remotes --since= --after= --until= --before= --author= --committer= --grep=
  --invert-grep --all-match --regexp-ignore-case --extended-regexp --merges --no-merges --first-parent --follow
  --reverse --date= --abbrev-commit --left-right --left-only --right-only --cherry --cherry-pick --cherry-mark --count
  --not --no-walk --parents --source --topo-order --date-order --ancestry-path --full-history --max-parents
  --simplify-by-decoration --objects`;
const REFS =
  "--contains= --no-contains= --merged= --no-merged= --points-at= --sort= --format= --color --no-color";

const log = only(`${DIFF} ${HISTORY}`);

const SUBCOMMANDS = oneOf({
  ...each("log show rev-list", log),
  diff: only(DIFF),
  "diff-tree": only(`${DIFF} -r --no-commit-id --root`),
  status: only(
    "-s -b -v -z -u= --short --branch --porcelain --long --verbose --untracked-files --ignored --show-stash --ignore-submodules",
  ),
  // Without `--list`, a name creates the branch or the tag.
  branch: only(
    `${REFS} -a -r -v --all --remotes --verbose --list --show-current`,
    (usage) => has(usage, "--list") || usage.operands.length === 0,
  ),
  tag: only(`${REFS} -l -n --list`, (usage) => has(usage, "-l", "--list") || usage.operands.length === 0),
  "for-each-ref": only(`${REFS} --count=`),
  config: only(
    "-l --list --get --get-all --get-regexp --global --local --system --show-origin --show-scope --bool",
    // A second operand is a value to set, and a word without a dot is a subcommand, such as `edit`.
    (usage) => atMost(1)(usage) && usage.operands.every((key) => matches(key, /\./)),
  ),
  remote: oneOf({ "get-url": only("--push --all") }, only("-v --verbose", atMost(0))),
  stash: oneOf({ list: log, show: only(DIFF) }),
  worktree: oneOf({ list: only("-v --verbose --porcelain") }),
  submodule: oneOf({ status: only("--cached --recursive") }),
  reflog: oneOf({ show: log }, only(HISTORY, atMost(0))),
  "symbolic-ref": only("-q --quiet --short", atMost(1)),
  "rev-parse": only(
    `-q --quiet --verify --short --abbrev-ref --symbolic-full-name --show-toplevel --show-prefix --show-cdup --git-dir
    --git-common-dir --absolute-git-dir --git-path= --is-inside-work-tree --is-bare-repository --is-shallow-repository`,
  ),
  "ls-files": only(
    `-c -d -m -o -i -s -u -t -v -z --cached --deleted --modified --others --ignored --stage --unmerged --directory
    --exclude-standard --error-unmatch --full-name --eol`,
  ),
  "ls-tree": only("-r -d -t -l -z --long --name-only --full-tree --full-name"),
  "cat-file": only("-p -t -s -e"),
  grep: only(
    `-n -i -l -L -c -w -v -h -H -o -q -E -F -P -I -e= -A= -B= -C= --line-number --ignore-case --count --name-only
    --files-with-matches --cached --untracked --no-color --and --or --not`,
  ),
  blame: only("-L= -w -s -e -l -M -C --date= --porcelain --line-porcelain"),
  shortlog: only("-s -n -e --summary --numbered --email --all --no-merges --since= --until="),
  describe: only(
    "--tags --all --always --long --abbrev --exact-match --contains --match= --dirty --broken --first-parent",
  ),
  "merge-base": only("-a --all --is-ancestor --fork-point"),
  "show-ref": only("-q -d --quiet --heads --tags --verify --hash"),
  "check-ignore": only("-v -q -n --verbose --quiet --non-matching --no-index"),
  "count-objects": only("-v -H"),
  cherry: only("-v"),
  "name-rev": only("--name-only --tags"),
  "show-branch": only("-a -r --all --list"),
  ...each("version --version", only("", atMost(0))),
});

/** `git`, with no option before the subcommand that could change its configuration. */
export const git: Rule = (args) => {
  const [first, second] = args;
  if (matches(first, /^(?:--no-pager|-P|--no-optional-locks)$/)) return git(args.slice(1));
  if (matches(first, /^-C$/)) return second?.isSingle === true && git(args.slice(2));
  // These placeholders start gpg, and a format that is not known in full may hold one.
  const mayCheckSignature = args.some(
    (word, at) =>
      /%[-+ ]?G|%\(\*?signature/.test(word.text) ||
      (!word.isExact && (mayBeOption(word) || matches(args[at - 1], /^--format$/))),
  );
  return !mayCheckSignature && SUBCOMMANDS(args);
};
