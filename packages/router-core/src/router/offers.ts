import { type Advice, architectAdvice, effortAdvice } from "../advice/advice.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import { unionOfGrounds } from "../model/ground.ts";
import type { Action, OfferAnswer, StandingChoice, Topic } from "./choices.ts";
import { count, placeIn, unsay, withWorkRecord } from "./records.ts";
import { oweReview } from "./review.ts";
import { andThen, type Moment, type Offer, type RouterState, type Step, step, withTask } from "./state.ts";

export const standingChoice = (state: RouterState, topic: Topic): StandingChoice =>
  state.standing[topic] ?? "ask";

export const withoutOffer = (state: RouterState, topic: Topic): RouterState =>
  state.offer?.topic === topic ? { ...state, offer: null } : state;

/** Whether the person has not ruled an action out. */
export function isWelcome(state: RouterState, action: Action): boolean {
  return (
    standingChoice(state, action) !== "never" && !state.muted.includes(action === "review" ? "opus" : action)
  );
}

/** Whether an action could change anything. Before a turn's first request, its effort is not known yet. */
export function isOfUse({ consultation, task, turn, isEffortHigh }: RouterState, action: Action): boolean {
  return action === "review" ? !consultation : !task.raised && (turn === "starting" || !isEffortHigh);
}

/** Consent to one action never stands for the other. */
export function hasConsent(state: RouterState, topic: Topic, action: Action): boolean {
  const choice = standingChoice(state, topic);
  if (action === "review") return choice === (topic === "review" ? "always" : "review");
  return choice === "always" || standingChoice(state, "effort") === "always";
}

function take(state: RouterState, action: Action, host: HostProfile): Step {
  if (action === "effort") return step(withTask(state, { raised: {} }));
  const asked = withTask(state, { grounds: unionOfGrounds(state.task.grounds, ["asked"]) });
  return step(oweReview(asked, ["asked"]), { type: "say", speech: architectAdvice(host.router) });
}

function settle(
  state: RouterState,
  { topic, actions }: Offer,
  answer: OfferAnswer,
  isStanding: boolean,
  moment: Moment,
): Step {
  const record = { ...placeIn(state, moment.at), topic, answer, isStanding };
  const action = (answer === "always" ? actions[0] : actions.find((each) => each === answer)) ?? null;
  const answered = step(withWorkRecord({ ...state, offer: null }, record), {
    type: "answered",
    record,
    action,
  });
  return action ? andThen(answered, (next) => take(next, action, moment.host)) : answered;
}

/** Takes what a standing choice has already accepted, and shows the notice with what is left to offer. */
function present(state: RouterState, offer: Offer, notice: Advice, moment: Moment): Step {
  const actions = offer.actions.filter((action) => isOfUse(state, action));
  const consented = actions.filter((action) => hasConsent(state, offer.topic, action));
  const accepted = consented.find((action) => action === "effort") ?? consented[0];
  if (!accepted) {
    const shown = actions.length > 0 ? { ...offer, actions, held: undefined } : null;
    return step({ ...state, offer: shown }, { type: "say", speech: notice });
  }
  // A review is worth offering beside more effort, and not the other way round.
  const left = actions.filter((action) => action === "review" && accepted === "effort");
  return andThen(settle(state, offer, accepted, true, moment), (next) =>
    left.length > 0 ? present(next, { ...offer, actions: left }, notice, moment) : step(next),
  );
}

export function makeOffer(state: RouterState, offer: Offer, notice: Advice, moment: Moment): Step {
  // A host that has run a turn and told of no request will not tell of this one's.
  const isEffortDue =
    state.turn === "starting" && (state.isEffortHigh !== null || state.total.messages === 1);
  const isReviewTaken = offer.actions.includes("review") && hasConsent(state, offer.topic, "review");
  return isEffortDue && offer.actions.includes("effort") && !isReviewTaken
    ? step({ ...state, offer: { ...offer, held: notice } })
    : present(state, offer, notice, moment);
}

/** Once the effort is known: shows the offer that waited for it, and withdraws effort that is already high. */
export function releaseOffer(state: RouterState, moment: Moment): Step {
  const { offer, isEffortHigh } = state;
  if (offer?.held) {
    if (!isEffortHigh || offer.cause !== "prompt") return present(state, offer, offer.held, moment);
    return step(unsay({ ...state, offer: null }, "notice", "effort-already-high"));
  }
  if (!isEffortHigh || !offer?.actions.includes("effort")) return step(state);
  const actions = offer.actions.filter((action) => action !== "effort");
  return step({ ...state, offer: actions.length > 0 ? { ...offer, actions } : null });
}

/** Tells the person what the agent was told, and offers those of the actions that are welcome. */
export function offerHelp(state: RouterState, offer: Offer, text: string, moment: Moment): Step {
  if (offer.topic === "stuck" && standingChoice(state, "stuck") === "never") return step(state);
  const actions = offer.actions.filter((action) => isWelcome(state, action));
  const notice = {
    effect: "notice",
    route: actions[0] === "review" ? "opus" : "effort",
    text,
    suggestion: null,
  } as const;
  return makeOffer(count(state, { notices: 1 }), { ...offer, actions }, notice, moment);
}

export function onStand(state: RouterState, topic: Topic, choice: StandingChoice): Step {
  const isAskingAuto = state.isAskingAuto && topic !== "effort";
  if (state.standing[topic] === choice && isAskingAuto === state.isAskingAuto) return step(state);
  const standing = { ...state.standing, [topic]: choice };
  return step({ ...(choice === "never" ? withoutOffer(state, topic) : state), standing, isAskingAuto });
}

/** The agent never saw the offer, so it is told of more effort, unless its running turn simply takes it. */
function putEffortToUse(state: RouterState, host: HostProfile): Step {
  if (state.turn !== "running") return step(state, { type: "say", speech: effortAdvice(host.router) });
  if (host.canRaiseEffortMidTurn) return step(state);
  const text = "This turn keeps its effort, and the next has more.";
  return step({ ...state, goesOn: "if-stuck" }, { type: "tell", text });
}

/** The person's answer, by a key or in words. */
export function onAnswer(state: RouterState, answer: OfferAnswer, moment: Moment): Step {
  const { offer } = state;
  if (!offer || ((answer === "effort" || answer === "review") && !offer.actions.includes(answer)))
    return step(state);
  const settled = andThen(settle(state, offer, answer, false, moment), (next) => {
    if (next.task.raised !== state.task.raised) return putEffortToUse(next, moment.host);
    const isDeclined = answer === "never" || answer === "dismiss";
    const text = `The review is still owed, which blocks nothing. ${moment.host.router.command} waive clears it.`;
    return isDeclined && offer.topic === "review" && next.owed.length > 0
      ? step(next, { type: "tell", text })
      : step(next);
  });
  if (answer !== "always" && answer !== "never") return settled;
  const isForReview = answer === "always" && offer.topic === "stuck" && offer.actions[0] === "review";
  return andThen(settled, (next) => onStand(next, offer.topic, isForReview ? "review" : answer));
}

/** The offer that the person's words accept, with the action first. Asking for more effort needs no open offer. */
export function acceptedOffer(state: RouterState, reply: "yes" | "effort" | undefined): Offer | undefined {
  const { offer, isEffortHigh, task } = state;
  if (reply !== "effort") return reply && offer && !offer.isOvertaken ? offer : undefined;
  if (offer?.actions.includes("effort")) return { ...offer, actions: ["effort"] };
  return isEffortHigh || task.raised ? undefined : { topic: "effort", actions: ["effort"], cause: "prompt" };
}
