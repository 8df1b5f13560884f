import { JevError } from "./jev-error.ts";

/** Time as a port, for tests and for runtimes that have their own timers. */
export interface Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Calls `callback` once after `ms`, unless the returned function is called first. */
  after(ms: number, callback: () => void): () => void;
}

/** The runtime's own `Date.now` and `setTimeout`. */
export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/** What work under `withDeadline` is told about its time. */
export interface Deadline {
  readonly signal: AbortSignal;
  /** At least 1, so that it can be passed on as a timeout. */
  remainingMs(): number;
  /** Rejects when the call is stopped. */
  wait(ms: number): Promise<void>;
}

/** `AbortSignal.timeout` is a deadline too, not a change of mind. */
export function errorOfAbort(signal: AbortSignal): JevError {
  return signal.reason?.name === "TimeoutError"
    ? new JevError("timeout", "The caller's signal timed out.")
    : new JevError("cancelled", "The call was cancelled.");
}

/** Calls `stop` when the signal fires, unless the returned function is called first. Throws if it has fired already. */
export function onAbort(signal: AbortSignal | undefined, stop: (error: JevError) => void): () => void {
  if (signal?.aborted) throw errorOfAbort(signal);
  const listener = (): void => stop(errorOfAbort(signal as AbortSignal));
  signal?.addEventListener("abort", listener);
  return () => signal?.removeEventListener("abort", listener);
}

/**
 * Settles at the deadline or on cancellation at the latest, whether or not `work` heeds its signal. It then rejects
 * with a `JevError`, `timeout` or `cancelled`. A rejection of `work` passes through, and aborts the signal too.
 */
export function withDeadline<T>(
  { timeoutMs, signal, clock }: { timeoutMs: number; signal?: AbortSignal | undefined; clock: Clock },
  work: (deadline: Deadline) => Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const controller = new AbortController();
    const endsAt = clock.now() + timeoutMs;
    const cleanUps = [
      onAbort(signal, stop),
      clock.after(timeoutMs, () => stop(new JevError("timeout", `No answer within ${timeoutMs} ms.`))),
    ];
    function cleanUp(): void {
      for (const cancel of cleanUps) cancel();
    }
    function stop(error: unknown): void {
      cleanUp();
      reject(error);
      controller.abort(error);
    }
    work({
      signal: controller.signal,
      remainingMs: () => Math.max(1, endsAt - clock.now()),
      wait: (ms) =>
        new Promise((waited, stopped) => {
          onAbort(controller.signal, stopped);
          cleanUps.push(clock.after(ms, waited));
        }),
    }).then((result) => {
      cleanUp();
      resolve(result);
    }, stop);
  });
}
