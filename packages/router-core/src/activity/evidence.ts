import { pushBounded } from "@evenhand/ledger";
import type { Activity } from "./activity.ts";
import { runsOf, type Trail } from "./count-runs.ts";
import { NO_TRAIL, withChanges, withCheck } from "./trail.ts";

const AGENTS_KEPT = 8;
const REFUSALS_FOR_STUCK = 5;

/** What one task's tool calls have shown so far. It is bounded, and may hold a check's output: never store it. */
export interface Evidence {
  /** One for each agent that has changed a file or met a failure. */
  readonly trails: readonly Trail[];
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

/** The evidence with which a task starts. */
export const NO_EVIDENCE: Evidence = { trails: [] };

/** Reading the file again between two refusals is no progress: only an edit of it that goes through is. */
function withRefusal(trail: Trail, { refused, changed }: Activity): Trail {
  const { refusals } = trail;
  if (refused)
    return {
      ...trail,
      refusals: { path: refused, count: refusals?.path === refused ? refusals.count + 1 : 1 },
    };
  return refusals && changed.includes(refusals.path) ? { ...trail, refusals: undefined } : trail;
}

function failureOf({ streaks, refusals }: Trail): Failure | undefined {
  if (refusals && refusals.count >= REFUSALS_FOR_STUCK)
    return { count: refusals.count, refusedFile: refusals.path };
  const streak =
    streaks.findLast(({ isStuck }) => isStuck) ?? streaks.findLast(({ runners }) => runners.length > 0);
  return (
    streak && {
      count: Math.max(1, runsOf(streak)),
      test: streak.text?.test,
      output: streak.text?.output,
    }
  );
}

/** Adds a tool call to the evidence, which stays the same object if the call tells nothing. Pure. */
export function weigh(evidence: Evidence, activity: Activity): Weighed {
  const { agent } = activity;
  const before = evidence.trails.find((trail) => trail.agent === agent) ?? { ...NO_TRAIL, agent };
  const { trail, isNewlyStuck } = withCheck(withChanges(withRefusal(before, activity), activity), activity);
  if (trail === before) return { evidence, signal: null };
  // However many subagents come and go, the main agent's trail stays.
  const others = evidence.trails.filter((other) => other !== before);
  const main = others.filter((other) => other.agent === null);
  const subagents = others.filter((other) => other.agent !== null);
  const isSaid = isNewlyStuck || (activity.refused && trail.refusals?.count === REFUSALS_FOR_STUCK);
  const failure = isSaid && failureOf(isNewlyStuck ? { ...trail, refusals: undefined } : trail);
  return {
    evidence: { trails: [...main, ...pushBounded(subagents, trail, AGENTS_KEPT)] },
    signal: failure ? { kind: "stuck", ...failure } : null,
  };
}

const mainTrail = ({ trails }: Evidence): Trail => trails.find(({ agent }) => agent === null) ?? NO_TRAIL;

/** What the main agent is stuck on or, if it is not stuck, the last failure that no pass has ended. */
export const lastFailure = (evidence: Evidence): Failure | undefined => failureOf(mainTrail(evidence));

/** Whether the main agent is stuck now. That ends when the check passes, or the edit goes through. */
export function isStuck(evidence: Evidence): boolean {
  const { streaks, refusals } = mainTrail(evidence);
  return streaks.some((streak) => streak.isStuck) || (refusals?.count ?? 0) >= REFUSALS_FOR_STUCK;
}
