import { errorOfAbort } from "./deadline.ts";
import type { JevError } from "./jev-error.ts";

const DEFAULT_LIMIT = 16;

/** A refusal that other calls would meet too, and the time until which the server wants to be left alone. */
interface Hold {
  readonly error: JevError;
  readonly until: number;
}

/** A call's link to the others in its queue. */
export interface Turn {
  /** Holds every call that has been made so far. A later one is a new try by someone who has seen the error. */
  holdOthers(hold: Hold): void;
  /** The latest hold on this call, once. */
  takeHold(): Hold | undefined;
}

type Enqueue = <T>(
  call: { readonly signal?: AbortSignal | undefined; readonly isPaced?: boolean | undefined },
  work: (signal: AbortSignal | undefined, turn?: Turn) => Promise<T>,
) => Promise<T>;

/** Lets `limit` calls run at once. The rest wait in order, and leave the queue if they are cancelled. */
export function createQueue(limit: number | undefined): Enqueue {
  const waiting = new Set<() => void>();
  let running = 0;
  let made = 0;
  let latest: (Hold & { readonly upTo: number }) | undefined;

  function awaitTurn(signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) return reject(errorOfAbort(signal));
      const leave = (): void => {
        waiting.delete(start);
        if (signal) reject(errorOfAbort(signal));
      };
      const start = (): void => {
        waiting.delete(start);
        signal?.removeEventListener("abort", leave);
        resolve();
      };
      waiting.add(start);
      signal?.addEventListener("abort", leave);
    });
  }

  function newTurn(): Turn {
    const number = ++made;
    let taken: Hold | undefined;
    return {
      holdOthers(hold) {
        const isLonger =
          !latest || latest.upTo < number || !hold.error.retryable || hold.until > latest.until;
        latest = { ...(isLonger ? hold : (latest as Hold)), upTo: made };
        if (isLonger) taken = latest;
      },
      takeHold() {
        if (!latest || latest === taken || number > latest.upTo) return undefined;
        taken = latest;
        return latest;
      },
    };
  }

  return async ({ signal: given, isPaced }, work) => {
    // Many calls often share one signal. Deriving one for each spares it the listeners, and Node's leak warning.
    const signal = given && AbortSignal.any([given]);
    if (isPaced && limit === undefined) return work(signal);
    const turn = isPaced ? undefined : newTurn();
    if (running < (limit ?? DEFAULT_LIMIT)) running += 1;
    else await awaitTurn(signal);
    try {
      return await work(signal, turn);
    } finally {
      const [next] = waiting;
      if (next) next();
      else running -= 1;
    }
  };
}
