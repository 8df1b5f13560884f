import { hash } from "../hash.ts";
import { CHECK_PASSED, NONE_FAILED, neverRan, TESTS_PASSED, withoutChatter } from "./failure-lines.ts";
import { type Fingerprint, readablePart, readFailure, unreadFailure } from "./read-failure.ts";
import { isNamedCheck, type Role } from "./shell-roles.ts";
import type { SimpleCommand } from "./split-shell.ts";

export const CHECK_KINDS = ["tests", "types", "build", "lint", "other"] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

/** `upkeep`, such as a formatter or an install, checks nothing but may mend a failure. */
export type Ran = "check" | "upkeep" | "other";

/** A failure in its own words, for the person and the reviewer. */
export interface FailureText {
  readonly test?: string | undefined;
  /** A file, with its line if the output gives one. */
  readonly place?: string | undefined;
  readonly output: string;
}

/** A run of a test, a build, a linter or a script, judged by its output. */
export interface Check {
  /** A hash of what ran, without its filters. */
  readonly runner: number;
  /** A hash of the filters that its output went through, or 0 if it is whole. */
  readonly filter: number;
  /** Whether one of those filters was a search. */
  readonly isSearched?: boolean | undefined;
  /** Whether it says by its name that it tests, builds or lints. */
  readonly isNamed?: boolean | undefined;
  /** Whether it picks out some tests. */
  readonly picksTests?: boolean | undefined;
  /** Null if it passed. */
  readonly failure: Fingerprint | null;
  /** Whether tests passed under a command that picks out none, which ends any test's failure. */
  readonly isSuitePassing: boolean;
  /** What passed or failed. Empty for a script that is no test. */
  readonly kinds?: readonly CheckKind[] | undefined;
  /** Whether the output or the exit status shows the pass. Otherwise it only shows no failure. */
  readonly isPassShown?: boolean | undefined;
  /** How many tests it says that it skipped. */
  readonly skipped?: number | undefined;
}

const NOT_YET = /\b(?:pending|not ready|waiting for|still (?:running|starting)|in.progress|no response)\b/i;
/** The end of a stack or of a code frame, whose message `tail` cut off. */
const DEBRIS = /^ {1,12}(?:at .{1,200}:\d|\d+ ?│)/m;
const REPEATS = /^--?(?:count|repeat|repeats|repeat-each|rerun-each|flake-runs)(?:=(?!1$)|$)/;
const ONLY_STATUS = /^\s*(?:(?:Error: )?Exit code:? \d+\s*)?$/;
const PICKS_TESTS = /\w[./]\w|::|^(?:-[tkgp]|--?(?:run|grep|filter|test)\S*)$/;

const IN_BACKGROUND = /^.{0,80}(?:running in|moved to|manually) (?:the )?background/i;
const KIND_WORDS: readonly (readonly [CheckKind, RegExp])[] = [
  ["tests", /(?<![a-z])(?:tests?|spec|e2e|(?:py|unit|vi|c|nex)test|jest|mocha|rspec|phpunit)(?![a-z])/],
  ["types", /(?<![a-z])(?:type-?check|check[:-]types|tsc|mypy|pyright)(?![a-z])/],
  ["lint", /(?<![a-z])(?:lint|eslint|biome|ruff|clippy|vet)(?![a-z])/],
  ["build", /(?<![a-z])(?:build|compile|gcc|clang|javac)(?![a-z])/],
];
const UPKEEP =
  /(?<![a-z])(?:fmt|gofmt|format|prettier|fix|install|add|sync|tidy|generate|migrate|up|restart)(?![a-z])/;
const CHANGES_THE_TREE = /^(?:checkout|restore|reset|revert|switch|merge|rebase|pull|apply|cherry-pick)$/;
const HOOK_RAN = /pre-(?:commit|push)|husky|lint|lefthook|passed|\btests?\b.*\bok\b/i;
const COUNTED_PASS = /\b[1-9]\d{0,5} (?:passed|passing|pass)\b|, 0 failures|^[#ℹ] fail 0/m;
const PLACE =
  /(?<![\w@./\\-])[\w@./\\-]{1,200}\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|rb|php|java|kt|swift|cs|c|cc|cpp)(?:[:(]\d+|(?=::| > ))/g;
const SKIPPED = /\b(\d{1,6}) (?:skip|pending|ignored|xfailed|todo)|\b[Ss]kipped[:= ] *(\d{1,6})/g;
const OUTPUT_KEPT = { head: 1000, tail: 3000 };

const wordsOf = ({ program, args }: SimpleCommand): string =>
  [program, ...args.slice(0, 3)].join(" ").slice(0, 300);
const kindOf = (command: SimpleCommand): CheckKind =>
  KIND_WORDS.find(([, words]) => words.test(wordsOf(command)))?.[0] ?? "other";

/** The most that a command line ran, if it did more than look and keep house. */
export function ranOf(
  commands: readonly SimpleCommand[],
  roles: readonly Role[],
  output: string,
): Ran | undefined {
  const runs = commands.filter((_, at) => roles[at] === "run");
  if (runs.some(isNamedCheck)) return commands.some(isStash) ? "other" : "check";
  if (runs.some((command) => UPKEEP.test(wordsOf(command)))) return "upkeep";
  if (runs.length > 0 || roles.includes("watch")) return "other";
  const verbs = commands.flatMap(({ program, args }) =>
    program === "git" && !args.includes("-b") ? (args[0] ?? []) : [],
  );
  if (verbs.some((verb) => CHANGES_THE_TREE.test(verb))) return "upkeep";
  const mayRunHooks = verbs.includes("commit") || verbs.includes("push");
  return mayRunHooks && HOOK_RAN.test(output.slice(0, 4000)) ? "upkeep" : undefined;
}

function skippedIn(text: string): number {
  const counts = Array.from(text.slice(-600).matchAll(SKIPPED), (match) => Number(match[1] ?? match[2]));
  return Math.max(0, ...counts);
}

/** The first place in the project's own code that the output gives after it names the failure. */
function placeIn(text: string, test: string | undefined): string | undefined {
  const from = test ? text.lastIndexOf("\n", text.indexOf(test)) : text.search(/^.*error/im);
  const places = (text.slice(Math.max(0, from), from + 4000).match(PLACE) ?? [])
    .filter((place) => !/node_modules|site-packages|^internal\//.test(place))
    .map((place) => place.replace("(", ":"));
  const [first] = places;
  return first && (places.find((place) => place.startsWith(`${first}:`)) ?? first);
}

function textOf(text: string, test: string | undefined): FailureText {
  const { head, tail } = OUTPUT_KEPT;
  const output = text.length > head + tail ? `${text.slice(0, head - 3)}\n…\n${text.slice(-tail)}` : text;
  return { test, place: placeIn(text, test), output };
}

const hashOf = (commands: readonly SimpleCommand[]): number =>
  hash(commands.map(({ program, args }) => `${program} ${args.join(" ")}`).join("\n"));

/** Whether it puts the changes aside, as one does to ask whether a failure was there before them. */
export const isStash = ({ program, args }: SimpleCommand): boolean =>
  program === "git" && args[0] === "stash" && !/^(?:list|show|drop|clear)$/.test(args[1] ?? "");
/** A loop looks for a flake, or goes through many inputs. */
const isRepeating = ({ program, args }: SimpleCommand): boolean =>
  /^(?:for|seq|repeat|hyperfine)$/.test(program) || args.some((arg) => REPEATS.test(arg));
const isSearch = ({ program, args }: SimpleCommand): boolean =>
  /grep$|^rg$|^Select-String$/.test(program) && !args.includes("-v");

/** Null if the command is no check, or if its output shows neither a failure nor a pass. */
export function checkOf(
  commands: readonly SimpleCommand[],
  roles: readonly Role[],
  output: string,
  isError: boolean,
): { check: Check; text?: FailureText } | null {
  const runs = commands.filter(
    (command, at) =>
      roles[at] === "run" && (!command.isPiped || roles[at - 1] !== "look" || isNamedCheck(command)),
  );
  if (runs.length === 0 || commands.some(isStash) || IN_BACKGROUND.test(output)) return null;
  const isNamed = runs.some(isNamedCheck);
  if (!isNamed && (roles.includes("watch") || commands.some(({ program }) => program === "sleep")))
    return null;

  const text = withoutChatter(readablePart(output));
  const filters = commands.filter((_, at) => roles[at] === "look");
  const picksTests = runs.some(({ args }) => args.some((arg) => PICKS_TESTS.test(arg)));
  const check = {
    runner: hashOf(runs),
    filter: filters.length > 0 ? hashOf(filters) : 0,
    isSearched: filters.some(isSearch),
    isNamed,
    picksTests,
    isSuitePassing: false,
    skipped: skippedIn(text),
  };
  const named = [...new Set(runs.filter(isNamedCheck).map(kindOf))];
  const read = readFailure(text);
  const shown = read?.failure;
  const failed = (failure: Fingerprint): { check: Check; text: FailureText } => {
    const kinds = failure.countsTests || (isNamed && read?.test) ? (["tests"] as const) : named;
    return { check: { ...check, kinds, failure }, text: textOf(text, read?.test) };
  };
  if ((shown || isError) && commands.some(isRepeating)) return null;
  if (shown?.total) return failed(shown);
  const haveTestsPassed = TESTS_PASSED.test(text);
  if (!haveTestsPassed && !shown?.tests.length && !shown?.diagnostics && neverRan(text)) return null;

  if (shown?.tests.length && !NONE_FAILED.test(text)) return failed(shown);
  // Passing tests log the errors that they provoke. Where no pipe or later command hides the status, it is believed.
  const isStatusOwn = runs.length === 1 && runs[0] === commands.at(-1);
  const hasSucceeded = !isError && (haveTestsPassed || isStatusOwn);
  if (shown && !hasSucceeded && !(isError && NONE_FAILED.test(text)))
    return !isNamed && NOT_YET.test(text) ? null : failed(shown);
  if (isError && check.filter === 0)
    return isNamed && !NOT_YET.test(text) && !ONLY_STATUS.test(text) ? failed(unreadFailure(text)) : null;
  const isEndShown = filters.every(({ program }) => program === "tail");
  if (filters.length > 0 && !haveTestsPassed && !CHECK_PASSED.test(text)) {
    if (!isEndShown && text.trim() !== "") return null;
    if (DEBRIS.test(text.slice(-600))) return isNamed ? failed(unreadFailure(text)) : null;
  }
  const areTestsShown = COUNTED_PASS.test(text) || (isNamed && isEndShown && haveTestsPassed);
  const isPassShown = !isError && (areTestsShown || isStatusOwn || CHECK_PASSED.test(text));
  const kinds = areTestsShown
    ? [...new Set(["tests" as const, ...named])]
    : named.filter((kind) => kind !== "tests" || isStatusOwn || !isPassShown);
  return {
    check: { ...check, kinds, isPassShown, isSuitePassing: haveTestsPassed && !picksTests, failure: null },
  };
}
