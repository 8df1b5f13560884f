import type { Speech } from "../decide/speech.ts";
import type { SessionState } from "./state.ts";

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
