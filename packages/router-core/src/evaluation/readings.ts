import { FEATURES } from "../model/route.ts";
import { probeReader, takeReading } from "../reading/poll.ts";
import type { Reader, Usage } from "../reading/reader.ts";
import { DISCARDS, type Discard, type Reading, sumUsage } from "../reading/reading.ts";
import { type Rate, shareOf } from "./rate.ts";

export interface ReadingStats {
  readonly count: number;
  /** Of the features answered in both orders, those answered alike. */
  readonly orderAgreement: Rate;
  /** Of the same, those answered with the first option both times, and with the last both times. */
  readonly pickedFirst: Rate;
  readonly pickedLast: Rate;
  readonly discarded: Rate;
  readonly discardedBy: Readonly<Record<Discard, number>>;
  readonly latencyMs: { readonly p50: number; readonly p95: number } | null;
  readonly tokens: Usage | null;
}

export function summariseReadings(readings: readonly Reading[]): ReadingStats {
  const pairs = readings
    .flatMap(({ features, complaint }) => [...Object.values(features), ...(complaint ? [complaint] : [])])
    .filter((pair) => pair.yesFirst && pair.noFirst);
  const times = readings.map(({ wallMs }) => wallMs).sort((a, b) => a - b);
  const quantile = (share: number): number => times[Math.ceil(share * times.length) - 1] ?? 0;
  const causes = DISCARDS.map((cause) => [
    cause,
    readings.filter(({ discarded }) => discarded === cause).length,
  ]);
  return {
    count: readings.length,
    orderAgreement: shareOf(pairs, ({ yesFirst, noFirst }) => yesFirst === noFirst),
    pickedFirst: shareOf(pairs, ({ yesFirst, noFirst }) => yesFirst === "yes" && noFirst === "no"),
    pickedLast: shareOf(pairs, ({ yesFirst, noFirst }) => yesFirst === "no" && noFirst === "yes"),
    discarded: shareOf(readings, ({ discarded }) => discarded !== null),
    discardedBy: Object.fromEntries(causes),
    latencyMs: times.length > 0 ? { p50: quantile(0.5), p95: quantile(0.95) } : null,
    tokens: sumUsage(readings) ?? null,
  };
}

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
  if (disagreeing + affirming > 1)
    return { status: disagreeing >= affirming ? "follows-position" : "not-judging", ...probed, readings };
  const failed = taken.find((reading) => reading.failure);
  return { status: "unreachable", ...probed, failure: failed?.failure ?? null, readings };
}
