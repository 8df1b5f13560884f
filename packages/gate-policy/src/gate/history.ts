// What a gate saves, and the check of a history that it is given. The check uses no zod, which a host would have to
// scan at every start.
import { defineHistory, type History } from "@evenhand/ledger";
import { DISPOSITIONS } from "../model/words.ts";
import {
  type GateEffect,
  type GateEvent,
  type GateState,
  isAboutWork,
  JUDGMENT_OUTCOMES,
  PREFLIGHT_OUTCOMES,
  type TurnEvent,
} from "./events.ts";
import { transition } from "./transition.ts";

const OF_JUDGMENT = { ids: ["sessionId", "newTurnId", "callId"] };

/** The ids that each event must have, and the outcomes that it may have. */
const EVENTS: Record<TurnEvent["type"], { ids?: string[]; outcomes?: readonly string[] }> = {
  prompt: { ids: ["sessionId", "newTurnId", "promptKey"] },
  "change-wanted": {},
  "preflight-finished": { ids: ["turnId"], outcomes: PREFLIGHT_OUTCOMES },
  "model-called": {},
  "judgment-announced": OF_JUDGMENT,
  "judgment-started": OF_JUDGMENT,
  "judgment-finished": { ids: ["turnId", "callId"], outcomes: JUDGMENT_OUTCOMES },
  "call-held": {},
  "subagent-held": {},
  "judge-seen": {},
  "person-allowed": { ids: ["sessionId"] },
  "run-ended": {},
  "session-changed": {},
};

function isStoredEvent(value: unknown): boolean {
  const event = Object(value);
  if (!Object.hasOwn(EVENTS, event.type)) return false;
  const { ids = [], outcomes } = EVENTS[event.type as TurnEvent["type"]];
  return ids.every((key) => typeof event[key] === "string") && (outcomes?.includes(event.outcome) ?? true);
}

/** It checks what could open the gate, or make it throw. */
function isStoredState(value: unknown): boolean {
  const { turn, announcements = [] } = Object(value);
  const { status, isAllowed, judgments } = Object(turn);
  const isTurn =
    ["pending", ...DISPOSITIONS].includes(status) &&
    typeof isAllowed === "boolean" &&
    Array.isArray(judgments);
  return (turn === null || isTurn) && Array.isArray(announcements);
}

const schemaOf = <T>(check: (value: unknown) => boolean) => ({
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
