// What each program of a command line is for.
import { indexByWord } from "../prompt/patterns.ts";
import { isRewrite, withInlineEdits } from "./shell-edits.ts";
import { type SimpleCommand, splitShell } from "./split-shell.ts";

/**
 * - `look`: shows files or history, so any failure in its output is only quoted.
 * - `watch`: asks after something outside, so repeating it is honest.
 * - `chore`: keeps house, and checks nothing.
 * - `run`: anything else, which may be a check.
 */
type Role = "look" | "watch" | "chore" | "glue" | "run";

export interface Command extends SimpleCommand {
  readonly role: Role;
  /** What a `run` says by its name that it checks. */
  readonly kind: CheckKind | undefined;
}

const ROLES = indexByWord({
  look: `cat bat head tail less more nl grep egrep fgrep rg ag ack find fd ls tree wc stat file du diff cmp
    sed awk cut sort uniq tr column jq yq xxd od strings which realpath readlink basename dirname`,
  watch: `gh glab curl wget http nc ping dig pg_isready redis-cli mysqladmin kubectl helm aws gcloud az
    systemctl journalctl ps pgrep lsof netstat ss watch tmux screen vercel fly flyctl ssh while until`,
  chore: "rm unlink mv cp mkdir rmdir touch chmod chown ln kill pkill killall open patch tar unzip",
  // The first is the empty name of a bare redirection.
  glue: " cd pushd popd pwd echo printf export set unset source . true false : test [ [[ for sleep date tee wait exit",
});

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

const CHECK_KINDS = ["tests", "types", "lint", "build", "other"] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];
/** One group for each kind, in that order. */
const CHECKER =
  /(?<![a-z])(?:(tests?|spec|e2e|(?:py|unit|vi|c|nex)test|jest|mocha|rspec|phpunit)|(type-?check|check[:-]types|tsc|mypy|pyright)|(lint|eslint|biome|ruff|clippy|vet|rubocop|flake8|pylint|oxlint|stylelint|shellcheck|analyze)|(build|compile|gcc|clang|javac|cargo check|xcodebuild)|(check|verify|make|mvn|gradlew?))(?![a-z])/g;
const INSTALLS = /^(?:install|i|add|remove|uninstall)$/;

/** `upkeep`, such as a formatter or an install, checks nothing but may mend a failure. */
export type Ran = "check" | "upkeep" | "other";
const UPKEEP =
  /(?<![a-z])(?:(?:go)?fmt|format|prettier|fix|install|add|sync|tidy|generate|migrate|up|restart)(?![a-z])/;
const CHANGES_THE_TREE =
  /\b(?:checkout|restore|reset|revert|switch|merge|rebase|pull|apply|cherry-pick)(?:,|$)/;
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

/** The first telling word decides, so `ruff check tests` lints. */
function kindOf(command: SimpleCommand): CheckKind | undefined {
  if (INSTALLS.test(command.args[0] ?? "")) return undefined;
  let kind: CheckKind | undefined;
  const name = nameOf(command);
  CHECKER.lastIndex = 0;
  for (let match = CHECKER.exec(name); match && (kind ?? "other") === "other"; match = CHECKER.exec(name))
    kind = CHECK_KINDS[match.indexOf(match[0], 1) - 1];
  return kind;
}

/** Undefined for a program that is known by no name. */
function roleOf(command: SimpleCommand): Role | undefined {
  const { program, args } = command;
  if (program === "git") {
    const verb = args.find((arg, at) => !arg.startsWith("-") && args[at - 1]?.toLowerCase() !== "-c");
    return GIT_LOOK.test(verb ?? "") ? "look" : "chore";
  }
  if ((program === "find" && args.includes("-delete")) || isRewrite(command)) return "chore";
  return (
    ROLES.get(program) ??
    (/[-$]/.test(program) ? CMDLETS.find(([name]) => name.test(program))?.[1] : undefined)
  );
}

function describe(command: SimpleCommand): Command {
  const { program, args, writes, after, depth } = command;
  const known = roleOf(command);
  const kind = known ? undefined : kindOf(command);
  const isWatching = !known && !kind && [program, ...args.slice(0, 2)].some((word) => WATCHING.test(word));
  return { program, args, writes, after, depth, role: known ?? (isWatching ? "watch" : "run"), kind };
}

export const commandsOf = (line: string): Command[] => withInlineEdits(splitShell(line), line).map(describe);

/** Whether it puts the changes aside, as one does to ask whether a failure was there before them. */
export const isStash = ({ program, args }: SimpleCommand): boolean =>
  program === "git" && args[0] === "stash" && !/^(?:list|show|drop|clear)$/.test(args[1] ?? "");

/** Asking a server or opening a page may try the work. Opening a pull request does not. */
const mayTryTheWork = ({ program, args, role }: Command): boolean =>
  program === "gh"
    ? args[0] === "run" || args[1] === "checks"
    : role === "run" ||
      role === "watch" ||
      program === "open" ||
      (program === "source" && /\.sh$/.test(args[0] ?? ""));

const gitVerbOf = ({ program, args }: Command): string =>
  (program === "git" && !args.includes("-b") && args[0]) || "";

/** The most that a command line ran, if it did more than look and keep house. */
export function ranOf(commands: readonly Command[], output: string): Ran | undefined {
  if (commands.some(({ kind }) => kind)) return commands.some(isStash) ? "other" : "check";
  if (commands.some((command) => command.role === "run" && UPKEEP.test(nameOf(command)))) return "upkeep";
  if (commands.some(mayTryTheWork)) return "other";
  const verbs = commands.map(gitVerbOf).join();
  const hasRunHooks = /commit|push/.test(verbs) && HOOK_RAN.test(output.slice(0, 4000));
  return hasRunHooks || CHANGES_THE_TREE.test(verbs) ? "upkeep" : undefined;
}

const isReadOnly = ({ program, writes, role }: Command): boolean =>
  (role === "look" || (role === "glue" && program !== "sleep" && program !== "tee")) &&
  writes.every((path) => path === "/dev/null");

/** Whether a command line only reads or searches. */
export const isLookUp = (commands: readonly Command[]): boolean =>
  commands.every(isReadOnly) && commands.some(({ role }) => role === "look");
