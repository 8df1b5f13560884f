import { setImmediate } from "node:timers/promises";

/** Rows that may wait for the caller to take them. */
const READY_AHEAD = 256;
/** Rows that may wait behind one that is being retried. This bounds the memory. */
const MOST_AHEAD = 4096;

interface Slot<Result> {
  result?: Result;
}

/** How `inOrder` is steered. */
export interface Pump<Row, Result> {
  /** A rejection stops the run. */
  work(row: Row, index: number, wake: () => void): Promise<Result>;
  /** Whether one more row may be started. It is asked again whenever a row ends or calls `wake`. */
  hasRoom(): boolean;
  /** Aborted, with the cause, when no more rows may be started. */
  readonly stopper: AbortController;
}

/**
 * Works on several rows at once, and gives the results in the order of the rows. When the run stops, the work under way
 * is waited for, since it has been paid for. The results before the first gap are given, and then the cause is thrown.
 */
export async function* inOrder<Row, Result>(
  rows: Iterable<Row> | AsyncIterable<Row>,
  { work, hasRoom, stopper }: Pump<Row, Result>,
): AsyncGenerator<Result, void> {
  const slots: Slot<Result>[] = [];
  const running = new Set<Promise<void>>();
  const sleepers: (() => void)[] = [];
  const wake = (): void => {
    for (const resolve of sleepers.splice(0)) resolve();
  };
  const change = (): Promise<void> => new Promise((resolve) => sleepers.push(resolve));
  const { signal } = stopper;
  signal.addEventListener("abort", wake);
  let end: { error?: unknown; isError: boolean } | undefined;

  async function feed(): Promise<void> {
    let index = 0;
    for await (const row of rows) {
      // Cached rows wait for nothing, and would keep timers, signals and the collector from their turn.
      if (index % READY_AHEAD === READY_AHEAD - 1) await setImmediate();
      while (!signal.aborted && !(slots.length < (slots[0]?.result ? READY_AHEAD : MOST_AHEAD) && hasRoom()))
        await change();
      if (signal.aborted) throw signal.reason;
      const slot: Slot<Result> = {};
      slots.push(slot);
      const working: Promise<void> = work(row, index++, wake)
        .then(
          (result) => void Object.assign(slot, { result }),
          (error) => stopper.abort(error),
        )
        .then(() => {
          running.delete(working);
          wake();
        });
      running.add(working);
    }
  }
  // A source that fails ends the run only after the rows that it gave.
  void feed()
    .then(
      () => ({ isError: false }),
      (error) => ({ error, isError: true }),
    )
    .then((how) => {
      end = how;
      wake();
    });

  try {
    for (;;) {
      const result = slots[0]?.result;
      if (result) {
        slots.shift();
        wake();
        yield result;
      } else if (end && slots.length === 0) {
        if (end.isError) throw end.error;
        return;
      } else if (signal.aborted && running.size === 0) throw signal.reason;
      else await change();
    }
  } finally {
    stopper.abort();
    await Promise.all(running);
  }
}
