import { on } from "node:events";
import { Worker } from "node:worker_threads";
import type { readHistory } from "./read-history.ts";

/** `readHistory` on another thread, which starts up at once. `script` is the built `report-worker.ts`. */
export function startWorker(script: URL): typeof readHistory {
  /** The number of batches that have been sent and not yet taken. */
  const waiting = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const worker = new Worker(script, {
    // A larger one takes 40 MB more, and is no quicker.
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
    workerData: waiting,
  });
  const messages = on(worker, "message", { close: ["exit"] });
  return async function* (conversations) {
    worker.postMessage(conversations);
    try {
      for await (const [batch] of messages) {
        Atomics.sub(waiting, 0, 1);
        Atomics.notify(waiting, 0);
        yield batch;
      }
    } finally {
      await worker.terminate();
    }
  };
}
