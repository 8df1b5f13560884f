import { toToken } from "@evenhand/ledger";
import { isStuck } from "../activity/evidence.ts";
import { NO_TURN } from "../activity/turn.ts";
import { footnoteOf } from "../activity/turn-wording.ts";
import { effortAdvice } from "../advice/advice.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import type { Mode } from "../model/mode.ts";
import type { EventOf, RouterEffect, RouterEvent } from "./events.ts";
import { giveUpMessage, onConsulted, onMessage, onRoutingFailed } from "./messages.ts";
import { onAnswer, onStand, releaseOffer, say, withdraw } from "./offers.ts";
import { closeMessage, count } from "./records.ts";
import { onArchitectFinished, onArchitectRequested } from "./review.ts";
import { onToolRan } from "./signals.ts";
import { INITIAL_STATE, type RouterState, type Step } from "./state.ts";

/** A new epoch, in which the mode's reader has yet to be heard from. A reading that is under way is dropped. */
function reopen(step: Step): void {
  const { state } = step;
  state.pending = null;
  giveUpMessage(step);
  state.epoch += 1;
  state.link = INITIAL_STATE.link;
}

function onSelect(step: Step, mode: Mode): void {
  const { state } = step;
  if (mode === state.mode) return;
  reopen(step);
  Object.assign(state, { mode, atSwitch: state.total, offer: null, isAskingAuto: false });
  // Nothing is followed in `off`, so what is known of the turn would be stale afterwards.
  if (mode === "off") Object.assign(state, { turn: "idle", facts: NO_TURN });
}

function onRequest(step: Step, { isHigh, level, canStop }: EventOf<"effort-observed">): void {
  const { state } = step;
  const isUnderWay = state.turn === "running";
  state.turn = "running";
  state.isEffortHigh = isHigh;
  releaseOffer(step);
  const { task } = state;
  if (!task.raised || level === undefined || task.raised.from === level) return;
  // Another level than before means that they have set one, by a way of which the host tells nothing.
  task.raised = task.raised.from === undefined ? { from: level } : undefined;
  // Between two requests no tool is running, so ending the turn here loses nothing.
  if (task.raised && isUnderWay && canStop && !isHigh && step.host.fixesEffortPerTurn) {
    state.goesOn = "yes";
    step.effects.push({ type: "stop-turn" });
  }
}

/** No request is left for the queued lines to ride. */
function dropQueued(step: Step): void {
  const { state } = step;
  closeMessage(step, "late");
  state.queued = [];
  state.workRecords = state.workRecords.map((record) =>
    "signal" in record && record.signal === "complaint" && record.after === state.total.messages
      ? { ...record, isMuted: true }
      : record,
  );
}

function onTurnEnd(step: Step, { hasAnswered, hasAsked }: EventOf<"turn-ended">): void {
  const { state } = step;
  releaseOffer(step);
  const { task, offer, goesOn } = state;
  const text = hasAnswered && state.hasNews && footnoteOf(state.facts);
  if (text) step.effects.push({ type: "reply", text });
  const isStopped = goesOn === "yes" && !hasAnswered;
  if (isStopped || (hasAnswered && goesOn !== "no" && task.raised && isStuck(task.evidence)))
    say(step, effortAdvice(step.host.router));
  if (state.queued.length > 0) dropQueued(step);
  if (offer && hasAsked) state.offer = { ...offer, isOvertaken: true };
  state.turn = "idle";
  state.hasNews &&= isStopped;
  state.goesOn = "no";
}

function onSubagentStarted(step: Step, { model, isArchitect = false }: EventOf<"subagent-started">): void {
  const { state } = step;
  const { openAdvice } = state.task;
  if (!openAdvice || (openAdvice.route === "opus") !== isArchitect) return;
  const followedOn = toToken(model) ?? "unknown";
  state.log = state.log.map((each) =>
    each.id === openAdvice.id ? { ...each, record: { ...each.record, followedOn } } : each,
  );
  state.task.openAdvice = undefined;
  count(step, "followed");
}

/** The events that count only while the router is on: in `off` nothing is tracked or policed. */
function follow(step: Step, event: RouterEvent): unknown {
  const { state } = step;
  switch (event.type) {
    case "message":
      return onMessage(step, event);
    case "consulted":
      return onConsulted(step, event);
    case "routing-failed":
      return onRoutingFailed(step);
    case "effort-observed":
      return onRequest(step, event);
    case "tool-ran":
      releaseOffer(step);
      if (event.activity.agent === null && state.queued.length > 0) {
        for (const line of state.queued) say(step, line);
        state.queued = [];
      }
      return onToolRan(step, event);
    case "turn-ended":
      return onTurnEnd(step, event);
    case "answer":
      return onAnswer(step, state.offer, event.answer, event.isAttended);
    case "subagent-started":
      return onSubagentStarted(step, event);
    case "architect-requested":
      return onArchitectRequested(step, event);
  }
}

function apply(step: Step, event: RouterEvent): void {
  const { state } = step;
  switch (event.type) {
    case "select":
      onSelect(step, event.mode);
      break;
    case "resumed":
      giveUpMessage(step);
      reopen(step);
      Object.assign(state, { turn: "idle", consultation: null });
      break;
    case "carried-over": {
      const { type: _, at: __, ...essentials } = event;
      Object.assign(state, essentials);
      break;
    }
    case "reset":
      Object.assign(state, INITIAL_STATE, { epoch: state.epoch + 1 });
      break;
    case "probed": {
      const { provider, failure } = event.probe;
      const status = failure ? "unavailable" : "connected";
      if (event.epoch === state.epoch) state.link = { ...INITIAL_STATE.link, status, provider, failure };
      break;
    }
    case "waive":
      withdraw(step, "review");
      state.owed = [];
      break;
    case "mute": {
      const { route, isMuted } = event;
      state.muted = state.muted.filter((each) => each !== route).concat(isMuted ? route : []);
      if (isMuted) withdraw(step, route === "opus" ? "review" : route);
      break;
    }
    case "mute-hint": {
      const { hint, isMuted } = event;
      if (state.mutedHints[hint] === isMuted) break;
      state.mutedHints = { ...state.mutedHints, [hint]: isMuted };
      if (isMuted && (state.offer?.topic === hint || state.offer?.cause === hint)) state.offer = null;
      break;
    }
    case "stand":
      onStand(step, event.topic, event.choice);
      break;
    case "effort-set":
      state.task.raised = undefined;
      break;
    case "architect-finished":
      onArchitectFinished(step, event);
      break;
    default:
      if (state.mode !== "off") follow(step, event);
  }
}

/** The conversation's state machine. Pure: it works on a copy, returns what is to be done, and does none of it. */
export function transition(
  previous: RouterState,
  event: RouterEvent,
  host: HostProfile,
): { readonly state: RouterState; readonly effects: readonly RouterEffect[] } {
  const at = event.at ?? (Date.parse(previous.log.at(-1)?.record.at ?? "") || 0);
  const step: Step = { state: { ...previous, task: { ...previous.task } }, effects: [], at, host };
  apply(step, event);
  closeMessage(step);
  return step;
}
