import { on } from "node:events";
import { Worker } from "node:worker_threads";
import type { TranscriptFile } from "./find-transcripts.ts";
import type { Batch } from "./read-history.ts";

export interface Errand {
  readonly files: readonly TranscriptFile[];
  /** The number of batches that have been sent and not yet taken. */
  readonly waiting: Int32Array;
}

/** `readHistory` on another thread, which starts at once. `script` is the built `report-worker.ts`. */
export function readInWorker(files: readonly TranscriptFile[], script: URL): AsyncIterable<Batch> {
  const waiting = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const worker = new Worker(script, {
    // A larger one takes 40 MB more, and is no quicker.
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
    workerData: { files, waiting } satisfies Errand,
  });
  const messages = on(worker, "message", { close: ["exit"] });
  return {
    async *[Symbol.asyncIterator]() {
      try {
        for await (const [batch] of messages) {
          Atomics.sub(waiting, 0, 1);
          Atomics.notify(waiting, 0);
          yield batch;
        }
      } finally {
        await worker.terminate();
      }
    },
  };
}
