import { hash } from "../hash.ts";
import { type CheckKind, type Command, isStash } from "./commands.ts";
import {
  CHECK_PASSED,
  COUNTED_PASS,
  NONE_FAILED,
  neverRan,
  SURELY_FAILED,
  TESTS_PASSED,
  withoutChatter,
} from "./failure-lines.ts";
import type { FailureText } from "./failure-text.ts";
import {
  type Fingerprint,
  type ReadFailure,
  readablePart,
  readFailure,
  unreadFailure,
} from "./read-failure.ts";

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
  /** Whether the verdict is plain enough to tell the person. A pass may be no more than a lack of failures. */
  readonly isSure?: boolean | undefined;
  /** How many tests it says that it skipped. */
  readonly skipped?: number | undefined;
}

const NOT_YET = /\b(?:pending|not ready|waiting for|still (?:running|starting)|in.progress|no response)\b/i;
/** The end of a stack or of a code frame, whose message `tail` cut off. */
const DEBRIS = /^ {1,12}(?:at .{1,200}:\d|\d+ ?│)/m;
const REPEATS = /^--?(?:count|repeat|repeats|repeat-each|rerun-each|flake-runs)(?:=(?!1$)|$)/;
const ONLY_STATUS = /^\s*(?:(?:Error: )?Exit code:? \d+\s*)?$/;
const PICKS_TESTS = /\w[./]\w|::|^(?:-[tkgp]|--?(?:run|grep|filter|test)\S*)$/;
const IN_BACKGROUND =
  /(?:running in|moved to) (?:the )?background|backgrounded|background job|Process running with/i;
const SKIPPED = /\b\d{1,6} (?:skip|pending|ignored|xfailed|todo)|\b[Ss]kipped[:= ] *\d{1,6}/g;
/** All that a type checker or a compiler prints when it is content: the script's own command, or the host's note. */
const SAYS_NOTHING = /^(?:\s|(?:[$>] |Shell cwd |\(.{0,40}no output).*(?:\n|$))*$/;
const SUMMARY_LENGTH = 600;

const skippedIn = (summary: string): number =>
  Math.max(0, ...(summary.match(SKIPPED) ?? []).map((words) => Number(words.replace(/\D/g, ""))));

const kindsOf = (runs: readonly Command[]): CheckKind[] => [
  ...new Set(runs.map(({ kind }) => kind).filter((kind) => kind !== undefined)),
];

const hashOf = (commands: readonly Command[]): number =>
  hash(commands.map(({ program, args }) => `${program} ${args.join(" ")}`).join("\n"));

/** A loop looks for a flake, or goes through many inputs. */
const isRepeating = ({ program, args }: Command): boolean =>
  /^(?:for|seq|repeat|hyperfine)$/.test(program) || args.some((arg) => REPEATS.test(arg));
const isSearch = ({ program, args }: Command): boolean =>
  /grep$|^rg$|^Select-String$/.test(program) && !args.includes("-v");

/** A command line that ran something, and what came of it. */
interface Run {
  readonly commands: readonly Command[];
  readonly runs: readonly Command[];
  readonly filters: readonly Command[];
  /** The kinds that the runs' names give. */
  readonly kinds: readonly CheckKind[];
  readonly text: string;
  /** The end of the text. */
  readonly summary: string;
  readonly isError: boolean;
  readonly haveTestsPassed: boolean;
}

const isEndShown = ({ filters }: Run): boolean => filters.every(({ program }) => program === "tail");

/** The failure, or "passed", or null if the output shows neither. */
function outcomeOf(run: Run): ReadFailure | "passed" | null {
  const { commands, runs, filters, kinds, text, summary, isError, haveTestsPassed } = run;
  const isNamed = kinds.length > 0;
  const read = readFailure(text);
  const shown = read?.failure;
  if ((shown || isError) && commands.some(isRepeating)) return null;
  if (shown?.total) return read;
  if (!shown && !isError && !isNamed && filters.length === 0) return "passed";
  if (!haveTestsPassed && !shown?.tests.length && !shown?.diagnostics && neverRan(text)) return null;

  if (shown?.tests.length && !NONE_FAILED.test(text)) return read;
  // Passing tests log the errors that they provoke. Where no pipe or later command hides the status, it is believed.
  const hasSucceeded = !isError && (haveTestsPassed || (runs.length === 1 && runs[0] === commands.at(-1)));
  if (shown && !hasSucceeded && !(isError && NONE_FAILED.test(text)))
    return !isNamed && NOT_YET.test(text) ? null : read;
  if (isError && filters.length === 0)
    return isNamed && !NOT_YET.test(text) && !ONLY_STATUS.test(text) ? unreadFailure(text) : null;
  if (filters.length === 0 || haveTestsPassed || CHECK_PASSED.test(text)) return "passed";
  const isSilent = kinds.includes("tests")
    ? text.trim() === ""
    : SAYS_NOTHING.test(text.slice(0, SUMMARY_LENGTH));
  if (!isEndShown(run) && !isSilent) return null;
  if (DEBRIS.test(summary)) return isNamed ? unreadFailure(text) : null;
  return "passed";
}

/** What has surely passed: by a status that nothing hid, by its own words, or by the silence of a compiler. */
function surePasses(run: Run): readonly CheckKind[] {
  const { commands, runs, filters, kinds, text, summary, isError, haveTestsPassed } = run;
  if (isError || (kinds.length === 0 && !haveTestsPassed)) return [];
  const hidden = commands.findLastIndex(({ after }) => after !== "&&");
  const byStatus = kindsOf(runs.filter((each) => commands.indexOf(each) >= hidden && each.after !== "||"));
  if (byStatus.length === 0 && SURELY_FAILED.test(summary)) return [];
  if (haveTestsPassed && (COUNTED_PASS.test(text) || (kinds.includes("tests") && isEndShown(run))))
    return ["tests", ...byStatus];
  if (byStatus.length > 0 || runs.length > 1 || kinds.includes("tests")) return byStatus;
  const isSilent =
    filters.length > 0 &&
    !filters.some(isSearch) &&
    commands.every(({ writes }) => writes.length === 0) &&
    text.length < SUMMARY_LENGTH &&
    SAYS_NOTHING.test(text);
  return isSilent || CHECK_PASSED.test(text) ? kinds : [];
}

/** Warnings, logged errors and the status of some other command in the line all look like a failure too. */
function sureFailures(
  { commands, runs, kinds, text, isError }: Run,
  read: ReadFailure,
): readonly CheckKind[] {
  const { total, countsTests, diagnostics } = read.failure;
  if (countsTests) return ["tests"];
  const isStatusOwn = isError && runs.every(({ kind }) => kind) && runs.at(-1) === commands.at(-1);
  if (!(total > 0 || isStatusOwn || SURELY_FAILED.test(text))) return [];
  if (!kinds.includes("tests")) return kinds;
  // Tests that do not compile, or that were not found, have not failed.
  return read.text.test ? ["tests"] : diagnostics ? ["other"] : kinds;
}

/** Null if the command is no check, or if its output shows neither a failure nor a pass. */
export function checkOf(
  commands: readonly Command[],
  output: string,
  isError: boolean,
): { check: Check; text?: FailureText | undefined } | null {
  // A script that a look-up is piped into only reads.
  const runs = commands.filter(
    ({ role, kind, after }, at) =>
      role === "run" && (kind || after !== "|" || commands[at - 1]?.role !== "look"),
  );
  if (runs.length === 0 || commands.some(isStash) || IN_BACKGROUND.test(output.slice(0, 200))) return null;
  const kinds = kindsOf(runs);
  const isNamed = kinds.length > 0;
  if (!isNamed && commands.some(({ role, program }) => role === "watch" || program === "sleep")) return null;

  const text = withoutChatter(readablePart(output));
  const summary = text.slice(-SUMMARY_LENGTH);
  const filters = commands.filter(({ role }) => role === "look");
  const haveTestsPassed = TESTS_PASSED.test(text);
  const run = { commands, runs, filters, kinds, text, summary, isError, haveTestsPassed };
  const outcome = outcomeOf(run);
  if (!outcome) return null;
  const read = outcome === "passed" ? undefined : outcome;
  const sure = read ? sureFailures(run, read) : surePasses(run);
  const picksTests = runs.some(({ args }) => args.some((arg) => PICKS_TESTS.test(arg)));
  const check = {
    runner: hashOf(runs),
    filter: filters.length > 0 ? hashOf(filters) : 0,
    isSearched: filters.some(isSearch),
    isNamed,
    picksTests,
    failure: read?.failure ?? null,
    isSuitePassing: !read && haveTestsPassed && !picksTests,
    kinds: sure.length > 0 ? sure : kinds,
    isSure: sure.length > 0,
    skipped: isNamed ? skippedIn(summary) : 0,
  };
  return { check, text: read?.text };
}
