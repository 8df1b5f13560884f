import { editedBy } from "./shell-edits.ts";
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
const CHECKER =
  /(?:^|[^a-z])(?:tests?|spec|check|typecheck|lint|build|compile|verify|vet|e2e|(?:py|unit|vi|c|nex)test|jest|mocha|rspec|phpunit|tsc|eslint|biome|mypy|ruff|pyright|clippy|make|gcc|clang|javac|mvn|gradlew?)(?![a-z])/;

export function roleOf(command: SimpleCommand): Role {
  const { program, args } = command;
  if (program === "git") {
    const verb = args.find((arg, at) => !arg.startsWith("-") && args[at - 1]?.toLowerCase() !== "-c");
    return GIT_LOOK.test(verb ?? "") ? "look" : "chore";
  }
  if (program === "find" && args.includes("-delete")) return "chore";
  if (program !== "tee" && editedBy(command).length > 0) return "chore";
  const role = ROLES.get(program) ?? CMDLETS.find(([name]) => name.test(program))?.[1];
  if (role) return role;
  return !isNamedCheck(command) && [program, ...args.slice(0, 2)].some((word) => WATCHING.test(word))
    ? "watch"
    : "run";
}

/** Whether the command says by its name that it tests, builds or lints. */
export function isNamedCheck({ program, args }: SimpleCommand): boolean {
  return [program, ...args.slice(0, 3)].some((word) => word.length < 200 && CHECKER.test(word));
}

/** Whether a command line only reads or searches. */
export const isLookUp = (commands: readonly SimpleCommand[], roles: readonly Role[]): boolean =>
  roles.includes("look") &&
  roles.every((role) => role === "look" || role === "glue") &&
  commands.every(
    ({ program, writes }) =>
      program !== "sleep" && program !== "tee" && writes.every((path) => path === "/dev/null"),
  );
