// Which runs of one failure count towards being stuck.
import type { FailureText } from "./failure-text.ts";
import {
  differsInValues,
  fuller,
  isBlind,
  isSameFailure,
  isSameView,
  type Sighting,
} from "./same-failure.ts";

const RUNS_FOR_STUCK = 3;
/** Where each edit changes only the wrong value, the first few runs may be closing in. */
const RUNS_WITH_OTHER_VALUES = 4;
/** More edits than this between two runs are other work, done beside a failure that is known. */
export const EDITS_IN_A_TRY = 6;
/** So are more checks than this. */
const CHECKS_IN_A_TRY = 8;
const RUNNERS_KEPT = 6;
/** In characters. Nobody needs a second run to read less. */
const READ_AT_A_GLANCE = 3000;

interface Counts {
  /** The first run, each one after an edit, and each one that only repeated the last. */
  readonly runs: number;
  /** Runs under other commands. They count until the first edit. */
  readonly askings: number;
  /** The runs before these in which the same tests failed in the same way, with other values. */
  readonly earlierRuns: number;
  /** Whether the failure has outlived an edit. */
  readonly wasTried: boolean;
}

export const NO_RUNS: Counts = { runs: 0, askings: 0, earlierRuns: 0, wasTried: false };

/** The runs that met one failure. */
export interface Streak {
  readonly counts: Counts;
  /** The fullest view of it. */
  readonly seen: Sighting;
  readonly last: Sighting;
  readonly text?: FailureText | undefined;
  /** The commands that showed it. A pass of any of them ends it, and leaves none. */
  readonly runners: readonly number[];
  /** For each edit since the last run, the subjects of its files. None, where it could bear on any failure. */
  readonly edits: readonly (readonly number[])[];
  /** How many other checks have run since. */
  readonly checksSince: number;
  /** The subjects that the last try changed. */
  readonly tried?: readonly number[] | undefined;
  /** Whether it showed before the task's first edit, as it does where mending it is the task. */
  readonly cameFirst: boolean;
  /** Whether the agent put its changes aside to see if the failure was there before. */
  readonly isDisowned?: boolean | undefined;
  /** Whether its test was skipped or deleted, so that a pass proves nothing. */
  readonly isDodged?: boolean | undefined;
  readonly isStuck: boolean;
  readonly wasSaid: boolean;
}

/** What an agent has changed in its task. */
export interface Work {
  readonly hasEdited: boolean;
  /** What has changed since the last check. */
  readonly unchecked: "nothing" | "tests" | "code";
}

export const runsOf = ({ runs, askings, earlierRuns }: Counts): number => runs + askings + earlierRuns;

/** A bare total or verdict is weak proof, since one lint error is often followed by one other. */
function isPlausible(streak: Streak, next: Sighting, isLatest: boolean, { hasEdited }: Work): boolean {
  const { seen, last, edits, checksSince } = streak;
  const blind = [next.failure, seen.failure].find(isBlind);
  const [before, now] = [last.failure, next.failure];
  const wasEdited = edits.length > 0;
  // With no total, fewer errors after an edit are more likely mended than cut off.
  if (!blind) return !wasEdited || now.total > 0 || (now.diagnostics ?? 0) >= (before.diagnostics ?? 0);
  // The last lines of a filtered or a long output are the same whatever failed.
  if (blind.total === 0 && now.ending === before.ending)
    return !wasEdited || (next.filter === 0 && now.length < READ_AT_A_GLANCE);
  return last.runner === next.runner
    ? isLatest && (blind.countsTests || !wasEdited)
    : checksSince === 0 && (blind.countsTests || !hasEdited);
}

/** Whether the edits since the last run were aimed at the failure. Otherwise it only stands beside other work. */
function isTry({ seen, edits, tried, cameFirst }: Streak, next: Sighting): boolean {
  const { files = [], diagnostics } = seen.failure;
  const changed = edits.flat();
  const touches = (subjects: readonly number[]): boolean =>
    changed.some((subject) => subjects.includes(subject));
  if (files.length === 0 || changed.length === 0 || touches(files)) return true;
  if (diagnostics && !cameFirst) return false;
  // A test's cause can be anywhere. Running it alone shows the aim, and so does going back to one file.
  return !tried || touches(tried) || (!diagnostics && next.picksTests === true);
}

/** What a run with no edit since the last adds: it repeated that run, asked again in other words, or went to read. */
function withRepeat({ counts, last, checksSince }: Streak, next: Sighting, { hasEdited }: Work): Counts {
  const [before, now] = [last.failure, next.failure];
  const isSameRunner = last.runner === next.runner;
  // One round of checks meets a failure among others, and meets a compiler's error in the build and the tests too.
  const isSurvey = isSameRunner ? checksSince > 1 : checksSince > 0 || (hasEdited && now.diagnostics);
  if (counts.runs === 0 || isSurvey || now.isOutage) return counts;
  const showsNoMore = !isBlind(now) && before.ending === now.ending && now.length < 1.2 * before.length;
  if (isSameView(last, next) || showsNoMore) return { ...counts, runs: counts.runs + 1 };
  const isDigging = hasEdited
    ? next.isSearched || isSameRunner
    : last.isSearched && next.isSearched && (isSameRunner || now.length > 2 * before.length);
  const isReading = isDigging || counts.wasTried || Math.max(before.length, now.length) > READ_AT_A_GLANCE;
  return isReading ? counts : { ...counts, askings: counts.askings + 1 };
}

/** `isSame` is false where the wrong values changed. An edit that does that bears on the failure, whatever its file. */
function countsAfter(streak: Streak, next: Sighting, isSame: boolean, work: Work): Counts {
  const { counts, edits, checksSince } = streak;
  const isOtherWork =
    streak.isDisowned ||
    edits.length > EDITS_IN_A_TRY ||
    checksSince > CHECKS_IN_A_TRY ||
    // Unrelated scripts share an error as common as an index out of range.
    (checksSince > 0 && !next.isNamed && !streak.runners.includes(next.runner)) ||
    (isSame && !isTry(streak, next));
  if (isOtherWork && !streak.isStuck) return { ...NO_RUNS, runs: 1 };
  if (edits.length === 0) return withRepeat(streak, next, work);
  // An edit shows that the other commands before it were the way to a diagnosis.
  const kept = isSame ? counts.runs : 0;
  return { runs: kept + 1, askings: 0, earlierRuns: counts.earlierRuns + counts.runs - kept, wasTried: true };
}

/** The streak that a failing run belongs to, as it was before the run, if it was, and as it is now. */
export function extendStreak(
  streaks: readonly Streak[],
  next: Sighting,
  text: FailureText | undefined,
  work: Work,
): { earlier: Streak | undefined; streak: Streak } {
  const same = streaks.findLast(
    (streak) =>
      isSameFailure(streak.seen, next) && isPlausible(streak, next, streak === streaks.at(-1), work),
  );
  const earlier =
    same ??
    streaks.findLast(
      ({ last, edits, runners }) =>
        edits.length > 0 && runners.length > 0 && differsInValues(last.failure, next.failure),
    );
  // A test that was only just written is meant to fail.
  const counts = earlier
    ? countsAfter(earlier, next, earlier === same, work)
    : { ...NO_RUNS, runs: work.unchecked === "tests" ? 0 : 1 };
  const isStuck =
    earlier?.isStuck ||
    counts.runs + counts.askings >= RUNS_FOR_STUCK ||
    runsOf(counts) >= RUNS_WITH_OTHER_VALUES;
  const streak = {
    counts,
    seen: same ? fuller(same.seen, next) : next,
    last: next,
    text: text && { ...text, test: text.test ?? earlier?.text?.test },
    runners: [...new Set([next.runner, ...(earlier?.runners ?? [])])].slice(0, RUNNERS_KEPT),
    edits: [],
    checksSince: 0,
    tried: earlier?.edits.length ? earlier.edits.flat() : earlier?.tried,
    cameFirst: earlier?.cameFirst ?? !work.hasEdited,
    isDisowned: earlier?.isDisowned,
    isStuck,
    wasSaid: earlier?.wasSaid || isStuck,
  };
  return { earlier, streak };
}
