import type { Clock } from "../http/clock.ts";
import { withDeadline } from "../http/deadline.ts";
import { JevError } from "../http/jev-error.ts";
import { afterFailure, HEALTHY, isPaused, PAUSE_MS } from "./health.ts";
import type { JudgeHealth, JudgeResult } from "./judge.ts";

/** How long someone waits for a sign of life from a judge that has timed out. */
const GRACE_MS = 1000;
/** One hard question can split a good model. This many in a row point at the model. */
const INCONCLUSIVE_REPLIES = 3;

/** What has been seen of one judge. */
interface Outages {
  noteAnswer(result: JudgeResult): void;
  noteFailure(error: JevError): void;
  throwIfPaused(): void;
  /** Throws the last timeout again unless `probe` shows a sign of life: nobody should wait twice. */
  throwIfSilent(
    probe: (signal: AbortSignal) => Promise<unknown>,
    signal: AbortSignal | undefined,
  ): Promise<void>;
  health(): JudgeHealth;
  stopProbing(): void;
}

export function trackOutages(clock: Clock): Outages {
  let failure: JevError | undefined;
  let health = HEALTHY;
  let inconclusive = 0;
  let silence: { timeouts: number; at: number; hasRevived: boolean } | undefined;
  let probing: AbortController | undefined;

  return {
    noteAnswer({ answers }) {
      [failure, health, silence] = [undefined, HEALTHY, undefined];
      inconclusive = Object.values(answers).every(({ agrees }) => agrees === false) ? inconclusive + 1 : 0;
    },
    noteFailure(error) {
      if (error.blame === "request" || error.blame === "caller") return;
      failure = error;
      if (error.code === "timeout")
        silence = { timeouts: (silence?.timeouts ?? 0) + 1, at: clock.now(), hasRevived: false };
      if (error.blame === "service") health = afterFailure(health, clock.now());
    },
    throwIfPaused() {
      const retryAfterMs = health.pausedUntil - clock.now();
      if (retryAfterMs > 0)
        throw new JevError("paused", `Not sent, after three failures in a row. ${failure?.message}`, {
          retryAfterMs,
        });
    },
    async throwIfSilent(probe, signal) {
      const [last, spell] = [failure, silence];
      if (!spell || last?.code !== "timeout") return;
      // One that answers a probe and then times out again is left alone for a while.
      const isResting = spell.timeouts > 1 && clock.now() < spell.at + PAUSE_MS;
      if (!isResting && !spell.hasRevived && !probing) {
        probing = new AbortController();
        // The probe runs on after the grace, so that a slow answer still counts for the next request.
        const probed = probe(probing.signal)
          .then(
            () => true,
            ({ code }) => code !== "timeout" && code !== "cancelled",
          )
          .then((isAlive) => {
            probing = undefined;
            spell.hasRevived = isAlive;
            if (isAlive) health = HEALTHY;
          });
        await withDeadline({ timeoutMs: GRACE_MS, signal, clock }, () => probed).catch(() => {});
      }
      if (!signal?.aborted && (isResting || !spell.hasRevived)) throw last;
    },
    health: () => ({
      failure,
      isPaused: isPaused(health, clock.now()),
      isInconclusive: inconclusive >= INCONCLUSIVE_REPLIES,
    }),
    stopProbing: () => probing?.abort(),
  };
}
