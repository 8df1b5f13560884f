// A message, from its arrival to its reading.
import { afterFailure, HEALTHY, isPaused } from "@evenhand/jev-client/timing";
import { hasChangedCode, NO_TURN } from "../activity/turn.ts";
import type { Advice } from "../advice/advice.ts";
import { type Assessment, assess, type Skip } from "../advice/assess.ts";
import { subjectsOf } from "../advice/consult.ts";
import { decide, silence } from "../advice/decide.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import type { PromptContext } from "../model/prompt-context.ts";
import type { Reason } from "../model/reasons.ts";
import type { Reading } from "../reading/reading.ts";
import type { Action } from "./choices.ts";
import type { EventOf, Ticket } from "./events.ts";
import { acceptedOffer, hasConsent, isOfUse, isWelcome, makeOffer, onAnswer, say } from "./offers.ts";
import { closeMessage, count, recordMessage } from "./records.ts";
import { raiseGrounds } from "./review.ts";
import { onVerdict } from "./signals.ts";
import { INITIAL_STATE, type Link, type RouterState, type Step } from "./state.ts";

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

const actionOf = ({ route }: Advice): Action => (route === "effort" ? route : "review");

/** Why the conversation holds back something that the router would say. A person's own request is never muted. */
function whyHeldBack(state: RouterState, advice: Advice): Reason | null {
  const { route, effect } = advice;
  if (effect === "advice")
    return route !== "opus" && (state.isWithoutSubagents || state.muted.includes(route)) ? "muted" : null;
  if (!isWelcome(state, actionOf(advice))) return "muted";
  if (state.task.noticed.includes(route)) return "already-said";
  return route === "effort" && !isOfUse(state, route) ? "effort-already-high" : null;
}

/** Every notice about a prompt is an offer. */
function voice(step: Step, { id }: Ticket, speech: Advice | null): void {
  if (!speech || whyHeldBack(step.state, speech)) return;
  const topic = actionOf(speech);
  if (speech.effect === "notice") makeOffer(step, { topic, actions: [topic], cause: "prompt" }, speech);
  else {
    step.state.task.openAdvice = { id, route: speech.route };
    say(step, speech);
  }
}

/** Decides a message once all is known of it. What the rules settled was voiced when it came. */
function conclude(
  step: Step,
  ticket: Ticket,
  result: Reading | Skip,
  passedAt = step.at,
  isLate = false,
): void {
  const { state } = step;
  const { assessment } = ticket;
  const proposed = decide(assessment, result, step.host);
  const { speech } = proposed;
  const isDropped = isLate && !assessment.skip && (speech || result === "no-reader");
  const heldBack = isDropped ? "late" : speech && whyHeldBack(state, speech);
  const decision = heldBack ? silence(proposed, heldBack) : proposed;
  state.pending = null;
  state.unrecorded = { ticket, decision, passedAt };
  if (!assessment.skip) voice(step, ticket, decision.speech);
  if (decision.speech?.effect === "notice")
    state.task.noticed = [...state.task.noticed, decision.speech.route];
  onVerdict(step, decision, assessment.message.pasted, isLate);
}

/** Records the last message as it stands. Its reading, or its line, will now come too late. */
export function giveUpMessage(step: Step): void {
  const { pending } = step.state;
  if (pending) conclude(step, pending, "no-reader", pending.startedAt, true);
  closeMessage(step, "late");
  step.state.queued = [];
}

function nextTicket(step: Step, assessment: Assessment, startedAt: number): Ticket {
  count(step, "messages");
  return { epoch: step.state.epoch, id: step.state.total.messages, assessment, startedAt };
}

/** What a message of the person's changes before it is routed. */
function takeUp(step: Step, { message, ruling: { grounds, subagents }, situation }: Assessment): void {
  const { state } = step;
  const { task } = state;
  if (message.kind === "task")
    state.task = { ...INITIAL_STATE.task, id: task.id + 1, before: { ...task, before: undefined } };
  state.task.isPlanning = situation.isPlanMode;
  state.offer = null;
  if (subagents) state.isWithoutSubagents = subagents === "refused";
  // Opus owes itself no review that the person did not ask for. `security` is owed only through a changed path.
  const mandatory = situation.profile === "OPUS_LED" ? ["asked"] : ["asked", "release"];
  raiseGrounds(
    step,
    grounds,
    grounds.filter((ground) => mandatory.includes(ground)),
  );
}

/** The host's model reads in the background, unless its answer may set the effort with which the turn starts. */
function waitsForReading(state: RouterState): boolean {
  const mayRaise = hasConsent(state, state.complaints > 0 ? "stuck" : "effort", "effort");
  return state.mode !== "haiku" || (mayRaise && !state.isEffortHigh && !state.task.raised);
}

export function onMessage(
  step: Step,
  { assessment, startedAt, joinsTurn, isAttended }: EventOf<"message">,
): void {
  const { state, host, at } = step;
  const { message, skip } = assessment;
  if (message.kind === "machine" || message.kind === "command") {
    const decision = decide(assessment, message.kind, host);
    recordMessage(step, { ticket: nextTicket(step, assessment, startedAt), decision, passedAt: at });
    return;
  }
  giveUpMessage(step);
  const ticket = nextTicket(step, assessment, startedAt);
  state.isAskingAuto = false;
  if (!joinsTurn) {
    state.turn = "starting";
    state.facts = NO_TURN;
    state.hasNews = false;
  }
  const offer = acceptedOffer(state, message.accepts);
  if (offer) {
    const decision = silence(decide(assessment, "follow-up", host), "follow-up");
    recordMessage(step, { ticket, decision, passedAt: at });
    onAnswer(step, offer, offer.actions[0] ?? "dismiss", isAttended);
    return;
  }
  takeUp(step, assessment);
  // The rules' own word does not wait for a reader that is asked only about a complaint.
  if (skip) voice(step, ticket, decide(assessment, skip, host).speech);
  const unread = subjectsOf(assessment).length === 0 ? skip : isPaused(state.link.health, at) && "paused";
  if (unread) conclude(step, ticket, unread);
  else {
    state.pending = ticket;
    step.effects.push({ type: "consult", ticket, isAwaited: waitsForReading(state) });
  }
}

/** A reading that fails the floor or the cap still shows that the reader is up. */
function linkAfter(link: Link, result: Reading | Skip, at: number): Link {
  if (typeof result === "string" || result.failure === "content_refused") return link;
  const { provider, failure } = result;
  if (!failure) return { status: "connected", provider, failure, health: HEALTHY };
  const health = afterFailure(link.health, at);
  const isDown = isPaused(health, at) || link.status === "unavailable";
  return { ...link, failure, health, status: isDown ? "unavailable" : "failing" };
}

export function onConsulted(step: Step, { ticket, result, passedAt }: EventOf<"consulted">): void {
  const { state } = step;
  const { pending } = state;
  if (ticket.epoch !== state.epoch) return;
  state.link = linkAfter(state.link, result, step.at);
  if (!pending || pending.id !== (ticket.id ?? pending.id)) return;
  const hasPassed = passedAt !== undefined;
  conclude(step, pending, result, passedAt, hasPassed && state.turn === "idle");
  if (!hasPassed) return;
  // The prompt has gone, so the lines wait for a tool result to ride.
  for (const effect of step.effects.splice(0))
    if (effect.type === "say" && effect.speech.effect === "advice")
      state.queued = [...state.queued, effect.speech];
    else step.effects.push(effect);
}

export function onRoutingFailed(step: Step): void {
  const { state, host, at } = step;
  const assessment = assess("");
  const decision = silence({ ...decide(assessment, "empty", host), kind: "task" }, "internal-error");
  state.link = { ...state.link, status: "failing", failure: "internal_error" };
  state.pending = null;
  recordMessage(step, { ticket: nextTicket(step, assessment, at), decision, passedAt: at });
}
