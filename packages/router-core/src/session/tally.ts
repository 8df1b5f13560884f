import type { RouterRecord } from "../record.ts";
import type { SessionState, Tally } from "./state.ts";

export function tallyOf({ reading, outcome, effect, addedMs }: RouterRecord): Partial<Tally> {
  return {
    messages: 1,
    asked: Number(reading !== null),
    accepted: Number(outcome === "accepted"),
    rejected: Number(outcome === "rejected"),
    fallbacks: Number(outcome === "fallback"),
    advice: Number(effect === "advice"),
    notices: Number(effect === "notice"),
    addedMs,
  };
}

/** Replaces a record with one that has more to say. */
export function amend(
  state: SessionState,
  record: RouterRecord,
  changes: Partial<RouterRecord>,
): SessionState {
  const amended = { ...record, ...changes };
  const update = (each: RouterRecord): RouterRecord => (each === record ? amended : each);
  return { ...state, records: state.records.map(update), last: state.last && update(state.last) };
}

export function count(state: SessionState, amounts: Partial<Tally>): SessionState {
  const add = (tally: Tally): Tally => {
    const sums = { ...tally };
    for (const key of Object.keys(amounts) as (keyof Tally)[]) sums[key] += amounts[key] ?? 0;
    return sums;
  };
  return { ...state, sinceSwitch: add(state.sinceSwitch), total: add(state.total) };
}
