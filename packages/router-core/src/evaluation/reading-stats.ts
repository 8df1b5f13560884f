import { FEATURES, type Route, routeOfFeatures } from "../model/route.ts";
import type { Usage } from "../reading/reader.ts";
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

/** The route if the reader had been asked yes-first only, and believed. It shows what the checks are worth. */
export function routeInOneOrder({ features }: Reading): Route {
  return routeOfFeatures(FEATURES.filter((feature) => features[feature].yesFirst === "yes"));
}
