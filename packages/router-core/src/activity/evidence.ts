// What one task's tool calls show of an agent that is stuck.
import { pushBounded } from "@evenhand/ledger";
import type { Activity } from "./activity.ts";
import { isTestPath, subjectOf } from "./changed-paths.ts";
import type { Check } from "./check.ts";
import { excerptOf } from "./failure-text.ts";
import { EDITS_IN_A_TRY, extendStreak, NO_RUNS, runsOf, type Streak, type Work } from "./streak.ts";

const SUBAGENTS_KEPT = 8;
const STREAKS_KEPT = 8;
const SUBJECTS_KEPT = 8;
const REFUSALS_FOR_STUCK = 5;
const SETTINGS = /\.(?:jsonc?|ya?ml|toml|ini|cfg|mod|d\.ts)$|config\.\w+$|(?:^|\/)[^./]*(?:\.\w+rc)?$/;

/** One agent's failures in one task. */
interface Trail extends Work {
  readonly agent: string | null;
  readonly streaks: readonly Streak[];
  /** The edits of one file that were refused in a row. */
  readonly refusals?: Failure | undefined;
}

/** What one task's tool calls have shown so far. It is bounded, and may hold a check's output: never store it. */
export interface Evidence {
  readonly main: Trail;
  readonly subagents: readonly Trail[];
}

/** A failure that stands. A history holds no text, so one from before a resume has only its count. */
export interface Failure {
  /** How many runs met it, or how many edits were refused. */
  readonly count: number;
  readonly test?: string | undefined;
  /** The last run's output, cut to a few thousand characters. */
  readonly output?: string | undefined;
  readonly refusedFile?: string | undefined;
}

interface Weighed {
  readonly evidence: Evidence;
  /** Set on the call that makes an agent stuck, once for each failure. */
  readonly signal: (Failure & { readonly kind: "stuck" }) | null;
}

const NO_TRAIL: Trail = {
  agent: null,
  streaks: [],
  refusals: undefined,
  hasEdited: false,
  unchecked: "nothing",
};

/** The evidence with which a task starts. */
export const NO_EVIDENCE: Evidence = { main: NO_TRAIL, subagents: [] };

/** Reading the file again between two refusals is no progress: only an edit of it that goes through is. */
function withRefusal(trail: Trail, { refused, changed }: Activity): Trail {
  const { count = 0, refusedFile = "" } = trail.refusals ?? {};
  if (refused)
    return { ...trail, refusals: { refusedFile: refused, count: refusedFile === refused ? count + 1 : 1 } };
  return changed.includes(refusedFile) ? { ...trail, refusals: undefined } : trail;
}

function withChanges(
  trail: Trail,
  { changed, hasChangedElsewhere, isStashing, testChanges = [] }: Activity,
): Trail {
  // Ticking off a plan is no try at a fix.
  const paths = changed.filter((path) => !/\.mdx?$/.test(path));
  const isEdit = paths.length > 0 || hasChangedElsewhere === true;
  if (!isEdit && !isStashing && testChanges.length === 0) return trail;
  const isOnlyTests = trail.unchecked !== "code" && !hasChangedElsewhere && paths.every(isTestPath);
  const unchecked = isEdit ? (isOnlyTests ? "tests" : "code") : trail.unchecked;
  if (trail.streaks.length === 0 && unchecked === trail.unchecked) return trail;
  const streaks = trail.streaks.map((streak) => {
    const { files = [], tests, countsTests } = streak.seen.failure;
    const own = testChanges.filter(({ path }) => files.length === 0 || files.includes(subjectOf(path)));
    const hasLost = own.some(({ how }) => how !== "added") && (countsTests || tests.length > 0);
    const isCounted = isEdit && streak.edits.length <= EDITS_IN_A_TRY;
    return {
      ...streak,
      edits: isCounted ? [...streak.edits, subjectsOf(paths)] : streak.edits,
      isDisowned: streak.isDisowned || isStashing,
      isDodged: own.length > 0 ? hasLost : streak.isDodged,
    };
  });
  return { ...trail, streaks, unchecked, hasEdited: trail.hasEdited || isEdit };
}

const subjectsOf = (paths: readonly string[]): number[] =>
  paths.every((path) => SETTINGS.test(path)) ? [] : paths.slice(0, SUBJECTS_KEPT).map(subjectOf);

function afterPass(
  streak: Streak,
  { runner, isSuitePassing, skipped = 0 }: Check,
  { unchecked }: Work,
): Streak {
  const { last, runners, seen } = streak;
  // An edit that wrote the whole file shows a new skip only in the next run's count.
  const hasSkippedMore =
    unchecked === "tests" && last.runner === runner && skipped > (last.skipped ?? skipped);
  if (streak.isDodged || hasSkippedMore) return { ...streak, isDodged: true };
  const isOfTests = seen.failure.tests.length > 0 || seen.failure.errors.length === 0;
  const isOver = runners.includes(runner) || (isSuitePassing && isOfTests);
  return isOver ? { ...streak, counts: NO_RUNS, runners: [], isStuck: false } : streak;
}

function withCheck(trail: Trail, { check, text }: Activity): { trail: Trail; newlyStuck?: Streak | false } {
  if (!check || (!check.failure && trail.unchecked === "nothing" && trail.streaks.length === 0))
    return { trail };
  const { failure } = check;
  const met = failure && extendStreak(trail.streaks, { ...check, failure }, text, trail);
  const others = trail.streaks
    .map((streak) => (failure ? streak : afterPass(streak, check, trail)))
    // One that was said is remembered when it is over, so that it is not said again if it comes back.
    .filter((streak) => streak !== met?.earlier && (streak.runners.length > 0 || streak.wasSaid))
    .map((streak) => ({ ...streak, checksSince: streak.checksSince + 1 }));
  return {
    trail: {
      ...trail,
      streaks: met ? pushBounded(others, met.streak, STREAKS_KEPT) : others,
      unchecked: "nothing",
    },
    newlyStuck: met?.streak.isStuck === true && !met.earlier?.wasSaid && met.streak,
  };
}

const failureOf = ({ counts, text }: Streak): Failure => ({
  count: Math.max(1, runsOf(counts)),
  test: text?.test,
  output: text && excerptOf(text),
});

/** Adds a tool call to the evidence, which stays the same object if the call tells nothing. Pure. */
export function weigh(evidence: Evidence, activity: Activity): Weighed {
  const { main, subagents } = evidence;
  const { agent, refused } = activity;
  const before =
    agent === null ? main : (subagents.find((trail) => trail.agent === agent) ?? { ...NO_TRAIL, agent });
  const { trail, newlyStuck } = withCheck(withChanges(withRefusal(before, activity), activity), activity);
  if (trail === before) return { evidence, signal: null };
  const failure = newlyStuck
    ? failureOf(newlyStuck)
    : refused && trail.refusals?.count === REFUSALS_FOR_STUCK && trail.refusals;
  const others = subagents.filter((other) => other !== before);
  return {
    evidence:
      agent === null
        ? { main: trail, subagents }
        : { main, subagents: pushBounded(others, trail, SUBAGENTS_KEPT) },
    signal: failure ? { kind: "stuck", ...failure } : null,
  };
}

const isRefused = ({ refusals }: Trail): boolean => (refusals?.count ?? 0) >= REFUSALS_FOR_STUCK;

/** What the main agent is stuck on or, if it is not stuck, the last failure that no pass has ended. */
export function lastFailure({ main }: Evidence): Failure | undefined {
  if (isRefused(main)) return main.refusals;
  const streak =
    main.streaks.findLast(({ isStuck }) => isStuck) ??
    main.streaks.findLast(({ runners }) => runners.length > 0);
  return streak && failureOf(streak);
}

/** Whether the main agent is stuck now. That ends when the check passes, or the edit goes through. */
export const isStuck = ({ main }: Evidence): boolean =>
  isRefused(main) || main.streaks.some((streak) => streak.isStuck);
