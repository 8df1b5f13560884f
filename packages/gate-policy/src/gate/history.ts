import { defineHistory, type HistoryDefinition } from "@evenhand/ledger";
import * as z from "zod/mini";
import { DISPOSITIONS } from "../model/words.ts";
import {
  type GateEffect,
  type GateEvent,
  type GateState,
  INITIAL_GATE_STATE,
  JUDGMENT_OUTCOMES,
  PREFLIGHT_OUTCOMES,
} from "./state.ts";
import { transition } from "./transition.ts";

// Hosts and providers shape their ids as they like. A prompt is in an event only as the digest in `promptKey`.
const id = z.string();
const flag = z.optional(z.boolean());

const StoredEvent: z.ZodMiniType<GateEvent> = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("prompt"),
    sessionId: id,
    newTurnId: id,
    promptKey: id,
    isDeferred: flag,
    inherits: z.optional(z.enum(["allowance", "refusal"])),
  }),
  z.object({ type: z.literal("change-wanted") }),
  z.object({ type: z.literal("subagent-held"), tool: id }),
  z.object({ type: z.literal("judge-seen"), trouble: z.optional(id) }),
  z.object({ type: z.literal("preflight-finished"), turnId: id, outcome: z.enum(PREFLIGHT_OUTCOMES) }),
  z.object({ type: z.literal("model-called") }),
  z.object({
    type: z.enum(["judgment-announced", "judgment-started"]),
    sessionId: id,
    newTurnId: id,
    callId: id,
  }),
  z.object({
    type: z.literal("judgment-finished"),
    turnId: id,
    callId: id,
    outcome: z.enum(JUDGMENT_OUTCOMES),
    saysToGoOn: flag,
    isUnread: flag,
  }),
  z.object({ type: z.literal("person-allowed"), sessionId: id }),
  z.object({ type: z.literal("run-ended"), willContinue: z.boolean() }),
  z.object({ type: z.literal("session-changed") }),
]);

const StoredState: z.ZodMiniType<GateState> = z.object({
  turn: z.nullable(
    z.object({
      id,
      sessionId: id,
      promptKey: z.nullable(id),
      status: z.enum([...DISPOSITIONS, "pending"]),
      isAllowed: z.boolean(),
      awaitsPreflight: z.boolean(),
      judgments: z.array(z.object({ callId: id, isRunning: z.boolean() })),
      weakest: z.enum(JUDGMENT_OUTCOMES),
      isRefused: flag,
      isUnread: flag,
      isDeferred: flag,
      isHoldTold: flag,
    }),
  ),
  allowedSession: z.nullable(id),
  announcements: z.exactOptional(z.array(z.object({ callId: id, turnId: id }))),
  toldTrouble: z.optional(id),
});

/** A gate's latest 1,000 events, append-only, with its state as the fold of them all through `transition`. */
export const gateHistory: HistoryDefinition<GateState, GateEvent, GateEffect> = defineHistory({
  name: "gate-history",
  version: 1,
  initial: INITIAL_GATE_STATE,
  transition,
  event: StoredEvent,
  limit: { entries: 1000, state: StoredState },
});
