// The thread that reads a long history, while the main thread replays it.
import { parentPort, workerData } from "node:worker_threads";
import { readHistory } from "./read-history.ts";

/** Enough to keep this thread busy while the router warms up, and no more, so that memory stays level. */
const MAX_WAITING = 64;
const waiting: Int32Array = workerData;

parentPort?.once("message", async (conversations) => {
  for await (const batch of readHistory(conversations)) {
    Atomics.add(waiting, 0, 1);
    parentPort?.postMessage(batch);
    Atomics.wait(waiting, 0, MAX_WAITING);
  }
});
