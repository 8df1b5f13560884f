// An offer, from the moment it is made to the person's answer or their standing choice.
import { type Advice, architectAdvice, effortAdvice } from "../advice/advice.ts";
import type { Action, OfferAnswer, StandingChoice, Topic } from "./choices.ts";
import type { AnswerRecord } from "./record-formats.ts";
import { closeMessage, recordWork } from "./records.ts";
import { raiseGrounds } from "./review.ts";
import type { Offer, RouterState, Step } from "./state.ts";
import { describeAnswer } from "./wording.ts";

export const say = (step: Step, speech: Advice): void => void step.effects.push({ type: "say", speech });

const tell = (step: Step, text: string): void => void step.effects.push({ type: "tell", text });

/** Whether the person has not ruled an action out. */
export const isWelcome = ({ standing, muted }: RouterState, action: Action): boolean =>
  standing[action] !== "never" && !muted.includes(action === "review" ? "opus" : action);

/** Whether an action could change anything. Before a turn's first request, its effort is not known yet. */
export function isOfUse({ consultation, task, turn, isEffortHigh }: RouterState, action: Action): boolean {
  return action === "review" ? !consultation : !task.raised && (turn === "starting" || !isEffortHigh);
}

/** Consent to one action never stands for the other. */
export function hasConsent({ standing }: RouterState, topic: Topic, action: Action): boolean {
  if (action === "review") return standing[topic] === (topic === "review" ? "always" : "review");
  return standing[topic] === "always" || standing.effort === "always";
}

export function withdraw({ state }: Step, topic: string): void {
  if (state.offer?.topic === topic) state.offer = null;
}

/** Records the answer, and takes the action that it accepts. */
function settle(
  step: Step,
  { topic, actions }: Offer,
  answer: OfferAnswer,
  isStanding: boolean,
): Action | undefined {
  const { state, host } = step;
  const action = actions.find((each) => answer === "always" || each === answer);
  const text = describeAnswer(
    recordWork<AnswerRecord>(step, { topic, answer, isStanding }),
    action,
    host.router,
  );
  if (text) tell(step, text);
  state.offer = null;
  if (action === "effort") state.task.raised = {};
  if (action === "review") {
    raiseGrounds(step, ["asked"], ["asked"]);
    say(step, architectAdvice(host.router));
  }
  return action;
}

/** Takes what a standing choice has already accepted, and shows the notice with what is left to offer. */
function present(step: Step, offer: Offer, notice: Advice): void {
  const { state } = step;
  const actions = offer.actions.filter((action) => isOfUse(state, action));
  const consented = actions.filter((action) => hasConsent(state, offer.topic, action));
  const accepted = consented.includes("effort") ? "effort" : consented[0];
  if (accepted) {
    settle(step, offer, accepted, true);
    // A review is worth offering beside more effort, and not the other way round.
    if (accepted === "effort" && actions.includes("review"))
      present(step, { ...offer, actions: ["review"] }, notice);
  } else {
    state.offer = actions.length > 0 ? { ...offer, actions, held: undefined } : null;
    say(step, notice);
  }
}

/** An offer of effort is held until the turn's first request shows what the effort is. */
export function makeOffer(step: Step, offer: Offer, notice: Advice): void {
  const { state } = step;
  const { topic, actions } = offer;
  // A host that has run a turn and told of no request will not tell of this one's.
  const isEffortDue =
    state.turn === "starting" && (state.isEffortHigh !== null || state.total.messages === 1);
  const isReviewTaken = actions.includes("review") && hasConsent(state, topic, "review");
  if (isEffortDue && actions.includes("effort") && !isReviewTaken) state.offer = { ...offer, held: notice };
  else present(step, offer, notice);
}

/** Once the effort is known: shows the offer that waited for it, and withdraws effort that is already high. */
export function releaseOffer(step: Step): void {
  const { state } = step;
  const { offer, isEffortHigh } = state;
  if (offer?.held && !(isEffortHigh && offer.cause === "prompt")) present(step, offer, offer.held);
  else if (isEffortHigh && offer?.actions.includes("effort")) {
    if (offer.held) closeMessage(step, "effort-already-high");
    state.offer = offer.actions.includes("review") ? { ...offer, actions: ["review"] } : null;
  }
}

export function onStand(step: Step, topic: Topic, choice: StandingChoice): void {
  const { state } = step;
  if (topic === "effort") state.isAskingAuto = false;
  if (state.standing[topic] === choice) return;
  state.standing = { ...state.standing, [topic]: choice };
  if (choice === "never") withdraw(step, topic);
}

/** The person's answer, by a key or in words. */
export function onAnswer(step: Step, offer: Offer | null, answer: OfferAnswer, isAttended = false): void {
  const { state, host } = step;
  if (!offer || ((answer === "effort" || answer === "review") && !offer.actions.includes(answer))) return;
  const { topic } = offer;
  const action = settle(step, offer, answer, false);
  // The agent never saw the offer, so it is told of more effort, unless its running turn simply takes it.
  if (action === "effort" && state.turn !== "running") say(step, effortAdvice(host.router));
  else if (action === "effort" && host.fixesEffortPerTurn) {
    state.goesOn = "if-stuck";
    tell(step, "This turn keeps its effort, and the next has more.");
  } else if (!action && topic === "review" && state.owed.length > 0)
    tell(step, `The review is still owed, which blocks nothing. ${host.router.command} waive clears it.`);

  if (answer === "always" || answer === "never") {
    const choice = topic === "stuck" && action === "review" ? action : answer;
    onStand(step, topic, choice);
    step.effects.push({ type: "remember", change: { offers: { [topic]: choice } } });
  }
  if (answer === "effort" && isAttended && !state.standing.effort && state.standing.stuck !== "always") {
    // They are asked, once, whether effort is to rise by itself. A stored `ask` marks that the question has been put.
    onStand(step, "effort", "ask");
    state.isAskingAuto = true;
    step.effects.push({ type: "remember", change: { offers: { effort: "ask" } }, yields: true });
  }
}

/** The offer that the person's words accept, with the action first. Asking for more effort needs no open offer. */
export function acceptedOffer(state: RouterState, reply: "yes" | "effort" | undefined): Offer | undefined {
  const { offer, isEffortHigh, task } = state;
  if (reply !== "effort") return reply && offer && !offer.isOvertaken ? offer : undefined;
  if (offer?.actions.includes("effort")) return { ...offer, actions: ["effort"] };
  return isEffortHigh || task.raised ? undefined : { topic: "effort", actions: ["effort"], cause: "prompt" };
}
