import { field } from "@evenhand/ledger";
import * as z from "zod/mini";
import { storedActivity, withoutText } from "../activity/stored-activity.ts";
import { type Assessment, SKIPS } from "../advice/assess.ts";
import { GROUNDS } from "../model/ground.ts";
import { MODES } from "../model/mode.ts";
import { FEATURES, mapFeatures, ROUTES } from "../model/route.ts";
import { MESSAGE_KINDS, UNROUTABLE } from "../prompt/take-in.ts";
import { MAX_RECEIPT_LENGTH } from "../reading/check-reply.ts";
import { DISCARDS, type Reading } from "../reading/reading.ts";
import { OFFER_ANSWERS, STANDING_CHOICES, TOPICS } from "./choices.ts";

export const featureShape = () => ({
  answer: z.enum(["yes", "no", "undecided"]),
  strength: z.nullable(field.probability()),
  yesFirst: z.nullable(z.enum(["yes", "no"])),
  noFirst: z.nullable(z.enum(["yes", "no"])),
});

export const readingShape = () => ({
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

export const cutShape = () => ({ injected: field.count(), pasted: field.count(), middle: field.count() });

const event = <Type extends string, Shape extends z.core.$ZodShape>(
  type: Type,
  shape: Shape,
): z.ZodMiniObject<{ type: z.ZodMiniLiteral<Type> } & Shape> => z.object({ type: z.literal(type), ...shape });

function eventSchema() {
  const profile = z.enum(["SONNET_LED", "OPUS_LED"]);
  const time = z.number();
  const flag = z.optional(z.boolean());
  const name = z.nullable(z.string());
  const takenOut = { text: z.literal(""), list: z.array(z.never()) };

  const assessment: z.ZodMiniType<Assessment> = z.object({
    message: z.object({
      kind: z.enum(MESSAGE_KINDS),
      unroutable: z.nullable(z.enum(UNROUTABLE)),
      own: takenOut.text,
      pasted: takenOut.text,
      cut: z.object(cutShape()),
      isStuck: flag,
      accepts: z.optional(z.enum(["yes", "effort"])),
    }),
    ruling: z.object({
      route: z.enum(ROUTES),
      features: z.array(z.enum(FEATURES)),
      grounds: z.array(z.enum(GROUNDS)),
      matches: takenOut.list,
      subagents: z.optional(z.enum(["refused", "wanted"])),
    }),
    situation: z.object({
      origin: z.optional(z.enum(["person", "command", "machine"])),
      isPlanOpen: flag,
      isFirst: flag,
      isPlanMode: flag,
      afterChange: flag,
      profile: z.optional(profile),
      failureStreak: z.optional(z.number()),
    }),
    skip: z.nullable(z.enum(SKIPS)),
  });

  const answer = z.object({ ...featureShape(), words: takenOut.list });
  const reading: z.ZodMiniType<Reading> = z.object({
    ...readingShape(),
    features: z.object(mapFeatures(() => answer)),
    complaint: z.optional(answer),
  });

  return z.discriminatedUnion("type", [
    event("select", { mode: z.enum(MODES), isByPerson: z.boolean() }),
    event("probed", {
      epoch: z.number(),
      probe: z.object({ provider: name, model: name, failure: name, wallMs: z.number() }),
    }),
    event("message", { assessment, startedAt: time, at: time, joinsTurn: flag }),
    event("consulted", {
      ticket: z.object({ epoch: z.number(), id: z.optional(z.number()) }),
      result: z.union([z.enum(SKIPS), reading]),
      at: time,
      /** When the prompt went on without the reading, if it did. */
      passedAt: z.optional(time),
    }),
    event("routing-failed", { at: time }),
    // `edit` is the change as text, for a reviewer. It is never stored.
    event("tool-ran", {
      activity: storedActivity,
      profile,
      at: z.optional(time),
      edit: z.optional(z.string()),
    }),
    event("answer", { answer: z.enum(OFFER_ANSWERS), isByPerson: z.boolean(), at: time }),
    event("turn-ended", { hasAnswered: z.boolean(), hasAsked: z.boolean() }),
    // The person is asked, once, whether effort is to rise by itself.
    event("auto-asked", {}),
    event("stand", { topic: z.enum(TOPICS), choice: z.enum(STANDING_CHOICES), isByPerson: z.boolean() }),
    event("mute-hint", { hint: z.string(), isMuted: z.boolean(), isByPerson: z.boolean() }),
    event("resumed", {}),
    // What must outlive the earlier rows of a conversation, which a compaction or a rewind may take away.
    event("carried-over", {
      mode: z.enum(MODES),
      muted: z.array(z.enum(ROUTES)),
      /** Mandatory grounds that await a review. They outlive the task. */
      owed: z.array(z.enum(GROUNDS)),
      mutedHints: z.record(z.string(), z.boolean()),
      standing: z.partialRecord(z.enum(TOPICS), z.enum(STANDING_CHOICES)),
      isWithoutSubagents: z.boolean(),
    }),
    // The main agent is about to make a request, at the person's own `level`. `canStop`: the turn can be ended here.
    event("effort-observed", {
      isHigh: z.boolean(),
      level: z.optional(z.string()),
      canStop: flag,
      at: z.optional(time),
    }),
    // The person set the effort themselves, which ends any that they had accepted for the task.
    event("effort-set", {}),
    event("subagent-started", { model: z.string(), isArchitect: flag }),
    event("architect-requested", { id: z.string(), profile }),
    event("architect-finished", { id: z.string(), hasAnswered: z.boolean() }),
    event("waive", { isByPerson: z.boolean() }),
    event("mute", { route: z.enum(ROUTES), isMuted: z.boolean(), isByPerson: z.boolean() }),
    event("reset", {}),
    // In place of a stored event that no longer means anything.
    event("retired", {}),
  ]);
}

/** Version 1 of an event. Add to it; what it has accepted must stay acceptable. It is built on first use. */
export const storedEvent = z.lazy(eventSchema);

/** Something that happened in a conversation. */
export type RouterEvent = z.infer<typeof storedEvent>;

/** Today's form of an event that is no longer written. */
export function migrated(stored: unknown): unknown {
  const { type, path, profile } = (stored ?? {}) as Record<string, unknown>;
  if (type === "agent-asked") return { type: "turn-ended", hasAnswered: true, hasAsked: true };
  if (type === "check-finished") return { type: "retired" };
  if (type !== "file-changed") return stored;
  return {
    type: "tool-ran",
    profile,
    activity: { agent: null, isLookUp: false, changed: [path], check: null },
  };
}

const unworded = (assessment: Assessment): Assessment => ({
  ...assessment,
  message: { ...assessment.message, own: "", pasted: "" },
  ruling: { ...assessment.ruling, matches: [] },
});

const withoutWords = ({ features, complaint, ...rest }: Reading): Reading => ({
  ...rest,
  features: mapFeatures((feature) => ({ ...features[feature], words: [] })),
  ...(complaint && { complaint: { ...complaint, words: [] } }),
});

/** An event as it is stored: with the paths of changed files, and no word of a prompt, an edit or an output. */
export function redact(event: RouterEvent): RouterEvent {
  if (event.type === "tool-ran") return { ...event, activity: withoutText(event.activity), edit: undefined };
  if (event.type === "message") return { ...event, assessment: unworded(event.assessment) };
  if (event.type !== "consulted") return event;
  return {
    ...event,
    ticket: { epoch: event.ticket.epoch, id: event.ticket.id },
    result: typeof event.result === "string" ? event.result : withoutWords(event.result),
  };
}
