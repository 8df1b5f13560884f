import { pushBounded } from "@evenhand/ledger";
import { hash } from "../hash.ts";
import type { Activity } from "./activity.ts";
import { isTestPath, subjectOf } from "./changed-paths.ts";
import type { Check } from "./check.ts";
import {
  countsAfter,
  EDITS_IN_A_TRY,
  isPlausible,
  runsOf,
  type Streak,
  type Trail,
  withOtherValues,
} from "./count-runs.ts";
import { editOf, fuller, isSameFailure } from "./same-failure.ts";

const RUNS_FOR_STUCK = 3;
/** Where each edit changes only the wrong value, the first few runs may be closing in. */
const RUNS_WITH_OTHER_VALUES = 4;
const STREAKS_KEPT = 8;
const RUNNERS_KEPT = 6;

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
