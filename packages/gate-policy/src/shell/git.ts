// Git and GitHub's command line, where they only show or ask.
import { isLiteral } from "./pattern.ts";
import { afterValue, alone, atMost, type Check, fits, isKnownAs, only, type Usage } from "./usage.ts";

const DIFF = `-p -s -u -w -b -z -R -M -C -W -a -U= -S= -G= --patch --no-patch --stat --shortstat --numstat --dirstat
  --summary --compact-summary --raw --name-only --name-status --diff-filter= --unified --color --no-color --word-diff
  --color-words --color-moved --check --quiet --exit-code --cached --staged --merge-base --no-index --no-ext-diff
  --no-textconv --no-renames --find-renames --no-prefix --relative --text --binary --minimal --patience --histogram
  --ignore-all-space --ignore-space-change --ignore-blank-lines --ignore-cr-at-eol --function-context --submodule
  --ignore-submodules --stat-width= --abbrev`;
const HISTORY = `-0 -1 -2 -3 -4 -5 -6 -7 -8 -9 -n= -i -E -F -g -m -L= --max-count= --skip= --oneline --format --pretty
  --graph --decorate --no-decorate --all --branches --tags --remotes --since= --after= --until= --before= --author=
  --committer= --grep= --invert-grep --all-match --regexp-ignore-case --extended-regexp --merges --no-merges
  --first-parent --follow --reverse --date= --abbrev-commit --left-right --left-only --right-only --cherry
  --cherry-pick --cherry-mark --count --not --no-walk --parents --source --topo-order --date-order --ancestry-path
  --full-history --max-parents --simplify-by-decoration --objects`;
const LOG = `${DIFF} ${HISTORY}`;
const REFS =
  "--contains= --no-contains= --merged= --no-merged= --points-at= --sort= --format= --color --no-color";

/** Without `--list`, a name creates the branch or the tag. */
const listsRefs = (known: string): Check =>
  only(`${REFS} --list ${known}`, ({ has, operands }) => has("-l --list") || operands.length === 0);

/** These placeholders start gpg, and a format that is not known in full may hold one. */
export const git: Check = (args) =>
  !args.some(
    (word, at) =>
      /%[-+ ]?G|%\(\*?signature/.test(word) ||
      (!isLiteral(word) && (word.startsWith("-") || args[at - 1] === "--format")),
  ) && fits(GIT, args);

const GIT: Usage = {
  // No option before the subcommand may change the configuration.
  "--no-pager -P --no-optional-locks": git,
  "-C": afterValue(git),
  "version --version": alone,
  "log show rev-list": LOG,
  diff: DIFF,
  "diff-tree": `${DIFF} -r --no-commit-id --root`,
  status:
    "-s -b -v -z -u= --short --branch --porcelain --long --verbose --untracked-files --ignored --show-stash --ignore-submodules",
  branch: listsRefs("-a -r -v --all --remotes --verbose --show-current"),
  tag: listsRefs("-l -n"),
  "for-each-ref": `${REFS} --count=`,
  config: only(
    "-l --list --get --get-all --get-regexp --global --local --system --show-origin --show-scope --bool",
    // A second operand is a value to set, and a word without a dot is a subcommand, such as `edit`.
    ({ operands }) => operands.length <= 1 && operands.every((key) => isKnownAs(key, /\./)),
  ),
  remote: [{ "get-url": "--push --all" }, only("-v --verbose", atMost(0))],
  stash: { list: LOG, show: DIFF },
  worktree: { list: "-v --verbose --porcelain" },
  submodule: { status: "--cached --recursive" },
  reflog: [{ show: LOG }, only(HISTORY, atMost(0))],
  "symbolic-ref": only("-q --quiet --short", atMost(1)),
  "rev-parse": `-q --quiet --verify --short --abbrev-ref --symbolic-full-name --show-toplevel --show-prefix
    --show-cdup --git-dir --git-common-dir --absolute-git-dir --git-path= --is-inside-work-tree --is-bare-repository
    --is-shallow-repository`,
  "ls-files": `-c -d -m -o -i -s -u -t -v -z --cached --deleted --modified --others --ignored --stage --unmerged
    --directory --exclude-standard --error-unmatch --full-name --eol`,
  "ls-tree": "-r -d -t -l -z --long --name-only --full-tree --full-name",
  "cat-file": "-p -t -s -e",
  grep: `-n -i -l -L -c -w -v -h -H -o -q -E -F -P -I -e= -A= -B= -C= --line-number --ignore-case --count --name-only
    --files-with-isKnownAs --cached --untracked --no-color --and --or --not`,
  blame: "-L= -w -s -e -l -M -C --date= --porcelain --line-porcelain",
  shortlog: "-s -n -e --summary --numbered --email --all --no-merges --since= --until=",
  describe:
    "--tags --all --always --long --abbrev --exact-match --contains --match= --dirty --broken --first-parent",
  "merge-base": "-a --all --is-ancestor --fork-point",
  "show-ref": "-q -d --quiet --heads --tags --verify --hash",
  "check-ignore": "-v -q -n --verbose --quiet --non-matching --no-index",
  "count-objects": "-v -H",
  cherry: "-v",
  "name-rev": "--name-only --tags",
  "show-branch": "-a -r --all --list",
};

// `--web` starts a browser.
const OUTPUT = "-R= --repo= --json= -q= --jq= --template=";
const VIEW = `${OUTPUT} -c --comments`;
const list = `${OUTPUT} -L= --limit= -s= --state= --status= -l= --label= -S= --search= --author= --assignee= --base=
  --head= -b= --branch= --workflow= --commit= --event= --milestone= --draft --all`;

/** A field or a body would make the request a POST, and a full address could be anyone's. */
const restQuery = only(
  "-X= --method= -q= --jq= --template= -H= --header= -i --include --paginate --slurp --silent",
  ({ operands, valuesOf }) =>
    operands.length === 1 &&
    isKnownAs(operands[0], /^(?!.*:\/\/)\/?(?!graphql)\w/s) &&
    valuesOf("-X --method").every((method) => method === "GET") &&
    valuesOf("-H --header").every((header) => isKnownAs(header, /^Accept:[^\r\n]*$/i)),
);

/** GraphQL is always a POST, and changes something only through a mutation. `-F name=@file` would hide its text. */
const graphql = only(
  "-f= -F= --raw-field= --field= -q= --jq= --paginate",
  ({ operands, valuesOf }) =>
    operands.length === 0 &&
    valuesOf("-f -F --raw-field --field").every((field) =>
      isKnownAs(field, /^\w+=(?!@)(?!.*(?:mutation|\{branch\}|:branch))/is),
    ),
);

export const GH: Usage = {
  pr: {
    "view status": VIEW,
    list,
    diff: "-R= --repo= --name-only --patch --color=",
    checks: `${OUTPUT} --required --watch --fail-fast -i= --interval=`,
  },
  issue: { "view status": VIEW, list },
  run: {
    list,
    view: `${OUTPUT} -j= --job= -v --verbose --exit-status --attempt= --log --log-failed`,
    watch: "-R= --repo= --exit-status --compact -i= --interval=",
  },
  "release repo workflow": { view: VIEW, list },
  "label cache": { list },
  search: { "issues prs repos code commits": list },
  auth: { status: alone },
  "status version --version": alone,
  api: [{ graphql }, restQuery],
};
