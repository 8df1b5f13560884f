import { setTimeout as sleep } from "node:timers/promises";
import type { JevError, Usage } from "../http/jev-error.ts";
import type { JudgeResult } from "../judges/judge.ts";
import { PROBE } from "../judges/open-judge.ts";
import { asJevError } from "../judges/own-judge.ts";
import type { Content, Questions } from "../system-one/questions.ts";
import type { Throttle } from "./throttle.ts";

const TRIES = 6;
const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 5000;
/** This many rows failing with no answer between them may be an outage, which must not be blamed on the rows. */
const SUSPICIOUS_ROWS = 8;
const LONGEST_OUTAGE_MS = 120_000;
/** A longer wait is a quota for the day, and the caller should hear of it. */
const LONGEST_REFUSAL_MS = 15 * 60_000;
/** Every row would meet these, as it would any fault of the set-up. */
const FATAL =
  /^(?:authentication|billing|invalid_question|unknown_model|not_found|redirect|unsupported_dialect)$/;

type Ask = (request: {
  state: Content;
  questions: Questions;
}) => Promise<Pick<JudgeResult, "answers" | "usage">>;
export type Outcome = { readonly answers: JudgeResult["answers"] } | { readonly error: JevError };

interface Run {
  readonly ask: Ask;
  readonly questions: Questions;
  readonly throttle: Throttle;
  /** Fires when no more may be sent. */
  readonly stopped: AbortSignal;
  spend(usage: Usage | undefined): void;
}

/** Gives a function that asks about one row until it has an outcome. That rejects only if the whole run must stop. */
export function createAsker({
  ask,
  questions,
  throttle,
  stopped,
  spend,
}: Run): (state: Content) => Promise<Outcome> {
  let hasAnswered = false;
  let failingRows = 0;
  let probing: Promise<boolean> | undefined;

  const wait = (ms: number): Promise<void> => sleep(ms, undefined, { signal: AbortSignal.any([stopped]) });
  const backoffMs = (tries: number): number =>
    Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** tries) * (1 - Math.random() / 4);

  /** A refusal for the rate is waited out by all rows together, and counts against none. */
  async function tryOnce(request: Parameters<Ask>[0]): Promise<Outcome> {
    for (;;) {
      const sentAt = await throttle.turn();
      stopped.throwIfAborted();
      try {
        const { answers, usage } = await ask(request);
        spend(usage);
        throttle.answered(sentAt);
        [hasAnswered, failingRows] = [true, 0];
        return { answers };
      } catch (thrown) {
        const error = asJevError(thrown);
        if (error.usage) spend(error.usage);
        if (error.blame === "setup" || error.blame === "caller" || FATAL.test(error.code)) throw error;
        if (error.code === "timeout") throttle.timedOut();
        if (error.code !== "rate_limited") return { error };
        if ((error.retryAfterMs ?? 0) > LONGEST_REFUSAL_MS) throw error;
        throttle.refused(sentAt, error.retryAfterMs);
      }
    }
  }

  /** Whether the judge was down. Resolves once it is up. A judge that has never answered is not waited for. */
  async function waitOutOutage(): Promise<boolean> {
    const giveUpAt = performance.now() + (hasAnswered ? LONGEST_OUTAGE_MS : 0);
    for (let tries = 0; ; tries++) {
      const outcome = await tryOnce(PROBE);
      if ("answers" in outcome || !outcome.error.retryable) return tries > 0;
      // One failure of the probe may be chance.
      if (tries > 1 && performance.now() >= giveUpAt) throw outcome.error;
      await wait(backoffMs(tries + 1));
    }
  }

  return async (state) => {
    for (let tries = 0, rounds = 0; ; ) {
      const outcome = await tryOnce({ state, questions });
      if ("answers" in outcome || !outcome.error.retryable) return outcome;
      if (tries++ === 0) failingRows += 1;
      if (tries < TRIES) {
        await wait(
          Math.max(Math.min(outcome.error.retryAfterMs ?? 0, LONGEST_OUTAGE_MS), backoffMs(tries - 1)),
        );
        continue;
      }
      const isSuspicious = failingRows >= SUSPICIOUS_ROWS;
      if (isSuspicious)
        probing ??= waitOutOutage().finally(() => {
          probing = undefined;
        });
      // An outage may have ended just before the probe, so the first round is repeated either way.
      const wasDown = (await probing) || (isSuspicious && rounds === 0);
      if (!wasDown || ++rounds > TRIES) return outcome;
      tries = 0;
    }
  };
}
