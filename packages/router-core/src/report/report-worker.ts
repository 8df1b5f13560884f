// The thread that replays a long history, while the main thread reads it.
import { parentPort } from "node:worker_threads";
import { gatherFindings } from "./findings.ts";
import type { Batch } from "./note.ts";

const { push, finish } = gatherFindings();

parentPort?.on("message", (batch: Batch | null) => {
  parentPort?.postMessage(batch ? push(batch) : finish());
  if (!batch) parentPort?.close();
});
