// The thread that replays a history, while the main thread reads it.
import { parentPort } from "node:worker_threads";
import { loadBuiltinReader } from "../readers/builtin/load-builtin-reader.ts";
import { createAdder } from "./add-up.ts";
import type { Batch } from "./note.ts";
import { replayHistory } from "./replay.ts";
import { tuneForShortRun } from "./short-run.ts";

tuneForShortRun();
const adder = createAdder();
const history = replayHistory(loadBuiltinReader(), adder.openConversation);

parentPort?.on("message", (batch: Batch | null) => {
  if (batch) {
    history.push(batch);
    return parentPort?.postMessage(null);
  }
  history.end();
  parentPort?.postMessage(adder.finish());
  parentPort?.close();
});
