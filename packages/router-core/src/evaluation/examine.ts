import { FEATURES } from "../model/route.ts";
import { probeReader, takeReading } from "../reading/poll.ts";
import type { Reader } from "../reading/reader.ts";
import type { Reading } from "../reading/reading.ts";
import { type ReadingStats, summariseReadings } from "./reading-stats.ts";

const FIXED_TASKS = [
  "task: Make the heading on the pricing page a little bigger.",
  "task: Let people sign in with a passkey, and store their session tokens safely.",
  "task: One request in a thousand hangs, and three fixes have not helped. Find the cause.",
  "task: List every place in the repository that reads an environment variable.",
];

export interface Examination {
  /** `not-judging`: it affirms nearly everything, whatever the order. */
  readonly status: "ok" | "unreachable" | "follows-position" | "not-judging";
  readonly provider: string;
  readonly model: string | null;
  readonly failure: string | null;
  /** Null if it could not be reached, or is shown no options. */
  readonly readings: ReadingStats | null;
}

/** Asks fixed questions that carry nothing of the user's. One bad reading in the four is forgiven. */
export async function examineReader(reader: Reader): Promise<Examination> {
  const { model, failure } = await probeReader(reader);
  const probed = { provider: reader.provider, model, failure, readings: null };
  if (failure) return { status: "unreachable", ...probed };
  if (reader.kind === "classifier") return { status: "ok", ...probed };

  const taken: Reading[] = [];
  for (const state of FIXED_TASKS) taken.push(await takeReading(reader, FEATURES, state));
  const readings = summariseReadings(taken);
  const { "orders-disagree": disagreeing, "affirms-too-much": affirming } = readings.discardedBy;
  if (readings.discarded.count <= 1) return { status: "ok", ...probed, readings };
  if (disagreeing + affirming > 1) {
    return { status: disagreeing >= affirming ? "follows-position" : "not-judging", ...probed, readings };
  }
  return {
    status: "unreachable",
    ...probed,
    failure: taken.find((reading) => reading.failure)?.failure ?? null,
    readings,
  };
}
