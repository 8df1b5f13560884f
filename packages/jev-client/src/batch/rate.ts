/** What has been learnt of a service's rate limit. Times are in milliseconds, and rates in calls a second. */
export interface RateFinder {
  /** How fast calls may be sent now. Unlimited until the first refusal. */
  rate(now: number): number;
  /** Until when nothing may be sent. */
  pausedUntil(): number;
  accepted(sentAt: number): void;
  refused(sentAt: number, now: number, retryAfterMs: number | undefined): void;
}

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 30_000;
/** How far below a rate that was refused the next one starts. */
const MARGIN = 0.97;
/** How long the rate takes to double after the first refusal, and after the second. */
const SEARCH_MS = [300, 1500];
/** A second estimate within this factor of the first confirms it. */
const AGREEMENT = 1.6;
/** A spell between two refusals is short if it has fewer calls than this. */
const SHORT_SPELL = 100;
/** After this many short spells in a row, slowing down has not helped. */
const PATIENCE = 5;

/**
 * At each refusal the limit is estimated from the calls that got through in the second before. The first estimate may
 * be only a burst, so the rate then grows fast. Once an estimate is confirmed, or from the third on, it creeps, since
 * each refusal costs a pause. It speeds up only if the limit turns out to have risen.
 */
export function createRateFinder(): RateFinder {
  let sendings: number[] = [];
  let base = Number.POSITIVE_INFINITY;
  let estimates = 0;
  let refusedAt = Number.NEGATIVE_INFINITY;
  let pauseMs = 0;
  let pausedUntil = 0;
  let spell = { accepted: 0, refused: 0 };
  let shortSpells = 0;

  function rate(now: number): number {
    const sinceMs = Math.max(0, now - pausedUntil);
    const searchMs = SEARCH_MS[estimates - 1];
    // The dearer a refusal, the longer the rate stays just below the limit.
    const creepMs = 3000 + 120 * Math.min(pauseMs, 1000);
    return base * 2 ** (searchMs ? sinceMs / searchMs : (sinceMs / creepMs) ** 3);
  }

  function estimate(sentAt: number): number {
    const lastSecond = sendings.filter((at) => at > sentAt - 1000).length;
    shortSpells = spell.accepted < SHORT_SPELL ? shortSpells + 1 : 0;
    // A service may also refuse a share of all calls, at any rate. To slow down further would then end in a standstill.
    if (shortSpells > PATIENCE && spell.accepted >= 4 * spell.refused)
      return Math.min(rate(sentAt) * 1.2, 4 * (lastSecond + 1));
    // Below this rate, the gaps between calls would only add to the pauses.
    const slowest = 500 / pauseMs;
    if (estimates === 1 && lastSecond < base * AGREEMENT) {
      estimates = SEARCH_MS.length;
      return Math.max(Math.min(base, lastSecond * MARGIN), slowest);
    }
    // A pause or a stall in that second makes the limit look lower than it is, so the rate falls by steps.
    const least = estimates > 0 ? base * (sentAt - pausedUntil < 2000 ? 0.85 : MARGIN) : 0;
    return Math.max(least, Math.min(rate(sentAt), lastSecond) * MARGIN, slowest);
  }

  return {
    rate,
    pausedUntil: () => pausedUntil,
    accepted(sentAt) {
      spell.accepted += 1;
      if (sendings.push(sentAt) % 1024 === 0) sendings = sendings.filter((at) => at > sentAt - 2000);
    },
    refused(sentAt, now, retryAfterMs = 0) {
      spell.refused += 1;
      // The calls that were under way at the last refusal tell nothing new.
      if (sentAt > refusedAt) {
        const isFruitless = spell.accepted === 0;
        const backoffMs = Math.min(LONGEST_PAUSE_MS, isFruitless ? 2 * pauseMs : 0);
        pauseMs = Math.max(retryAfterMs, FIRST_PAUSE_MS, retryAfterMs > 0 ? 0 : backoffMs);
        if (!isFruitless) [base, estimates] = [estimate(sentAt), estimates + 1];
        [refusedAt, pausedUntil, spell] = [now, now + pauseMs, { accepted: 0, refused: 0 }];
      }
      pausedUntil = Math.max(pausedUntil, now + retryAfterMs);
    },
  };
}
