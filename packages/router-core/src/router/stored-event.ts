import * as z from "zod/mini";
import { storedActivity, withoutText } from "../activity/stored-activity.ts";
import { type Assessment, SKIPS } from "../advice/assess.ts";
import { GROUNDS } from "../model/ground.ts";
import { MODES } from "../model/mode.ts";
import { FEATURES, mapFeatures, ROUTES } from "../model/route.ts";
import { MESSAGE_KINDS, UNROUTABLE } from "../prompt/take-in.ts";
import type { Reading } from "../reading/reading.ts";
import { OFFER_ANSWERS, STANDING_CHOICES, TOPICS } from "./choices.ts";
import type { RouterEvent } from "./events.ts";
import { cutShape, featureShape, readingShape } from "./record-formats.ts";

const profile = z.enum(["SONNET_LED", "OPUS_LED"]);
const time = z.number();
const flag = z.optional(z.boolean());
const name = z.nullable(z.string());
const takenOut = { text: z.literal(""), list: z.array(z.never()) };

const assessment = z.object({
  message: z.object({
    kind: z.enum(MESSAGE_KINDS),
    unroutable: z.nullable(z.enum(UNROUTABLE)),
    own: takenOut.text,
    pasted: takenOut.text,
    cut: z.object(cutShape),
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

const answer = z.object({ ...featureShape, words: takenOut.list });
const reading = z.object({
  ...readingShape,
  features: z.object(mapFeatures(() => answer)),
  complaint: z.optional(answer),
});

const event = <Type extends string, Shape extends z.core.$ZodShape>(
  type: Type,
  shape: Shape,
): z.ZodMiniObject<{ type: z.ZodMiniLiteral<Type> } & Shape> => z.object({ type: z.literal(type), ...shape });

/** Version 1 of an event in a saved history. Add to it; what it has accepted must stay acceptable. */
export const storedEvent: z.ZodMiniType<RouterEvent> = z.discriminatedUnion("type", [
  event("select", { mode: z.enum(MODES), isByPerson: z.boolean() }),
  event("probed", {
    epoch: z.number(),
    probe: z.object({ provider: name, model: name, failure: name, wallMs: z.number() }),
  }),
  event("message", { assessment, startedAt: time, at: time, joinsTurn: flag }),
  event("consulted", {
    ticket: z.object({
      epoch: z.number(),
      taskId: z.number(),
      id: z.optional(z.number()),
      assessment,
      startedAt: z.number(),
    }),
    result: z.union([z.enum(SKIPS), reading]),
    at: time,
    passedAt: z.optional(time),
  }),
  event("routing-failed", { at: time }),
  event("tool-ran", { activity: storedActivity, profile, at: z.optional(time) }),
  event("answer", { answer: z.enum(OFFER_ANSWERS), isByPerson: z.boolean(), at: time }),
  event("turn-ended", { hasAnswered: z.boolean(), hasAsked: z.boolean() }),
  event("auto-asked", {}),
  event("stand", { topic: z.enum(TOPICS), choice: z.enum(STANDING_CHOICES), isByPerson: z.boolean() }),
  event("mute-hint", { hint: z.string(), isMuted: z.boolean(), isByPerson: z.boolean() }),
  event("resumed", {}),
  event("carried-over", {
    mode: z.enum(MODES),
    muted: z.array(z.enum(ROUTES)),
    owed: z.array(z.enum(GROUNDS)),
    mutedHints: z.record(z.string(), z.boolean()),
    standing: z.partialRecord(z.enum(TOPICS), z.enum(STANDING_CHOICES)),
    isWithoutSubagents: z.boolean(),
  }),
  event("effort-observed", {
    isHigh: z.boolean(),
    level: z.optional(z.string()),
    canStop: flag,
    at: z.optional(time),
  }),
  event("effort-set", {}),
  event("subagent-started", { model: z.string(), isArchitect: flag }),
  event("architect-requested", { id: z.string(), profile }),
  event("architect-finished", { id: z.string(), hasAnswered: z.boolean() }),
  event("waive", { isByPerson: z.boolean() }),
  event("mute", { route: z.enum(ROUTES), isMuted: z.boolean(), isByPerson: z.boolean() }),
  event("reset", {}),
  event("retired", {}),
]);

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
    ticket: { ...event.ticket, assessment: unworded(event.ticket.assessment) },
    result: typeof event.result === "string" ? event.result : withoutWords(event.result),
  };
}
