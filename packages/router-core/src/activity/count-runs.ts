import type { FailureText } from "./failure-text.ts";
import { type Edit, isBlind, isSameFailure, isSameTests, isTry, type Sighting } from "./same-failure.ts";

/** More edits than this between two runs are other work, done beside a failure that is known. */
export const EDITS_IN_A_TRY = 6;
/** So are more checks than this. */
const CHECKS_IN_A_TRY = 8;
/** In characters. Nobody needs a second run to read less. */
const READ_AT_A_GLANCE = 3000;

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
export interface Streak extends Counts {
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

const isUnbroken = (trail: Trail, streak: Streak): boolean =>
  trail.isFailing && streak === trail.streaks.at(-1);

/** A bare total or verdict is weak proof, since one lint error is often followed by one other. */
export function isPlausible(trail: Trail, streak: Streak, sighting: Sighting): boolean {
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

export function countsAfter(trail: Trail, earlier: Streak | undefined, sighting: Sighting): Counts {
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
    // An edit that changes the wrong value bears on the failure, whatever file it is in.
    (editsSince > 0 && !isTry(earlier, edits, sighting) && isSameFailure(earlier.seen, sighting));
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
export function withOtherValues(trail: Trail, sighting: Sighting): Streak | undefined {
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
