// The thread that reads a long history, while the main thread replays it.
import { parentPort, workerData } from "node:worker_threads";
import type { Errand } from "./in-worker.ts";
import { readHistory } from "./read-history.ts";

/** Enough to keep this thread busy while the router warms up, and no more, so that memory stays level. */
const MAX_WAITING = 64;

const { files, waiting }: Errand = workerData;
for await (const batch of readHistory(files)) {
  Atomics.add(waiting, 0, 1);
  parentPort?.postMessage(batch);
  Atomics.wait(waiting, 0, MAX_WAITING);
}
