// What a gate saves, and the check of a history that it is given. The check uses no zod, which a host would have to
// scan at every start.
import { defineHistory, type History } from "@evenhand/ledger";
import { DISPOSITIONS } from "../model/words.ts";
import {
  type GateEffect,
  type GateEvent,
  type GateState,
  JUDGMENT_OUTCOMES,
  type TurnEvent,
} from "./events.ts";
import { isAboutWork } from "./protect.ts";
import { transition } from "./transition.ts";

type Check = (value: unknown) => boolean;

const id: Check = (value) => typeof value === "string";
const oneOf =
  (...words: unknown[]): Check =>
  (value) =>
    words.includes(value);
const maybe =
  (check: Check): Check =>
  (value) =>
    value == null || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const shaped =
  (shape: Record<string, Check>): Check =>
  (value) =>
    Object.entries(shape).every(([key, check]) => check(Object(value)[key]));

const isStoredState: Check = (value) => {
  const flag = oneOf(true, false);
  const turn = shaped({
    ...{ id, sessionId: id, promptKey: maybe(id), isAllowed: flag, awaitsPreflight: flag },
    status: oneOf("pending", ...DISPOSITIONS),
    judgments: listOf(shaped({ callId: id, isRunning: flag })),
    weakest: oneOf(...JUDGMENT_OUTCOMES),
  });
  const announcements = maybe(listOf(shaped({ callId: id, turnId: id })));
  return shaped({ turn: (each) => each === null || turn(each), allowedSession: maybe(id), announcements })(
    value,
  );
};

const isStoredEvent: Check = (value) => {
  const judgment = { sessionId: id, newTurnId: id, callId: id };
  const shapes: Record<TurnEvent["type"], Record<string, Check>> = {
    prompt: { sessionId: id, newTurnId: id, promptKey: id },
    "preflight-finished": {
      turnId: id,
      outcome: oneOf("pending", "direct_continue", "degraded_continue", "stopped"),
    },
    "judgment-announced": judgment,
    "judgment-started": judgment,
    "judgment-finished": { turnId: id, callId: id, outcome: oneOf(...JUDGMENT_OUTCOMES) },
    "person-allowed": { sessionId: id },
    "judge-seen": { trouble: maybe(id) },
    "run-ended": { willContinue: oneOf(true, false) },
    ...{
      "change-wanted": {},
      "call-held": {},
      "subagent-held": {},
      "model-called": {},
      "session-changed": {},
    },
  };
  const { type } = Object(value) as TurnEvent;
  return Object.hasOwn(shapes, type) && shaped(shapes[type])(value);
};

const schemaOf = <T>(check: Check) => ({
  safeParse: (value: unknown) => ({ success: check(value), data: value as T }),
});

/** A gate's latest 1,000 events, append-only, with its state as their fold. Throws if `saved` is not such a history. */
export function openHistory(saved?: unknown): History<GateState, GateEvent, GateEffect> {
  return defineHistory<GateState, GateEvent, GateEffect>({
    name: "gate-history",
    version: 1,
    initial: { turn: null, allowedSession: null },
    transition,
    event: schemaOf(isStoredEvent),
    redact(event) {
      if (isAboutWork(event)) return undefined;
      const { details: _details, ...stored } = event;
      return stored;
    },
    limit: { entries: 1000, state: schemaOf(isStoredState) },
  }).open(saved);
}
