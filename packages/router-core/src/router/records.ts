// Records are built as plain objects, so that a conversation loads no schema. A test reads each through its format.
import { pushBounded } from "@evenhand/ledger";
import { silence } from "../advice/decide.ts";
import type { Reason } from "../model/reasons.ts";
import { mapFeatures } from "../model/route.ts";
import type { FeatureReading, Reading } from "../reading/reading.ts";
import type { RouterRecord, WorkRecord } from "./record-formats.ts";
import type { Decided, Step, Tally } from "./state.ts";

const RECORDS_KEPT = 16;
/** Enough for the credential screen to know a secret that begins in the few words that are shown. */
const OPENING_LENGTH = 400;
const UNREAD_FALLBACKS: readonly Reason[] = ["withheld", "paused", "internal-error"];

export function count({ state }: Step, what: keyof Tally, amount = 1): void {
  state.total = { ...state.total, [what]: state.total[what] + amount };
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

export function recordMessage(step: Step, { ticket, decision, passedAt }: Decided): void {
  const { state } = step;
  const { kind, route, source, effect, reason, verdict, reading, cut } = decision;
  const isFallback = reading?.discarded || UNREAD_FALLBACKS.includes(reason);
  const outcome = verdict?.outcome ?? (isFallback ? "fallback" : null);
  const addedMs = Math.max(0, Math.round(passedAt - ticket.startedAt));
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
    outcome,
    verdict: verdict?.reason ?? null,
    reading: reading && recordedReading(reading),
    cut: { ...cut },
    addedMs,
    followedOn: null,
  };
  if (reading) count(step, "asked");
  if (outcome) count(step, outcome);
  if (effect !== "silent") count(step, effect);
  count(step, "addedMs", addedMs);
  const { own, pasted } = ticket.assessment.message;
  const opening = (own || pasted).slice(0, OPENING_LENGTH);
  state.log = pushBounded(state.log, { id: ticket.id, opening, record }, RECORDS_KEPT);
  step.effects.push({ type: "decided", decision });
}

/** Records the last message, unless its line or notice still waits to go out. With a reason, that never will. */
export function closeMessage(step: Step, reason?: Reason): void {
  const { unrecorded, queued, offer } = step.state;
  if (!unrecorded) return;
  let { decision } = unrecorded;
  if ([offer?.held, ...queued].some((waiting) => waiting && waiting.text === decision.speech?.text)) {
    if (!reason) return;
    decision = silence(decision, reason);
  }
  step.state.unrecorded = null;
  recordMessage(step, { ...unrecorded, decision });
}

/** Adds the record of a signal or an answer, with its place in the conversation. */
export function recordWork<Work extends WorkRecord>(
  { state, at }: Step,
  fields: Omit<Work, "v" | "at" | "task" | "after">,
): Work {
  const place = { v: 1, at: new Date(at).toISOString(), task: state.task.id, after: state.total.messages };
  const record = { ...place, ...fields } as Work;
  state.workRecords = pushBounded(state.workRecords, record, RECORDS_KEPT);
  return record;
}
