// When a review is owed, and who is admitted to give it. Nothing here takes anything from a reading.
import { isStuck } from "../activity/evidence.ts";
import type { HostWording } from "../hosts/host-profile.ts";
import { GROUNDS, type Ground } from "../model/ground.ts";
import type { EventOf } from "./events.ts";
import type { Step } from "./state.ts";

const CONSULTATIONS_PER_TASK = 3;

const union = (one: readonly Ground[], other: readonly Ground[]): Ground[] =>
  GROUNDS.filter((ground) => one.includes(ground) || other.includes(ground));

const without = (grounds: readonly Ground[], gone: readonly Ground[]): Ground[] =>
  grounds.filter((ground) => !gone.includes(ground));

/** Gives the task grounds for a review, and makes one owed on some of them. */
export function raiseGrounds(
  { state }: Step,
  grounds: readonly Ground[],
  owed: readonly Ground[] = [],
): void {
  const { task, consultation } = state;
  task.grounds = union(task.grounds, grounds);
  if (owed.length === 0) return;
  state.owed = union(state.owed, owed);
  // An architect that is already running was admitted before these grounds arose, so it cannot clear them.
  if (consultation) state.consultation = { ...consultation, covers: without(consultation.covers, owed) };
}

function whyRefused({ state, effects }: Step, isOpusLed: boolean, host: HostWording): string | undefined {
  const { task, owed, consultation } = state;
  const grounds = union(task.grounds, owed);
  const remedy = `the person can say "ask ${host.adviser}".`;
  // Opus gets a second Opus only as a fresh pair of eyes that the person asked for.
  if (isOpusLed && !grounds.includes("asked"))
    return `${host.strongModel ?? "Opus"} is already the main model. Decide this yourself; ${remedy}`;
  if (grounds.length === 0 && !isStuck(task.evidence))
    return `no ground for a consultation holds. Go on without it; ${remedy}`;
  if (consultation) return "another consultation is still running. Wait for its answer.";
  if (task.consultations < CONSULTATIONS_PER_TASK) return undefined;
  const text = `This task has had its three consultations. Describe a new task, or run ${host.command} waive.`;
  effects.push({ type: "tell", text });
  return "this task has had its three consultations.";
}

export function onArchitectRequested(step: Step, { id, profile }: EventOf<"architect-requested">): void {
  const { state, effects, host } = step;
  const reason = whyRefused(step, profile === "OPUS_LED", host.router);
  if (reason) {
    const { product, refusal = `${product} did not admit the architect` } = host.router;
    effects.push({ type: "reply", text: `${refusal}: ${reason}` });
    return;
  }
  if (state.offer?.topic === "review") state.offer = null;
  state.task.consultations += 1;
  state.consultation = { id, covers: state.owed };
}

export function onArchitectFinished(
  { state }: Step,
  { id, hasAnswered }: EventOf<"architect-finished">,
): void {
  if (state.consultation?.id !== id) return;
  if (hasAnswered) state.owed = without(state.owed, state.consultation.covers);
  state.consultation = null;
}
