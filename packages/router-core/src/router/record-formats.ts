import { defineRecord, field, type RecordOf } from "@evenhand/ledger";
import * as z from "zod/mini";
import { GROUNDS } from "../model/ground.ts";
import { MODES } from "../model/mode.ts";
import { EXPLANATIONS, type Reason } from "../model/reasons.ts";
import { FEATURES, mapFeatures, ROUTES } from "../model/route.ts";
import { MESSAGE_KINDS } from "../prompt/take-in.ts";
import { DISCARDS, MAX_RECEIPT_LENGTH } from "../reading/reading.ts";
import { OFFER_ANSWERS, TOPICS } from "./choices.ts";

const pick = z.nullable(z.enum(["yes", "no"]));
const feature = z.strictObject({
  answer: z.enum(["yes", "no", "undecided"]),
  strength: z.nullable(field.probability()),
  yesFirst: pick,
  noFirst: pick,
});

const reading = z.strictObject({
  features: z.strictObject(mapFeatures(() => feature)),
  complaint: z.optional(feature),
  isOrderChecked: z.boolean(),
  agreed: z.nullable(field.count()),
  discarded: z.nullable(z.enum(DISCARDS)),
  failure: z.nullable(field.token()),
  provider: z.nullable(field.token()),
  model: z.nullable(field.token()),
  receipts: z.array(field.token(MAX_RECEIPT_LENGTH)),
  calls: field.count(),
  answered: field.count(),
  wallMs: field.millis(),
  providerMs: z.nullable(field.millis()),
  usage: z.nullable(z.strictObject({ inputTokens: field.count(), outputTokens: field.count() })),
});

/** The last three occur only in stored records, from when a task that the rules had settled was read too. */
const VERDICTS = [
  "agrees",
  "advisory",
  "no-ground",
  "opus-is-main",
  "already-required",
  "review-stands",
  "rules-stand",
] as const;

/** What the router can notice in the work. The last two occur only in stored records. */
const SIGNALS = [
  "complaint",
  "stuck-check",
  "stuck-messages",
  "sensitive-change",
  "look-ups",
  "heavy-context",
] as const;

/** One routing decision. The schema is closed, so prompt text has no field to land in. */
export const routerRecord = defineRecord({
  name: "router-decision",
  version: 1,
  shape: {
    at: field.timestamp(),
    mode: z.enum(MODES),
    kind: z.enum(MESSAGE_KINDS),
    route: z.enum(ROUTES),
    source: z.enum(["rules", "reader", "none"]),
    features: z.array(z.enum(FEATURES)),
    grounds: z.array(z.enum(GROUNDS)),
    effect: z.enum(["advice", "notice", "silent"]),
    voiced: z.nullable(z.enum(ROUTES)),
    reason: z.enum(Object.keys(EXPLANATIONS) as [Reason, ...Reason[]]),
    /** Null where no reader was due. */
    outcome: z.nullable(z.enum(["accepted", "rejected", "fallback"])),
    verdict: z.nullable(z.enum(VERDICTS)),
    reading: z.nullable(reading),
    cut: z.strictObject({ injected: field.count(), pasted: field.count(), middle: field.count() }),
    addedMs: field.millis(),
    /** The model of the first subagent that started after advice; null until one does. */
    followedOn: z.nullable(field.token()),
  },
});

/** A record that `routerRecord` made or read. */
export type RouterRecord = RecordOf<typeof routerRecord>;

const place = {
  at: field.timestamp(),
  task: field.count(),
  /** The id of the message's record that came last before this. */
  after: field.count(),
};

/** Something that the router noticed in the work. It has no field for a command or its output. */
export const observationRecord = defineRecord({
  name: "router-observation",
  version: 1,
  shape: {
    ...place,
    signal: z.enum(SIGNALS),
    /** Failures, messages in a row, or files. */
    count: field.count(),
    isSubagent: z.boolean(),
    /** Nothing was said: it was muted, or its reading came too late. */
    isMuted: z.boolean(),
  },
});

/** How an offer was answered. */
export const answerRecord = defineRecord({
  name: "router-answer",
  version: 1,
  shape: { ...place, topic: z.enum(TOPICS), answer: z.enum(OFFER_ANSWERS), isStanding: z.boolean() },
});

/** A record that `observationRecord` made or read. */
export type ObservationRecord = RecordOf<typeof observationRecord>;
/** A record that `answerRecord` made or read. */
export type AnswerRecord = RecordOf<typeof answerRecord>;
export type WorkRecord = ObservationRecord | AnswerRecord;
