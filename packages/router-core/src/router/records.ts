// Records are built as plain objects, so that a replay loads no schema. A test reads each through its format.
import { pushBounded } from "@evenhand/ledger";
import type { Decision } from "../advice/decide.ts";
import type { Reason } from "../model/reasons.ts";
import { mapFeatures } from "../model/route.ts";
import type { FeatureReading, Reading } from "../reading/reading.ts";
import type { Ticket } from "./events.ts";
import type { ObservationRecord, RouterRecord, WorkRecord } from "./record-formats.ts";
import { type Logged, type Moment, type RouterState, type Step, step, type Tally } from "./state.ts";

const RECORDS_KEPT = 16;
/** Enough for the credential screen to know a secret that begins in the few words that are shown. */
const OPENING_LENGTH = 400;
const UNREAD_FALLBACKS: readonly Reason[] = ["withheld", "paused", "internal-error"];

export function count(state: RouterState, amounts: Partial<Tally>): RouterState {
  const add = (tally: Tally): Tally => {
    const sums = { ...tally };
    for (const key of Object.keys(amounts) as (keyof Tally)[]) sums[key] += amounts[key] ?? 0;
    return sums;
  };
  return { ...state, sinceSwitch: add(state.sinceSwitch), total: add(state.total) };
}

const answerOf = ({ words: _, ...answer }: FeatureReading): Omit<FeatureReading, "words"> => answer;

function recordedReading({ features, complaint, receipts, ...rest }: Reading): RouterRecord["reading"] {
  return {
    ...rest,
    features: mapFeatures((feature) => answerOf(features[feature])),
    ...(complaint && { complaint: answerOf(complaint) }),
    receipts: [...receipts],
    isOrderChecked: rest.agreed !== null,
  };
}

/** Adds the record of a message. `passedAt` is when the prompt went on to the agent. */
export function recordMessage(
  state: RouterState,
  decision: Decision,
  { id, assessment: { message }, startedAt }: Ticket,
  passedAt: number,
): Step {
  const { kind, route, source, effect, reason, verdict, reading, cut } = decision;
  const isFallback = reading?.discarded || UNREAD_FALLBACKS.includes(reason);
  const record: RouterRecord = {
    v: 1,
    at: new Date(passedAt).toISOString(),
    mode: state.mode,
    kind,
    route,
    source,
    features: [...decision.features],
    grounds: [...decision.grounds],
    effect,
    voiced: decision.speech?.route ?? null,
    reason,
    outcome: verdict?.outcome ?? (isFallback ? "fallback" : null),
    verdict: verdict?.reason ?? null,
    reading: reading && recordedReading(reading),
    cut,
    addedMs: Math.max(0, Math.round(passedAt - startedAt)),
    followedOn: null,
  };
  const counted = count(state, {
    asked: Number(reading !== null),
    accepted: Number(record.outcome === "accepted"),
    rejected: Number(record.outcome === "rejected"),
    fallbacks: Number(record.outcome === "fallback"),
    advice: Number(effect === "advice"),
    notices: Number(effect === "notice"),
    addedMs: record.addedMs,
  });
  const opening = (message.own || message.pasted).slice(0, OPENING_LENGTH);
  const log = pushBounded(state.log, { id, opening, record }, RECORDS_KEPT);
  return step({ ...counted, log }, { type: "decided", decision, record });
}

/** Brings the view of a message's record up to date with a later event. */
export function amend(state: RouterState, id: number, changes: Partial<RouterRecord>): RouterState {
  const log = state.log.map((each) =>
    each.id === id ? { ...each, record: { ...each.record, ...changes } } : each,
  );
  return { ...state, log };
}

/** The record of the person's last message in this mode, and not that of a tool's note which came after it. */
export function lastLogged({ log, total, sinceSwitch }: RouterState): Logged | undefined {
  const recent = log.filter(({ id }) => id > total.messages - sinceSwitch.messages);
  return recent.findLast(({ record }) => record.kind !== "machine") ?? recent.at(-1);
}

/** Takes back what the last message's record says was voiced, if that was this effect. */
export function unsay(state: RouterState, effect: "advice" | "notice", reason: Reason): RouterState {
  const last = lastLogged(state);
  if (state.pending || last?.record.effect !== effect) return state;
  const counted = count(state, effect === "advice" ? { advice: -1 } : { notices: -1 });
  return amend(counted, last.id, { effect: "silent", voiced: null, reason });
}

export function placeIn(
  { task, total }: RouterState,
  at: number,
): Pick<WorkRecord, "v" | "at" | "task" | "after"> {
  return { v: 1, at: new Date(at).toISOString(), task: task.id, after: total.messages };
}

export const withWorkRecord = (state: RouterState, record: WorkRecord): RouterState => ({
  ...state,
  workRecords: pushBounded(state.workRecords, record, RECORDS_KEPT),
});

export type Finding = Pick<ObservationRecord, "signal" | "count" | "isMuted"> & {
  readonly isSubagent?: boolean;
};

/** A muted signal is recorded too, so that `why` can tell of it. */
export function observe(state: RouterState, finding: Finding, { at }: Moment): Step {
  const record = { ...placeIn(state, at), isSubagent: false, ...finding };
  return step(withWorkRecord(state, record), { type: "observed", record });
}
