import { TRANSCRIPT_FORMATS } from "../hosts/transcripts/formats.ts";
import type { Classifier } from "../reading/reader.ts";
import { createAdder } from "./add-up.ts";
import type { Batch } from "./note.ts";
import { createReplay, type Replay } from "./replay.ts";
import type { Findings } from "./report.ts";

/** Replays the notes of one conversation after another, and adds up what comes of them. */
export function replayHistory(reader: Classifier): { push(batch: Batch): void; finish(): Findings } {
  const adder = createAdder();
  let replay: Replay | undefined;

  function openConversation(host: string): void {
    const format = TRANSCRIPT_FORMATS.find((each) => each.host.name === host);
    replay?.end();
    replay = format && createReplay(format.host, reader, adder.openConversation(format));
  }

  return {
    push(batch) {
      for (const note of batch) {
        if (typeof note === "string") openConversation(note);
        else replay?.push(note);
      }
    },
    finish() {
      replay?.end();
      return adder.finish();
    },
  };
}
