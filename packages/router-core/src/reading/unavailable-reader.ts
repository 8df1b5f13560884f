import type { OptionReader } from "./reader.ts";
import { failedReply } from "./replies.ts";

/** Stands in for a reader that cannot be set up, so that the cause shows in labels and records like any failure. */
export function unavailableReader(provider: string, failure: string): OptionReader<string> {
  return {
    kind: "options",
    provider,
    deadlineMs: 1000,
    ask: async ({ questions }) => ({ ...failedReply(questions, failure), calls: 0 }),
  };
}
