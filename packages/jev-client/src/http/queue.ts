import { type Clock, type Deadline, onAbort, systemClock, withDeadline } from "./deadline.ts";
import { invalidConfig, type JevError } from "./jev-error.ts";

const DEFAULT_LIMIT = 16;
/** A longer timer overflows and fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** What any one call may set for itself. */
export interface CallOptions {
  readonly signal?: AbortSignal | undefined;
  /** In place of the client's or the judge's. */
  readonly timeoutMs?: number | undefined;
  /** The caller paces and retries by itself, as `askEach` does. The call is then tried once, and meets no default limit or pause. */
  readonly isPaced?: boolean | undefined;
}

export interface QueueOptions {
  /** One deadline over connecting, the body, retries and waits. It starts when the call's turn comes. Default 10,000. */
  readonly timeoutMs?: number | undefined;
  /** Further calls wait their turn. Default 16. */
  readonly maxConcurrency?: number | undefined;
  readonly clock?: Clock | undefined;
}

/** A refusal that other calls would meet too, and the time until which the server wants to be left alone. */
interface Hold {
  readonly error: JevError;
  readonly until: number;
}

/** A call, from when it is made. */
interface Ticket {
  readonly isPaced: boolean | undefined;
  /** The longest that another call has met since this one was made. */
  hold?: Hold;
  /** Holds every call that is queued or under way. A later one is a new try by someone who has seen the error. */
  holdOthers(hold: Hold): void;
}

/** A call whose turn has come. */
export type Call = Ticket & Deadline;

/** Stands around a call and its deadline, so that it knows of the outcome before the next call's turn comes. */
export type Watch<T> = (start: () => Promise<T>) => Promise<T>;

export interface Queue {
  readonly timeoutMs: number;
  run<T>(options: CallOptions, work: (call: Call) => Promise<T>, watch?: Watch<T>): Promise<T>;
}

export function inRange(name: string, value: number, least: number, most = Infinity): number {
  if (typeof value === "number" && value >= least && value <= most) return value;
  throw invalidConfig(`${name} must be a number from ${least} to ${most}.`);
}

export const checkTimeout = (timeoutMs: number): number => inRange("timeoutMs", timeoutMs, 1, MAX_TIMER_MS);

/** Lets some calls run at once, each under its deadline. The rest wait in order, and leave if they are cancelled. */
export function createQueue({ timeoutMs: usualMs, maxConcurrency, clock }: QueueOptions): Queue {
  const timeoutMs = checkTimeout(usualMs ?? 10_000);
  const limit = inRange("maxConcurrency", maxConcurrency ?? DEFAULT_LIMIT, 1);
  const running = new Set<Ticket>();
  /** Each with the function that starts it. */
  const waiting = new Map<Ticket, () => void>();

  const awaitTurn = (ticket: Ticket, signal: AbortSignal | undefined): Promise<void> =>
    new Promise((resolve, reject) => {
      const stopListening = onAbort(signal, reject);
      waiting.set(ticket, () => resolve(stopListening()));
    });

  function holdOthers(this: Ticket, hold: Hold): void {
    for (const other of [...running, ...waiting.keys()])
      if (other !== this && !other.isPaced && hold.until > (other.hold?.until ?? 0)) other.hold = hold;
  }

  async function run<T>(
    options: CallOptions,
    work: (call: Call) => Promise<T>,
    watch: Watch<T> = (start) => start(),
  ): Promise<T> {
    const { isPaced } = options;
    // Many calls often share one signal. Deriving one for each spares it the listeners, and Node's leak warning.
    const signal = options.signal && AbortSignal.any([options.signal]);
    const limits = {
      timeoutMs: checkTimeout(options.timeoutMs ?? timeoutMs),
      signal,
      clock: clock ?? systemClock,
    };
    const ticket: Ticket = { isPaced, holdOthers };
    // A batch that paces itself must not keep the client's other calls from their turn.
    const takesPlace = maxConcurrency || !isPaced;
    try {
      if (takesPlace && running.size >= limit) await awaitTurn(ticket, signal);
      else if (takesPlace) running.add(ticket);
      return await watch(() => withDeadline(limits, (deadline) => work(Object.assign(ticket, deadline))));
    } finally {
      running.delete(ticket);
      waiting.delete(ticket);
      for (const [next, start] of waiting) {
        if (running.size >= limit) break;
        running.add(next);
        waiting.delete(next);
        start();
      }
    }
  }

  return { timeoutMs, run };
}
