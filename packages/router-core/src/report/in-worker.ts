import { on } from "node:events";
import { Worker } from "node:worker_threads";
import type { Batch } from "./note.ts";
import type { Findings } from "./report.ts";

/** Enough to go on reading while the router warms up, and no more, so that memory stays level. */
const MAX_BATCHES_AHEAD = 64;

/** `replayHistory` on another thread, which starts up at once. `script` is the built `report-worker.ts`. */
export function replayInWorker(script: URL): {
  push(batch: Batch): Promise<void>;
  finish(): Promise<Findings>;
} {
  // A larger young generation takes 40 MB more, and is no quicker.
  const worker = new Worker(script, { resourceLimits: { maxYoungGenerationSizeMb: 16 } });
  /** Null for each batch, and then the findings. */
  const replies = on(worker, "message");
  let sent = 0;
  return {
    async push(batch) {
      worker.postMessage(batch);
      if (++sent > MAX_BATCHES_AHEAD) await replies.next();
    },
    async finish() {
      worker.postMessage(null);
      for (;;) {
        const [findings] = (await replies.next()).value;
        if (findings) return findings;
      }
    },
  };
}
