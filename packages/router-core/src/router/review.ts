import { isStuck } from "../activity/evidence.ts";
import { type Ground, unionOfGrounds } from "../model/ground.ts";
import type { Profile } from "../model/prompt-context.ts";
import type { EventOf, Refusal } from "./events.ts";
import { type RouterState, type Step, step, withTask } from "./state.ts";

const CONSULTATIONS_PER_TASK = 3;

/** The grounds on which the architect would be admitted now. A complaint is a reading, so it gives none. */
function heldGrounds({ task, owed }: RouterState): Ground[] {
  return unionOfGrounds(task.grounds, owed, isStuck(task.evidence) ? ["repeated-failure"] : []);
}

/** An architect that is already running was admitted before these grounds arose, so it cannot clear them. */
export function oweReview(state: RouterState, grounds: readonly Ground[]): RouterState {
  if (grounds.length === 0) return state;
  const consultation = state.consultation && {
    ...state.consultation,
    covers: state.consultation.covers.filter((ground) => !grounds.includes(ground)),
  };
  return { ...state, owed: unionOfGrounds(state.owed, grounds), consultation };
}

/** Takes nothing from any reading. */
function whyRefused(state: RouterState, profile: Profile): Refusal | null {
  const grounds = heldGrounds(state);
  // Opus gets a second Opus only as a fresh pair of eyes that the person asked for.
  if (profile === "OPUS_LED" && !grounds.includes("asked")) return "opus-is-main";
  if (grounds.length === 0) return "no-ground";
  if (state.consultation) return "one-at-a-time";
  return state.task.consultations >= CONSULTATIONS_PER_TASK ? "task-limit" : null;
}

export function onArchitectRequested(
  state: RouterState,
  { id, profile }: EventOf<"architect-requested">,
): Step {
  const reason = whyRefused(state, profile);
  if (reason) return step(state, { type: "refuse", reason });
  const offer = state.offer?.topic === "review" ? null : state.offer;
  const counted = withTask(state, { consultations: state.task.consultations + 1 });
  return step({ ...counted, offer, consultation: { id, covers: state.owed } });
}

export function onArchitectFinished(
  state: RouterState,
  { id, hasAnswered }: EventOf<"architect-finished">,
): Step {
  if (state.consultation?.id !== id) return step(state);
  const cleared = hasAnswered ? state.consultation.covers : [];
  return step({
    ...state,
    consultation: null,
    owed: state.owed.filter((ground) => !cleared.includes(ground)),
  });
}
