import { afterFailure, HEALTHY, isPaused } from "@evenhand/jev-client/timing";
import { hasChangedCode, NO_TURN } from "../activity/turn.ts";
import type { Advice } from "../advice/advice.ts";
import { type Assessment, assess, type Skip } from "../advice/assess.ts";
import { subjectsOf } from "../advice/consult.ts";
import { type Decision, decide, silence } from "../advice/decide.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import { isMandatory, unionOfGrounds } from "../model/ground.ts";
import type { PromptContext } from "../model/prompt-context.ts";
import type { Reason } from "../model/reasons.ts";
import type { Reading } from "../reading/reading.ts";
import type { EventOf, Ticket } from "./events.ts";
import { acceptedOffer, isOfUse, isWelcome, makeOffer, onAnswer } from "./offers.ts";
import { count, recordMessage } from "./records.ts";
import { oweReview } from "./review.ts";
import { onVerdict } from "./signals.ts";
import {
  andThen,
  INITIAL_STATE,
  type Link,
  type Moment,
  type RouterState,
  type Step,
  step,
  withTask,
} from "./state.ts";

/** The event for a prompt. `given` is what the host knows of it, and the state knows the rest. */
export function messageEvent(
  { task, facts, turn }: RouterState,
  prompt: string,
  given: PromptContext,
  host: HostProfile,
  at: number,
): EventOf<"message"> {
  // In plan mode the first message is the task, and the rest are about its plan.
  const isPlanOpen = given.isPlanOpen || (given.isPlanMode && task.isPlanning);
  const situation = { ...given, isPlanOpen, isFirst: task.id === 0, afterChange: hasChangedCode(facts) };
  return {
    type: "message",
    assessment: assess(prompt, situation, host),
    startedAt: at,
    at,
    joinsTurn: turn === "running",
  };
}

const actionOf = ({ route }: Advice): "effort" | "review" => (route === "effort" ? "effort" : "review");

/** Why the conversation holds back something that the router would say. A person's own request is never muted. */
function whyHeldBack(state: RouterState, advice: Advice): Reason | null {
  const { route, effect } = advice;
  if (effect === "advice")
    return route !== "opus" && (state.isWithoutSubagents || state.muted.includes(route)) ? "muted" : null;
  if (!isWelcome(state, actionOf(advice))) return "muted";
  if (state.task.noticed.includes(route)) return "already-said";
  return route === "effort" && !isOfUse(state, "effort") ? "effort-already-high" : null;
}

/** Every notice about a prompt is an offer. */
function voice(state: RouterState, { speech }: Decision, moment: Moment): Step {
  if (!speech || whyHeldBack(state, speech)) return step(state);
  const topic = actionOf(speech);
  if (speech.effect === "notice")
    return makeOffer(state, { topic, actions: [topic], cause: "prompt" }, speech, moment);
  const openAdvice = { id: state.total.messages, route: speech.route };
  return step(withTask(state, { openAdvice }), { type: "say", speech });
}

/** Records a message once all is known of it. What the rules settled was voiced when it came. */
function conclude(
  previous: RouterState,
  ticket: Ticket,
  result: Reading | Skip,
  moment: Moment,
  passedAt: number,
  isLate = false,
): Step {
  const { assessment } = ticket;
  const proposed = decide(assessment, result, moment.host);
  const { speech } = proposed;
  const isDropped = isLate && !assessment.skip && (speech || result === "no-reader");
  const heldBack = isDropped ? "late" : speech && whyHeldBack(previous, speech);
  const decision = heldBack ? silence(proposed, heldBack) : proposed;
  const recorded = recordMessage({ ...previous, pending: null }, decision, ticket, passedAt);
  const voiced = assessment.skip ? recorded : andThen(recorded, (next) => voice(next, decision, moment));
  return andThen(voiced, (next) => {
    const noticed =
      decision.speech?.effect === "notice"
        ? [...next.task.noticed, decision.speech.route]
        : next.task.noticed;
    return onVerdict(withTask(next, { noticed }), decision, assessment.message.pasted, isLate, moment);
  });
}

/** Records a message whose reading will now come too late, if at all. */
export function giveUpReading(state: RouterState, moment: Moment): Step {
  const { pending } = state;
  return pending ? conclude(state, pending, "no-reader", moment, pending.startedAt, true) : step(state);
}

/** What a message of the person's changes before it is routed. */
function takeUp(previous: RouterState, { message, ruling, situation }: Assessment): RouterState {
  const { task: last } = previous;
  const task =
    message.kind === "task"
      ? { ...INITIAL_STATE.task, id: last.id + 1, before: { ...last, before: undefined } }
      : last;
  const state = {
    ...previous,
    offer: null,
    ...(ruling.subagents && { isWithoutSubagents: ruling.subagents === "refused" }),
    task: {
      ...task,
      grounds: unionOfGrounds(task.grounds, ruling.grounds),
      isPlanning: situation.isPlanMode === true,
    },
  };
  // Opus owes itself no review that the person did not ask for.
  const owed = ruling.grounds.filter((ground) =>
    situation.profile === "OPUS_LED" ? ground === "asked" : isMandatory(ground),
  );
  return oweReview(state, owed);
}

function ticketFor(
  { epoch, total }: RouterState,
  { assessment, startedAt }: Pick<Ticket, "assessment" | "startedAt">,
): Ticket {
  return { epoch, id: total.messages, assessment, startedAt };
}

function onPersonsMessage(previous: RouterState, event: EventOf<"message">, moment: Moment): Step {
  const { assessment, joinsTurn } = event;
  const begun = joinsTurn ? {} : ({ turn: "starting", facts: NO_TURN, hasNews: false } as const);
  const arrived = { ...count(previous, { messages: 1 }), ...begun, queued: [], isAskingAuto: false };
  const offer = acceptedOffer(arrived, assessment.message.accepts);
  if (offer) {
    const decision = silence(decide(assessment, "follow-up", moment.host), "follow-up");
    return andThen(recordMessage(arrived, decision, ticketFor(arrived, event), moment.at), (next) =>
      onAnswer({ ...next, offer }, offer.actions[0] ?? "dismiss", moment),
    );
  }
  const state = takeUp(arrived, assessment);
  const ticket = ticketFor(state, event);
  const { skip } = assessment;
  // The rules' own word does not wait for a reader that is asked only about a complaint.
  const settled = skip ? voice(state, decide(assessment, skip, moment.host), moment) : step(state);
  const unread =
    subjectsOf(assessment).length === 0 ? skip : isPaused(state.link.health, moment.at) && "paused";
  return andThen(settled, (next) =>
    unread
      ? conclude(next, ticket, unread, moment, moment.at)
      : step({ ...next, pending: ticket }, { type: "consult", ticket }),
  );
}

export function onMessage(state: RouterState, event: EventOf<"message">, moment: Moment): Step {
  const { kind } = event.assessment.message;
  if (kind !== "machine" && kind !== "command")
    return andThen(giveUpReading(state, moment), (next) => onPersonsMessage(next, event, moment));
  const counted = count(state, { messages: 1 });
  return recordMessage(
    counted,
    decide(event.assessment, kind, moment.host),
    ticketFor(counted, event),
    moment.at,
  );
}

/** A reading that fails the floor or the cap still shows that the reader is up. */
function linkAfter(link: Link, { result, at }: EventOf<"consulted">): Link {
  if (typeof result === "string" || result.failure === "content_refused") return link;
  const { provider, failure } = result;
  if (!failure) return { status: "connected", provider, failure, health: HEALTHY };
  const health = afterFailure(link.health, at);
  return {
    ...link,
    failure,
    health,
    status: isPaused(health, at) || link.status === "unavailable" ? "unavailable" : "failing",
  };
}

export function onConsulted(previous: RouterState, event: EventOf<"consulted">, moment: Moment): Step {
  const { ticket, result, passedAt } = event;
  if (ticket.epoch !== previous.epoch) return step(previous);
  const state = { ...previous, link: linkAfter(previous.link, event) };
  const { pending } = state;
  if (!pending || pending.id !== (ticket.id ?? pending.id)) return step(state);
  if (passedAt === undefined) return conclude(state, pending, result, moment, moment.at);

  const { state: next, effects } = conclude(state, pending, result, moment, passedAt, state.turn === "idle");
  const queued = effects.flatMap((effect) =>
    effect.type === "say" && effect.speech.effect === "advice" ? effect.speech : [],
  );
  return step(
    { ...next, queued },
    ...effects.filter((effect) => effect.type !== "say" || !queued.includes(effect.speech)),
  );
}

export function onRoutingFailed(previous: RouterState, moment: Moment): Step {
  const assessment = assess("");
  const decision = silence({ ...decide(assessment, "empty", moment.host), kind: "task" }, "internal-error");
  const link = { ...previous.link, status: "failing", failure: "internal_error" } as const;
  const state = count({ ...previous, link, pending: null }, { messages: 1 });
  return recordMessage(state, decision, ticketFor(state, { assessment, startedAt: moment.at }), moment.at);
}
