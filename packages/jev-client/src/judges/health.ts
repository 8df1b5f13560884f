const FAILURES_BEFORE_PAUSE = 3;
export const PAUSE_MS = 60_000;

/** How a service has been answering. After three failures in a row it is left alone for a minute. */
export interface Health {
  readonly failures: number;
  readonly pausedUntil: number;
}

/** A service that has not failed since it last answered. */
export const HEALTHY: Health = { failures: 0, pausedUntil: 0 };

/** The count survives a pause, so one more failure after it starts the next. */
export function afterFailure(health: Health, now: number): Health {
  const failures = health.failures + 1;
  return { failures, pausedUntil: failures >= FAILURES_BEFORE_PAUSE ? now + PAUSE_MS : 0 };
}

/** Whether the service should still be left alone at `now`. */
export const isPaused = (health: Health, now: number): boolean => now < health.pausedUntil;
