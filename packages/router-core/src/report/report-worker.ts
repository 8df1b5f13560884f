// The thread that replays a history, while the main thread reads it.
import { parentPort } from "node:worker_threads";
import { loadBuiltinReader } from "../readers/builtin/load-builtin-reader.ts";
import type { Batch } from "./note.ts";
import { replayHistory } from "./replay-history.ts";

const history = replayHistory(loadBuiltinReader());
if (process.env.F) process.getBuiltinModule("v8").setFlagsFromString(process.env.F);

parentPort?.on("message", (batch: Batch | null) => {
  if (batch) history.push(process.env.J ? JSON.parse(batch as any) : batch);
  parentPort?.postMessage(batch ? null : history.finish());
  if (!batch) parentPort?.close();
});
