// What the router notices in the work: a complaint, a failure that keeps coming back, and a sensitive change.
import { pushBounded } from "@evenhand/ledger";
import { isSensitivePath, isWideChange } from "../activity/changed-paths.ts";
import { isStuck, weigh } from "../activity/evidence.ts";
import { withActivity } from "../activity/turn.ts";
import { stuckRowOf } from "../activity/turn-wording.ts";
import { reviewNotice, toAgent } from "../advice/advice.ts";
import type { Decision } from "../advice/decide.ts";
import type { Profile } from "../model/prompt-context.ts";
import type { EventOf } from "./events.ts";
import { isWelcome, makeOffer, say } from "./offers.ts";
import type { ObservationRecord } from "./record-formats.ts";
import { count, recordWork } from "./records.ts";
import { raiseGrounds } from "./review.ts";
import type { Offer, Step } from "./state.ts";

const EDITS_KEPT = 40;
/** Complaints in a row at which a review is offered. */
const COMPLAINTS_FOR_REVIEW = 2;

const REPRODUCE =
  "The person says that the last change is wrong or does not work. Reproduce the problem first, find its cause, and run the changed behaviour before you call it fixed, or say plainly that you could not. Advisory only.";
const STOP_PATCHING =
  "Stop patching: state the most likely cause, test that with the smallest experiment that could refute it, and only then change code. Advisory only.";

/** Whether the signal may be voiced. A muted one is recorded too, so that `why` can tell of it. */
function observe(
  step: Step,
  signal: ObservationRecord["signal"],
  count: number,
  isMuted = false,
  isSubagent = false,
): boolean {
  const record = recordWork<ObservationRecord>(step, { signal, count, isMuted, isSubagent });
  step.effects.push({ type: "observed", record });
  return !isMuted;
}

function adviseAgent(step: Step, subject: string, text: string): void {
  count(step, "advice");
  say(step, toAgent(step.host.router, "effort", text, subject));
}

/** Tells the person what the agent was told, and offers those of the actions that are welcome. */
function offerHelp(step: Step, offer: Offer, text: string): void {
  if (offer.topic === "stuck" && step.state.standing.stuck === "never") return;
  const actions = offer.actions.filter((action) => isWelcome(step.state, action));
  const route = actions[0] === "review" ? "opus" : "effort";
  count(step, "notice");
  makeOffer(step, { ...offer, actions }, { effect: "notice", route, text, suggestion: null });
}

/** Acts on whether the person's message says that the work is wrong. One that `isLate` is counted, and no more. */
export function onVerdict(
  step: Step,
  { kind, complaint, stuck, grounds }: Decision,
  pasted: string,
  isLate: boolean,
): void {
  const { state } = step;
  const { task, mutedHints } = state;
  if (!(complaint ?? stuck)) {
    if (kind === "task" || (complaint === false && !grounds.includes("asked"))) state.complaints = 0;
    return;
  }
  const complaints = ++state.complaints;
  if (pasted) task.pasted = pasted;
  // A complaint is about the work before it, however much it read like a new task. No ground comes back with that work.
  if (kind === "task") {
    task.isSequel = true;
    task.edits = [...(task.before?.edits ?? []), ...task.edits].slice(-EDITS_KEPT);
    // With no level noted, so that a turn which has already begun without it takes it up.
    task.raised ??= task.before?.raised && {};
  }
  const cause = "complaint";
  if (complaint) {
    if (!observe(step, cause, complaints, isLate || mutedHints.complaint)) return;
    const offer: Offer =
      complaints < COMPLAINTS_FOR_REVIEW || mutedHints.stuck
        ? { topic: "effort", actions: ["effort"], cause }
        : { topic: "stuck", actions: ["review", "effort"], cause };
    adviseAgent(step, cause, REPRODUCE);
    offerHelp(step, offer, "The agent is asked to reproduce the problem first, and to run its fix.");
    // Where no change was seen, "still broken" still counts, though it takes two to speak.
  } else if (
    complaints === COMPLAINTS_FOR_REVIEW &&
    observe(step, "stuck-messages", complaints, mutedHints.stuck)
  ) {
    const notice = "It is still broken after two tries, so the agent was told to find the cause first.";
    adviseAgent(step, "stuck", `The person has said twice that it is still broken. ${STOP_PATCHING}`);
    offerHelp(step, { topic: "stuck", actions: ["effort", "review"], cause }, notice);
  }
}

function onFileChanged(step: Step, path: string, profile: Profile): void {
  const { state } = step;
  const { task, owed } = state;
  const earlier = task.changedPaths;
  if (earlier.includes(path)) return;
  task.changedPaths = [...earlier, path];
  if (isWideChange(task.changedPaths)) raiseGrounds(step, ["architecture"]);
  // One review a task: fixing what the architect found must not make the next one owed.
  if (!isSensitivePath(path) || earlier.some(isSensitivePath)) return;

  // With Opus as the main model a review is a fresh pair of eyes: worth an offer, but not owed.
  const isOwed = profile !== "OPUS_LED";
  raiseGrounds(step, ["security"], isOwed ? ["security"] : []);
  if (owed.includes("security") || !observe(step, "sensitive-change", 1, !isWelcome(state, "review"))) return;
  // The offer that came with the prompt is still on show, and only a debt would be news.
  if (!isOwed && state.offer?.topic === "review") return;
  const notice = reviewNotice(
    step.host.router,
    `A security-sensitive file changed${isOwed ? ", so a review is owed" : ""}.`,
  );
  task.noticed = [...task.noticed, "opus"];
  count(step, "notice");
  makeOffer(step, { topic: "review", actions: ["review"], cause: "prompt" }, notice);
}

export function onToolRan(step: Step, { activity, profile, edit }: EventOf<"tool-ran">): void {
  const { state } = step;
  const { task, facts } = state;
  const { evidence, signal } = weigh(task.evidence, activity);
  task.evidence = evidence;
  if (edit) task.edits = pushBounded(task.edits, edit, EDITS_KEPT);
  state.facts = withActivity(facts, activity);
  state.hasNews ||= state.facts !== facts;
  if (state.offer?.cause === "check" && !isStuck(evidence)) state.offer = null;
  for (const path of activity.changed) onFileChanged(step, path, profile);

  const isSubagent = activity.agent !== null;
  if (!signal || !observe(step, "stuck-check", signal.count, state.mutedHints.stuck, isSubagent)) return;
  adviseAgent(step, "stuck", `The same failure keeps coming back. ${STOP_PATCHING}`);
  // The effort and the architect serve the main agent, which will hear how its subagent fared.
  if (isSubagent) return;
  const notice = `${stuckRowOf(signal)}, so the agent was told to find the cause first.`;
  offerHelp(step, { topic: "stuck", actions: ["effort", "review"], cause: "check" }, notice);
}
