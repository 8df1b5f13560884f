import type { Clock } from "./clock.ts";
import { JevError } from "./jev-error.ts";

/** What work under `withDeadline` is told about its time. */
export interface Deadline {
  readonly signal: AbortSignal;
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

/**
 * Settles at the deadline or on cancellation at the latest, whether or not `work` heeds its signal. It then rejects
 * with a `JevError`, `timeout` or `cancelled`. A rejection of `work` passes through, and aborts the signal too.
 */
export function withDeadline<T>(
  { timeoutMs, signal, clock }: { timeoutMs: number; signal?: AbortSignal | undefined; clock: Clock },
  work: (deadline: Deadline) => Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(errorOfAbort(signal));
    const controller = new AbortController();
    const endsAt = clock.now() + timeoutMs;
    const timers = [
      clock.after(timeoutMs, () => stop(new JevError("timeout", `No answer within ${timeoutMs} ms.`))),
    ];
    const onAbort = (): void => signal && stop(errorOfAbort(signal));
    signal?.addEventListener("abort", onAbort);

    function release(): void {
      for (const cancel of timers) cancel();
      signal?.removeEventListener("abort", onAbort);
    }
    function stop(error: unknown): void {
      release();
      reject(error);
      controller.abort(error);
    }
    function wait(ms: number): Promise<void> {
      return new Promise((waited, stopped) => {
        controller.signal.addEventListener("abort", () => stopped(controller.signal.reason));
        timers.push(clock.after(ms, waited));
      });
    }
    work({ signal: controller.signal, remainingMs: () => endsAt - clock.now(), wait }).then((result) => {
      release();
      resolve(result);
    }, stop);
  });
}
