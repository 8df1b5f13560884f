import { on } from "node:events";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import type { Gatherer } from "./findings.ts";

/** Enough to go on reading while the router warms up, and no more, so that memory stays level. */
const MAX_BATCHES_AHEAD = 64;
/** That of Node 24. Before it, code that the top compiler does not take stays slow. */
const FIRST_V8_WITH_MAGLEV = 13;

/**
 * A report is over in seconds and keeps both cores busy, so V8's costliest compiling never pays for itself. Leaving it
 * out saves a seventh of the time on 200 MB. The flags are the whole process's, so no other thread may be running yet.
 */
function compileLess(): void {
  if (!process.versions.bun && Number.parseInt(process.versions.v8, 10) >= FIRST_V8_WITH_MAGLEV)
    setFlagsFromString("--no-turbofan --no-regexp-tier-up");
}

/** `gatherFindings` on another thread. `script` is the built `report-worker.ts`. */
export function gatherInWorker(script: URL): Gatherer {
  compileLess();
  // A larger young generation takes 40 MB more, and is no quicker.
  const worker = new Worker(script, { resourceLimits: { maxYoungGenerationSizeMb: 16 } });
  /** An empty one for each batch, and then the findings. */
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
