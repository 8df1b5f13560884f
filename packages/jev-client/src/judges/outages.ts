import { type Clock, withDeadline } from "../http/deadline.ts";
import { JevError } from "../http/jev-error.ts";
import type { JudgeHealth, JudgeResult } from "./judge.ts";

const FAILURES_BEFORE_PAUSE = 3;
const PAUSE_MS = 60_000;
/** How long someone waits for a sign of life from a judge that has timed out. */
const GRACE_MS = 1000;
/** One hard question can split a good model. This many in a row point at the model. */
const INCONCLUSIVE_REPLIES = 3;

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

/** What has been seen of one judge. */
interface Outages {
  /** Notes how a request ends. During a pause it is not started, unless it is a check. */
  watch(start: () => Promise<JudgeResult>, isCheck?: boolean): Promise<JudgeResult>;
  noteFailure(error: JevError): void;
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
  let silence: { readonly restsUntil: number; hasRevived?: boolean } | undefined;
  let probing: AbortController | undefined;

  function noteFailure(error: JevError): void {
    const { code, blame } = error;
    if (blame === "request" || blame === "caller") return;
    failure = error;
    if (blame === "service") health = afterFailure(health, clock.now());
    // One that times out again, perhaps after it answered a probe, is left alone for a while.
    if (code === "timeout") silence = { restsUntil: silence ? clock.now() + PAUSE_MS : 0 };
  }

  return {
    async watch(start, isCheck) {
      const retryAfterMs = health.pausedUntil - clock.now();
      if (retryAfterMs > 0 && !isCheck)
        throw new JevError("paused", `Not sent, after three failures in a row. ${failure?.message}`, {
          retryAfterMs,
        });
      try {
        const result = await start();
        [failure, health, silence] = [undefined, HEALTHY, undefined];
        inconclusive = Object.values(result.answers).every(({ agrees }) => agrees === false)
          ? inconclusive + 1
          : 0;
        return result;
      } catch (error) {
        noteFailure(error as JevError);
        throw error;
      }
    },
    noteFailure,
    async throwIfSilent(probe, signal) {
      const [last, spell] = [failure, silence];
      if (!spell || spell.hasRevived || last?.code !== "timeout") return;
      if (clock.now() >= spell.restsUntil && !probing) {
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
      if (!signal?.aborted && !spell.hasRevived) throw last;
    },
    health: () => ({
      failure,
      isPaused: isPaused(health, clock.now()),
      isInconclusive: inconclusive >= INCONCLUSIVE_REPLIES,
    }),
    stopProbing: () => probing?.abort(),
  };
}
