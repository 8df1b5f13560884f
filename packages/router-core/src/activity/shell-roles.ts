import { editedBy, isRewrite } from "./shell-edits.ts";
import type { SimpleCommand } from "./split-shell.ts";

/**
 * - `look`: shows files or history, so any failure in its output is only quoted.
 * - `watch`: asks after something outside, so repeating it is honest.
 * - `chore`: keeps house, and checks nothing.
 * - `run`: anything else, which may be a check.
 */
export type Role = "look" | "watch" | "chore" | "glue" | "run";

const named = (role: Role, names: string): [string, Role][] => names.split(" ").map((name) => [name, role]);
const ROLES = new Map([
  ...named(
    "look",
    "cat bat head tail less more nl grep egrep fgrep rg ag ack find fd ls tree wc stat file du diff cmp",
  ),
  ...named(
    "look",
    "sed awk cut sort uniq tr column jq yq xxd od strings which realpath readlink basename dirname",
  ),
  ...named(
    "watch",
    "gh glab curl wget http nc ping dig pg_isready redis-cli mysqladmin kubectl helm aws gcloud az",
  ),
  ...named(
    "watch",
    "systemctl journalctl ps pgrep lsof netstat ss watch tmux screen vercel fly flyctl ssh while until",
  ),
  ...named(
    "chore",
    "rm unlink mv cp mkdir rmdir touch chmod chown ln kill pkill killall open patch tar unzip",
  ),
  ...named(
    "glue",
    " cd pushd popd pwd echo printf export set unset source . true false : test [ [[ for sleep date tee wait exit",
  ),
]);

const GIT_LOOK = /^(?:log|show|diff|status|blame|grep|ls-files|ls-tree|rev-parse|cat-file|shortlog)$/;
/** PowerShell's commands say what they do by their verb. */
const CMDLETS: readonly (readonly [RegExp, Role])[] = [
  [/^(?:Invoke-(?:Web|Rest)|Get-(?:Process|Service|Net)|Test-(?:Net)?Connection|Start-Sleep)/i, "watch"],
  [/^(?:Get|Select|Where|ForEach|Sort|Measure|Format|Test|Resolve)-[A-Z]\w+$/, "look"],
  [/^(?:(?:Set|Push|Pop)-Location|(?:Write|Out)-[A-Z]\w+|\$env:.*)$/, "glue"],
  [/^(?:Set|Add|New|Remove|Copy|Move|Rename|Stop)-[A-Z]\w+$/, "chore"],
];
const WATCHING =
  /^(?:logs?|ps|status|inspect|wait)$|(?:^|[/:_-])(?:wait|poll|health|healthcheck|ready)(?![a-z])/;

export const CHECK_KINDS = ["tests", "types", "lint", "build", "other"] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];
/** One group for each kind, in that order. */
const CHECKER =
  /(?<![a-z])(?:(tests?|spec|e2e|(?:py|unit|vi|c|nex)test|jest|mocha|rspec|phpunit)|(type-?check|check[:-]types|tsc|mypy|pyright)|(lint|eslint|biome|ruff|clippy|vet|rubocop|flake8|pylint|oxlint|stylelint|shellcheck|analyze)|(build|compile|gcc|clang|javac|cargo check|xcodebuild)|(check|verify|make|mvn|gradlew?))(?![a-z])/g;
const INSTALLS = /^(?:install|i|add|remove|uninstall)$/;

/** `upkeep`, such as a formatter or an install, checks nothing but may mend a failure. */
export type Ran = "check" | "upkeep" | "other";
const UPKEEP =
  /(?<![a-z])(?:(?:go)?fmt|format|prettier|fix|install|add|sync|tidy|generate|migrate|up|restart)(?![a-z])/;
const CHANGES_THE_TREE = /^(?:checkout|restore|reset|revert|switch|merge|rebase|pull|apply|cherry-pick)$/;
const HOOK_RAN = /pre-(?:commit|push)|husky|lint|lefthook|pass(?:ed)?\b|^[$>] |^ok |Finished `/im;

const SCRIPT = /\.(?:[cm]?[jt]sx?|py|sh|rb|ps1)$/;
/** `update-test-drive.js` is no test. */
const SCRIPT_THAT_CHECKS =
  /(?:^|[./_-])(?:tests?|spec|check|lint|build|verify)\.\w+$|(?:^|\/)(?:test|check|verify)[_-][^/]*$/;

const isTelling = (word: string): boolean =>
  word.length < 200 && !word.includes(" ") && (!SCRIPT.test(word) || SCRIPT_THAT_CHECKS.test(word));

/** The words that say what a command is. An argument with spaces is a program or a sentence. */
const nameOf = ({ program, args }: SimpleCommand): string =>
  [program, ...args.slice(0, 3)].filter(isTelling).join(" ");

/** What a command says by its name that it checks, if anything. The first telling word decides, so `ruff check tests` lints. */
export function kindOf(command: SimpleCommand): CheckKind | undefined {
  if (command.program !== "make" && INSTALLS.test(command.args[0] ?? "")) return undefined;
  let kind: CheckKind | undefined;
  const name = nameOf(command);
  CHECKER.lastIndex = 0;
  for (let match = CHECKER.exec(name); match && (kind ?? "other") === "other"; match = CHECKER.exec(name))
    kind = CHECK_KINDS[match.indexOf(match[0], 1) - 1];
  return kind;
}

export function roleOf(command: SimpleCommand): Role {
  const { program, args } = command;
  if (program === "git") {
    const verb = args.find((arg, at) => !arg.startsWith("-") && args[at - 1]?.toLowerCase() !== "-c");
    return GIT_LOOK.test(verb ?? "") ? "look" : "chore";
  }
  if ((program === "find" && args.includes("-delete")) || isRewrite(command)) return "chore";
  if (program !== "tee" && editedBy(command).length > 0) return "chore";
  const role = ROLES.get(program) ?? CMDLETS.find(([name]) => name.test(program))?.[1];
  if (role) return role;
  return [program, ...args.slice(0, 2)].some((word) => WATCHING.test(word)) && !kindOf(command)
    ? "watch"
    : "run";
}

/** Whether it puts the changes aside, as one does to ask whether a failure was there before them. */
export const isStash = ({ program, args }: SimpleCommand): boolean =>
  program === "git" && args[0] === "stash" && !/^(?:list|show|drop|clear)$/.test(args[1] ?? "");

/** Asking a server or opening a page may try the work. Opening a pull request does not. */
const mayTryTheWork = ({ program, args }: SimpleCommand, role: Role | undefined): boolean =>
  program === "gh"
    ? args[0] === "run" || args[1] === "checks"
    : role === "watch" || program === "open" || (program === "source" && /\.sh$/.test(args[0] ?? ""));

/** The most that a command line ran, if it did more than look and keep house. */
export function ranOf(
  commands: readonly SimpleCommand[],
  roles: readonly Role[],
  output: string,
): Ran | undefined {
  const runs = commands.filter((_, at) => roles[at] === "run");
  if (runs.some(kindOf)) return commands.some(isStash) ? "other" : "check";
  if (runs.some((command) => UPKEEP.test(nameOf(command)))) return "upkeep";
  if (runs.length > 0 || commands.some((command, at) => mayTryTheWork(command, roles[at]))) return "other";
  const verbs = commands.flatMap(({ program, args }) =>
    program === "git" && !args.includes("-b") ? (args[0] ?? []) : [],
  );
  if (verbs.some((verb) => CHANGES_THE_TREE.test(verb))) return "upkeep";
  const mayRunHooks = verbs.includes("commit") || verbs.includes("push");
  return mayRunHooks && HOOK_RAN.test(output.slice(0, 4000)) ? "upkeep" : undefined;
}

/** Whether a command line only reads or searches. */
export const isLookUp = (commands: readonly SimpleCommand[], roles: readonly Role[]): boolean =>
  roles.includes("look") &&
  roles.every((role) => role === "look" || role === "glue") &&
  commands.every(
    ({ program, writes }) =>
      program !== "sleep" && program !== "tee" && writes.every((path) => path === "/dev/null"),
  );
