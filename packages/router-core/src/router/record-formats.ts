import { defineRecord, field, type RecordOf } from "@evenhand/ledger";
import * as z from "zod/mini";
import { VERDICT_REASONS } from "../advice/adjudicate.ts";
import { GROUNDS } from "../model/ground.ts";
import { MODES } from "../model/mode.ts";
import { EXPLANATIONS, type Reason } from "../model/reasons.ts";
import { FEATURES, mapFeatures, ROUTES } from "../model/route.ts";
import { MESSAGE_KINDS } from "../prompt/take-in.ts";
import { OFFER_ANSWERS, SIGNALS, TOPICS } from "./choices.ts";
import { cutShape, featureShape, readingShape } from "./stored-event.ts";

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
    verdict: z.nullable(z.enum(VERDICT_REASONS)),
    reading: z.nullable(
      z.strictObject({
        features: z.strictObject(mapFeatures(() => z.strictObject(featureShape()))),
        complaint: z.optional(z.strictObject(featureShape())),
        isOrderChecked: z.boolean(),
        ...readingShape(),
      }),
    ),
    cut: z.strictObject(cutShape()),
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
