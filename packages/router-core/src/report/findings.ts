import { loadBuiltinReader } from "../readers/builtin/load-builtin-reader.ts";
import { createAdder } from "./add-up.ts";
import type { Batch } from "./note.ts";
import { replayHistory } from "./replay.ts";
import type { Findings } from "./report.ts";

/** Takes a history's notes, and then says what they add up to. */
export interface Gatherer {
  push(batch: Batch): void | Promise<void>;
  finish(): Findings | Promise<Findings>;
}

export function gatherFindings(): Gatherer {
  const adder = createAdder();
  const { push, end } = replayHistory(loadBuiltinReader(), adder.openConversation);
  return {
    push,
    finish() {
      end();
      return adder.finish();
    },
  };
}
