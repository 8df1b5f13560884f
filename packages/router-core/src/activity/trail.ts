import { pushBounded } from "@evenhand/ledger";
import { hash } from "../hash.ts";
import type { Activity } from "./activity.ts";
import { isTestPath, subjectOf } from "./changed-paths.ts";
import type { Check } from "./check.ts";
import type { FailureText } from "./failure-text.ts";
import {
  type Edit,
  editOf,
  fuller,
  isBlind,
  isSameFailure,
  isSameTests,
  isTry,
  type Sighting,
} from "./same-failure.ts";

const RUNS_FOR_STUCK = 3;
/** Where each edit changes only the wrong value, the first few runs may be closing in. */
const RUNS_WITH_OTHER_VALUES = 4;
/** More edits than this between two runs are other work, done beside a failure that is known. */
const EDITS_IN_A_TRY = 6;
/** So are more checks than this. */
const CHECKS_IN_A_TRY = 8;
/** In characters. Nobody needs a second run to read less. */
const READ_AT_A_GLANCE = 3000;
const STREAKS_KEPT = 8;
const RUNNERS_KEPT = 6;

interface Counts {
  /** The first run, each one after an edit, and each one that only repeated the last. */
  readonly runs: number;
  /** Runs under other commands. They count until the first edit. */
  readonly askings: number;
  /** Whether the failure has outlived an edit. */
  readonly wasTried: boolean;
  /** What the last try changed. */
  readonly tried?: Edit | undefined;
}

/** The runs that met one failure. */
interface Streak extends Counts {
  /** The fullest view of it. */
  readonly seen: Sighting;
  readonly last: Sighting;
  /** The commands that showed it. A pass of any of them ends it. */
  readonly runners: readonly number[];
  /** The trail's `edits` at the last run. */
  readonly edits: number;
  /** How many other checks have run since. */
  readonly checksSince?: number | undefined;
  readonly cameFirst?: boolean | undefined;
  /** Whether the agent put its changes aside to see if the failure was there before. */
  readonly isDisowned?: boolean | undefined;
  /** The runs before these in which the same tests failed in the same way, with other values. */
  readonly earlierRuns?: number | undefined;
  /** Whether its test was skipped or deleted, so that a pass proves nothing. */
  readonly isDodged?: boolean | undefined;
  readonly text?: FailureText | undefined;
  readonly isStuck: boolean;
  readonly wasSaid: boolean;
}

/** One agent's failures in one task. */
export interface Trail {
  readonly agent: string | null;
  readonly streaks: readonly Streak[];
  /** How many calls changed files. */
  readonly edits: number;
  /** The last few of them. */
  readonly recent?: readonly Edit[] | undefined;
  /** What has changed since the last check. */
  readonly unchecked: "nothing" | "tests" | "code";
  /** Whether the last check met the last streak's failure. */
  readonly isFailing: boolean;
  /** The edits of one file that were refused in a row. */
  readonly refusals?: { readonly path: string; readonly count: number } | undefined;
}

export const NO_TRAIL: Trail = { agent: null, streaks: [], edits: 0, unchecked: "nothing", isFailing: false };

function withTestChanges(streak: Streak, { testChanges = [] }: Activity): Streak {
  const { files = [], tests, countsTests } = streak.seen.failure;
  const own = testChanges.filter(({ path }) => files.length === 0 || files.includes(hash(subjectOf(path))));
  const hasLost = own.some(({ how }) => how !== "added") && (countsTests || tests.length > 0);
  return own.length > 0 ? { ...streak, isDodged: hasLost } : streak;
}

export function withChanges(before: Trail, activity: Activity): Trail {
  const { changed, hasChangedElsewhere, isStashing, testChanges } = activity;
  const marked = (streak: Streak): Streak =>
    withTestChanges(isStashing ? { ...streak, isDisowned: true } : streak, activity);
  const trail = isStashing || testChanges ? { ...before, streaks: before.streaks.map(marked) } : before;
  // Ticking off a plan is no try at a fix.
  const paths = changed.filter((path) => !/\.mdx?$/.test(path));
  if (paths.length === 0 && !hasChangedElsewhere) return trail;
  const isOnlyTests = trail.unchecked !== "code" && !hasChangedElsewhere && paths.every(isTestPath);
  const unchecked = isOnlyTests ? "tests" : "code";
  const recent = pushBounded(trail.recent ?? [], editOf(paths), EDITS_IN_A_TRY);
  return { ...trail, edits: trail.edits + 1, recent, unchecked };
}

const aged = (streak: Streak): Streak => ({ ...streak, checksSince: (streak.checksSince ?? 0) + 1 });

function withPass(trail: Trail, { runner, isSuitePassing, skipped = 0 }: Check): Trail {
  // An edit that wrote the whole file shows a new skip only in the next run's count.
  const hasSkippedMore = ({ last }: Streak): boolean =>
    trail.unchecked === "tests" && last.runner === runner && skipped > (last.skipped ?? skipped);
  const isOver = ({ runners, seen, isDodged }: Streak): boolean =>
    !isDodged &&
    (runners.includes(runner) ||
      (isSuitePassing && (seen.failure.tests.length > 0 || seen.failure.errors.length === 0)));
  if (trail.unchecked === "nothing" && trail.streaks.length === 0 && !trail.isFailing) return trail;
  // One that was said is remembered, so that it is not said again if it comes back.
  const streaks = trail.streaks
    .map((streak) => (hasSkippedMore(streak) ? { ...streak, isDodged: true } : streak))
    .flatMap((streak) =>
      !isOver(streak)
        ? [aged(streak)]
        : streak.wasSaid
          ? [{ ...streak, runners: [], runs: 0, askings: 0, earlierRuns: 0, isStuck: false }]
          : [],
    );
  return { ...trail, streaks, unchecked: "nothing", isFailing: false };
}

const isUnbroken = (trail: Trail, streak: Streak): boolean =>
  trail.isFailing && streak === trail.streaks.at(-1);

/** A bare total or verdict is weak proof, since one lint error is often followed by one other. */
function isPlausible(trail: Trail, streak: Streak, sighting: Sighting): boolean {
  const blind = [sighting, streak.seen].find(({ failure }) => isBlind(failure))?.failure;
  const [before, now] = [streak.last.failure, sighting.failure];
  const wasEdited = streak.edits < trail.edits;
  // With no total, fewer errors after an edit are more likely mended than cut off.
  if (!blind) return !wasEdited || now.total > 0 || (now.diagnostics ?? 0) >= (before.diagnostics ?? 0);
  // The last lines of a filtered or a long output are the same whatever failed.
  if (blind.total === 0 && now.ending === before.ending)
    return (
      !wasEdited ||
      (sighting.filter === 0 &&
        now.length < READ_AT_A_GLANCE &&
        Math.abs(now.length - before.length) < 0.1 * now.length)
    );
  if (streak.last.runner !== sighting.runner)
    return isUnbroken(trail, streak) && (blind.countsTests || trail.edits === 0);
  return streak === trail.streaks.at(-1) && (blind.countsTests || !wasEdited);
}

/** Whether a run is the last one over again, and no attempt to see more of its output. */
function isRerun(last: Sighting, next: Sighting): boolean {
  if (last.runner === next.runner && last.filter === next.filter) return true;
  const [before, now] = [last.failure, next.failure];
  return !isBlind(now) && before.ending === now.ending && now.length < 1.2 * before.length;
}

/** Whether another command, with no edit since the last, only asked again. Otherwise it went to read the failure. */
function isAskingAgain(trail: Trail, { last, wasTried }: Streak, next: Sighting): boolean {
  if (wasTried || Math.max(last.failure.length, next.failure.length) > READ_AT_A_GLANCE) return false;
  if (trail.edits > 0) return !next.isSearched && last.runner !== next.runner;
  const isDigging = last.runner === next.runner || next.failure.length > 2 * last.failure.length;
  return !(last.isSearched && next.isSearched && isDigging);
}

function countsAfter(trail: Trail, earlier: Streak | undefined, sighting: Sighting): Counts {
  // A test that was only just written is meant to fail.
  if (!earlier) return { runs: trail.unchecked === "tests" ? 0 : 1, askings: 0, wasTried: false };
  const { last, runs, askings, wasTried, tried, checksSince = 0 } = earlier;
  const editsSince = trail.edits - earlier.edits;
  const edits = editsSince > 0 ? (trail.recent ?? []).slice(-editsSince) : [];
  const isSameRunner = last.runner === sighting.runner;
  const isOtherWork =
    earlier.isDisowned ||
    editsSince > EDITS_IN_A_TRY ||
    checksSince > CHECKS_IN_A_TRY ||
    // Unrelated scripts share an error as common as an index out of range.
    (checksSince > 0 && !sighting.isNamed && !earlier.runners.includes(sighting.runner)) ||
    (editsSince > 0 && !isTry(earlier, edits, sighting));
  if (isOtherWork && !earlier.isStuck) return { runs: 1, askings: 0, wasTried: false, tried: edits.flat() };
  // An edit shows that the other commands before it were the way to a diagnosis.
  if (editsSince > 0) return { runs: runs + 1, askings: 0, wasTried: true, tried: edits.flat() };
  // One round of checks meets a failure among others, and meets a compiler's error in the build and the tests too.
  const isSurvey = isSameRunner
    ? checksSince > 1
    : !isUnbroken(trail, earlier) || (trail.edits > 0 && Boolean(sighting.failure.diagnostics));
  const isInsisting = runs > 0 && !isSurvey && !sighting.failure.isOutage;
  if (isInsisting && isRerun(last, sighting)) return { runs: runs + 1, askings, wasTried, tried };
  const isAsking = isInsisting && isAskingAgain(trail, earlier, sighting);
  return { runs, askings: askings + Number(isAsking), wasTried, tried };
}

/** The streak whose tests fail again after an edit, with nothing new but the values. */
function withOtherValues(trail: Trail, sighting: Sighting): Streak | undefined {
  return trail.streaks.findLast(
    ({ last, edits, runners }) =>
      edits < trail.edits &&
      runners.length > 0 &&
      last.failure.shape === sighting.failure.shape &&
      isSameTests(last, sighting),
  );
}

export const runsOf = ({
  runs,
  askings,
  earlierRuns = 0,
}: Pick<Streak, "runs" | "askings" | "earlierRuns">): number => runs + askings + earlierRuns;

export function withCheck(trail: Trail, { check, text }: Activity): { trail: Trail; isNewlyStuck?: boolean } {
  if (!check) return { trail };
  const { runner, failure } = check;
  if (!failure) return { trail: withPass(trail, check) };

  const sighting = { ...check, failure };
  const { edits } = trail;
  const same = trail.streaks.findLast(
    (streak) => isSameFailure(streak.seen, sighting) && isPlausible(trail, streak, sighting),
  );
  const earlier = same ?? withOtherValues(trail, sighting);
  const after = countsAfter(trail, earlier, sighting);
  const earlierRuns = after.wasTried ? (earlier?.earlierRuns ?? 0) : 0;
  const counts =
    earlier && !same
      ? { ...after, runs: 1, earlierRuns: earlierRuns + after.runs - 1 }
      : { ...after, earlierRuns };
  const isStuck =
    counts.runs + counts.askings >= RUNS_FOR_STUCK ||
    runsOf(counts) >= RUNS_WITH_OTHER_VALUES ||
    (earlier?.isStuck ?? false);
  const streak = {
    seen: same ? fuller(same.seen, sighting) : sighting,
    last: sighting,
    runners: pushBounded(earlier?.runners.filter((other) => other !== runner) ?? [], runner, RUNNERS_KEPT),
    ...counts,
    edits,
    cameFirst: earlier ? earlier.cameFirst : edits === 0,
    isDisowned: earlier?.isDisowned,
    text: text && { ...text, test: text.test ?? earlier?.text?.test },
    isStuck,
    wasSaid: isStuck || (earlier?.wasSaid ?? false),
  };
  const streaks = pushBounded(
    trail.streaks.filter((other) => other !== earlier).map(aged),
    streak,
    STREAKS_KEPT,
  );
  return {
    trail: { ...trail, streaks, unchecked: "nothing", isFailing: true },
    isNewlyStuck: isStuck && !earlier?.wasSaid,
  };
}
