import { createRateFinder } from "./rate.ts";

const FIRST_WINDOW = 8;
/** A slower answer means that calls are queueing at the server, where more of them would only time out. */
const SLOW_MS = 3000;
/** Timers fire late. This much of the lost time is made up for. */
const CATCH_UP_MS = 25;
/** The rate changes during a wait, so a wait is taken in steps. */
const LONGEST_STEP_MS = 100;

/** Decides for all the rows of a run when the next call may go out, and how many may be under way. */
export interface Throttle {
  /** How many rows may be in work at once. */
  window(): number;
  /** Resolves, in the order of asking, with the time at which a call may be sent. */
  turn(): Promise<number>;
  answered(sentAt: number): void;
  refused(sentAt: number, retryAfterMs: number | undefined): void;
  timedOut(): void;
  /** Ends every wait at once. */
  stop(): void;
}

export function createThrottle(perSecond: number, mostAtOnce: number): Throttle {
  const finder = createRateFinder();
  const waiting: ((now: number) => void)[] = [];
  let window = Math.min(FIRST_WINDOW, mostAtOnce);
  let lastSlot = Number.NEGATIVE_INFINITY;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStopped = false;

  function release(): void {
    clearTimeout(timer);
    while (waiting.length > 0) {
      const now = performance.now();
      const slot = Math.max(lastSlot + 1000 / Math.min(perSecond, finder.rate(now)), finder.pausedUntil());
      if (slot > now && !isStopped) {
        timer = setTimeout(release, Math.min(slot - now, LONGEST_STEP_MS));
        return;
      }
      lastSlot = Number.isFinite(lastSlot) ? Math.max(slot, now - CATCH_UP_MS) : now;
      waiting.shift()?.(now);
    }
  }

  return {
    window: () => window,
    turn: () =>
      new Promise((resolve) => {
        if (waiting.push(resolve) === 1) release();
      }),
    answered(sentAt) {
      finder.accepted(sentAt);
      window =
        performance.now() - sentAt < SLOW_MS ? Math.min(mostAtOnce, window + 1) : Math.max(1, window - 1);
    },
    refused: (sentAt, retryAfterMs) => finder.refused(sentAt, performance.now(), retryAfterMs),
    timedOut() {
      window = Math.ceil(window / 2);
    },
    stop() {
      isStopped = true;
      release();
    },
  };
}
