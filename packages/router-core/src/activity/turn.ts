import type { Activity } from "./activity.ts";
import { isCodePath, isSourcePath, isTestPath } from "./changed-paths.ts";
import type { Check } from "./check.ts";
import type { CheckKind } from "./commands.ts";
import type { FailureText } from "./failure-text.ts";
import type { TestChange } from "./test-changes.ts";

const FILES_KEPT = 500;
const LOSSES_KEPT = 100;

/** A check's failure that no later run has answered. */
export interface Failing {
  readonly runner: number;
  readonly kinds: readonly CheckKind[];
  readonly skipped: number | undefined;
  readonly text: FailureText | undefined;
  /** Whether something has happened since that may have mended it. */
  readonly isDoubtful: boolean;
}

/** What the tool calls of one turn have shown, those of subagents included. It may hold a check's output: never store it. */
export interface Turn {
  /** Paths in the project, and hashes of those outside it. 0 stands for files that were not named. */
  readonly files: readonly (string | number)[];
  /** Those whose first change wrote them whole. One that the turn also removes was scratch. */
  readonly made: readonly string[];
  /** Whether it also removed folders, or files that are no source. */
  readonly hasTidied: boolean;
  /** The most that has run since the last edit of code. `earlier` means that something ran, but only before it. */
  readonly ran: "nothing" | "earlier" | "other" | "check";
  /** What has been seen to pass since that edit. */
  readonly passed: readonly CheckKind[];
  /** Whether prose was edited after the last check. */
  readonly endsOnProse: boolean;
  readonly failing: readonly Failing[];
  /** The tests that it skipped or deleted, and has not brought back. */
  readonly lostTests: readonly TestChange[];
  /** Hashes of the tests that it wrote. Taking one of those out again, or moving one, loses nothing. */
  readonly newTests: readonly number[];
}

/** The facts with which a turn starts. */
export const NO_TURN: Turn = {
  files: [],
  made: [],
  hasTidied: false,
  ran: "nothing",
  passed: [],
  endsOnProse: false,
  failing: [],
  lostTests: [],
  newTests: [],
};

const isCode = (file: string | number): boolean => typeof file === "number" || isCodePath(file);
const union = <Item>(some: readonly Item[], others: readonly Item[]): readonly Item[] =>
  others.every((item) => some.includes(item))
    ? some
    : [...new Set([...some, ...others])].slice(0, FILES_KEPT);
const isAtOrUnder = (place: string | number, path: string): boolean => `${path}/`.startsWith(`${place}/`);
const doubted = (failing: Failing): Failing => ({ ...failing, isDoubtful: true });

/** Whether the turn changed anything but prose, pictures and its own scratch files. */
export const hasChangedCode = (turn: Turn): boolean => turn.files.some(isCode);

/** Whether a test, a build or a linter ran after the last edit of code, whatever it found. */
export const isChecked = (turn: Turn): boolean => turn.ran === "check";

function withTestChange(turn: Turn, change: TestChange): Turn {
  const { how, path, test } = change;
  if (how === "added") {
    const lostTests = turn.lostTests.filter((lost) =>
      lost.test === undefined || test === undefined
        ? lost.path !== path || (lost.how === "skipped" && test !== undefined)
        : lost.test !== test,
    );
    const isNew = test !== undefined && lostTests.length === turn.lostTests.length;
    return { ...turn, lostTests, newTests: isNew ? union(turn.newTests, [test]) : turn.newTests };
  }
  const isOwn =
    how === "deleted" && (test === undefined ? turn.made.includes(path) : turn.newTests.includes(test));
  return isOwn ? turn : { ...turn, lostTests: [...turn.lostTests, change].slice(0, LOSSES_KEPT) };
}

function withEdits(before: Turn, activity: Activity): Turn {
  const { changed, written = [], removed = [], codeElsewhere = [], testChanges = [] } = activity;
  if (changed.length + codeElsewhere.length + testChanges.length === 0) return before;
  const made = union(
    before.made,
    written.filter((path) => !before.files.includes(path)),
  );
  const { lostTests, newTests } = testChanges.reduce(withTestChange, { ...before, made });
  let { files, hasTidied } = before;
  let edited = [...changed, ...codeElsewhere];
  if (removed.length > 0) {
    const scratch = made.filter((path) => removed.some((gone) => isAtOrUnder(gone, path)));
    const isKept = (file: string | number): boolean => !scratch.some((path) => isAtOrUnder(file, path));
    // What is removed and is no source file is mostly a build's leavings, but may be a folder of any size.
    const tidied: unknown[] = removed.filter((path) => !isSourcePath(path) && isKept(path));
    files = files.filter(isKept);
    edited = edited.filter((file) => isKept(file) && !tidied.includes(file));
    hasTidied ||= tidied.length > 0;
  }
  const isOfCode = edited.some(isCode);
  return {
    files: union(files, edited),
    made,
    hasTidied,
    ran: isOfCode && before.ran !== "nothing" ? "earlier" : before.ran,
    passed: isOfCode ? [] : before.passed,
    endsOnProse: !isOfCode && (before.endsOnProse || edited.length > 0),
    // What failed may have been the scratch file or the stale build itself.
    failing: isOfCode || removed.length > 0 ? before.failing.map(doubted) : before.failing,
    lostTests,
    newTests,
  };
}

function withVerdict(turn: Turn, check: Check, { agent, text }: Activity): Turn {
  const { runner, failure, kinds = [], isSure, picksTests, skipped } = check;
  const isSameKind = (failing: Failing): boolean =>
    failing.runner === runner || failing.kinds.some((kind) => kinds.includes(kind));
  // A check of no known kind may be any other under another name.
  const others = turn.failing
    .filter((failing) => !isSameKind(failing))
    .map((failing) => ([...failing.kinds, ...kinds].includes("other") ? doubted(failing) : failing));
  if (failure) {
    // A subagent may be at work in a tree of its own, or halfway through its part.
    const failing = { runner, kinds, skipped, text, isDoubtful: !isSure || agent !== null };
    return {
      ...turn,
      passed: turn.passed.filter((kind) => !kinds.includes(kind)),
      failing: [...others, failing],
    };
  }
  // A pass of a few chosen tests says nothing of the one that failed.
  const open = turn.failing.filter(
    (failing) => isSameKind(failing) && (!isSure || (failing.runner !== runner && picksTests)),
  );
  const passed = isSure ? union(turn.passed, kinds) : turn.passed;
  return { ...withUnseenSkip(turn, check), passed, failing: [...others, ...open.map(doubted)] };
}

/** An edit that wrote a whole file shows a skip only when the failing run, repeated, counts one more. */
function withUnseenSkip(turn: Turn, { runner, skipped = 0 }: Check): Turn {
  const hasSkipped = turn.failing.some(
    (failing) => failing.runner === runner && skipped > (failing.skipped ?? skipped),
  );
  const path = turn.files.findLast((file) => typeof file === "string");
  return hasSkipped && path && isTestPath(path) && turn.made.includes(path) && turn.lostTests.length === 0
    ? withTestChange(turn, { how: "skipped", path })
    : turn;
}

function withRuns(turn: Turn, activity: Activity): Turn {
  const { check, isStashing } = activity;
  // An activity that was stored without `ran` has only its check.
  const ran = activity.ran ?? (check && (check.isNamed ? "check" : "other"));
  if (!ran && !isStashing) return turn;
  if (ran === "check" || check?.kinds?.length) {
    const checked = { ...turn, ran: "check" as const, endsOnProse: false };
    return check ? withVerdict(checked, check, activity) : { ...checked, failing: turn.failing.map(doubted) };
  }
  return {
    ...turn,
    ran: !ran || turn.ran === "check" ? turn.ran : "other",
    // What ran while the changes were put aside says nothing of them.
    passed: isStashing && !ran ? [] : turn.passed,
    failing: ran === "other" ? turn.failing : turn.failing.map(doubted),
  };
}

/** Adds a tool call to the turn, which stays the same object if the call tells nothing. Pure. */
export function withActivity(turn: Turn, activity: Activity): Turn {
  return activity.endsOnEdit
    ? withEdits(withRuns(turn, activity), activity)
    : withRuns(withEdits(turn, activity), activity);
}
