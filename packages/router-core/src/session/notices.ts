import { EFFORT_NOTICE, type Speech } from "../decide/speech.ts";
import { type EventOf, type SessionState, type Step, step } from "./state.ts";
import { amend, count } from "./tally.ts";

/** Why the session holds back something that the router would say. A person's own request is never muted. */
export function whyHeldBack(state: SessionState, { route, effect }: Speech): "muted" | "already-said" | null {
  if (route === "opus" && effect === "advice") return null;
  if (state.muted.includes(route)) return "muted";
  return effect === "notice" && state.task.noticed.includes(route) ? "already-said" : null;
}

export function markSaid(state: SessionState, speech: Speech | null): SessionState {
  if (speech?.effect !== "notice") return state;
  return { ...state, task: { ...state.task, noticed: [...state.task.noticed, speech.route] } };
}

export function onEffortObserved(previous: SessionState, { isHigh }: EventOf<"effort-observed">): Step {
  const record = previous.task.awaitingEffort;
  if (!record) return step(previous);
  const state = { ...previous, task: { ...previous.task, awaitingEffort: null } };
  if (!isHigh) return step(state, { type: "say", speech: EFFORT_NOTICE });
  return step(
    amend(count(state, { notices: -1 }), record, {
      effect: "silent",
      voiced: null,
      reason: "effort-already-high",
    }),
  );
}
