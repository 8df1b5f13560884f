import { toToken } from "@evenhand/ledger";
import { isStuck } from "../activity/evidence.ts";
import { footnoteOf } from "../activity/turn-wording.ts";
import { effortAdvice } from "../advice/advice.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import type { Mode } from "../model/mode.ts";
import type { EventOf, RouterEffect, RouterEvent } from "./events.ts";
import { giveUpReading, onConsulted, onMessage, onRoutingFailed } from "./messages.ts";
import { onAnswer, onStand, releaseOffer, withoutOffer } from "./offers.ts";
import { amend, count, unsay } from "./records.ts";
import { onArchitectFinished, onArchitectRequested } from "./review.ts";
import { onToolRan } from "./signals.ts";
import { andThen, INITIAL_STATE, type Moment, type RouterState, type Step, step, withTask } from "./state.ts";

/** A new epoch, in which the mode's reader has yet to be heard from. */
function reopen(state: RouterState, mode: Mode): RouterState {
  return { ...state, mode, epoch: state.epoch + 1, link: INITIAL_STATE.link, pending: null, queued: [] };
}

function onSelect(state: RouterState, mode: Mode): Step {
  if (mode === state.mode) return step(state);
  // Nothing is followed in `off`, so what is known of the turn would be stale afterwards.
  const { turn, facts, sinceSwitch } =
    mode === "off" ? INITIAL_STATE : { ...state, sinceSwitch: INITIAL_STATE.sinceSwitch };
  return step({ ...reopen(state, mode), turn, facts, sinceSwitch, offer: null, isAskingAuto: false });
}

function onMute(state: RouterState, { route, isMuted }: EventOf<"mute">): Step {
  const others = state.muted.filter((each) => each !== route);
  const topic = route === "opus" ? "review" : route === "effort" ? route : undefined;
  const quiet = isMuted && topic ? withoutOffer(state, topic) : state;
  return step({ ...quiet, muted: isMuted ? [...others, route] : others });
}

function onMuteHint(state: RouterState, { hint, isMuted }: EventOf<"mute-hint">): Step {
  if (state.mutedHints[hint] === isMuted) return step(state);
  const offer =
    isMuted && [state.offer?.topic, state.offer?.cause].some((name) => name === hint) ? null : state.offer;
  return step({ ...state, offer, mutedHints: { ...state.mutedHints, [hint]: isMuted } });
}

function onRequest(
  previous: RouterState,
  { isHigh, level, canStop }: EventOf<"effort-observed">,
  moment: Moment,
): Step {
  const isUnderWay = previous.turn === "running";
  const isKnown = isUnderWay && previous.isEffortHigh === isHigh;
  const running = isKnown ? previous : ({ ...previous, turn: "running", isEffortHigh: isHigh } as const);
  return andThen(releaseOffer(running, moment), (state) => {
    const { raised } = state.task;
    if (!raised || level === undefined || raised.from === level) return step(state);
    // Another level than before means that they have set one, by a way of which the host tells nothing.
    if (raised.from !== undefined) return step(withTask(state, { raised: undefined }));
    const noted = withTask(state, { raised: { from: level } });
    // Between two requests no tool is running, so ending the turn here loses nothing.
    const needsNewTurn = isUnderWay && canStop && !isHigh && !moment.host.canRaiseEffortMidTurn;
    return needsNewTurn ? step({ ...noted, goesOn: "yes" }, { type: "stop-turn" }) : step(noted);
  });
}

/** The lines of a reading that the prompt did not wait for. */
function deliverQueued(state: RouterState): Step {
  const lines = state.queued.map((speech) => ({ type: "say", speech }) as const);
  return lines.length > 0 ? step({ ...state, queued: [] }, ...lines) : step(state);
}

/** No request is left for them to ride. */
function dropQueued(state: RouterState): RouterState {
  if (state.queued.length === 0) return state;
  const workRecords = state.workRecords.map((record) =>
    "signal" in record && record.signal === "complaint" && record.after === state.total.messages
      ? { ...record, isMuted: true }
      : record,
  );
  return { ...unsay(state, "advice", "late"), workRecords, queued: [] };
}

function onTurnEnd(
  state: RouterState,
  { hasAnswered, hasAsked }: EventOf<"turn-ended">,
  { host }: Moment,
): Step {
  const { task, offer, facts, hasNews } = state;
  const footnote = hasAnswered && hasNews && footnoteOf(facts);
  const isStopped = state.goesOn === "yes" && !hasAnswered;
  const goesOn = isStopped || (hasAnswered && state.goesOn !== "no" && task.raised && isStuck(task.evidence));
  const effects: RouterEffect[] = [
    ...(footnote ? [{ type: "footnote", text: footnote } as const] : []),
    ...(goesOn ? [{ type: "say", speech: effortAdvice(host.router) } as const] : []),
  ];
  const ended = { turn: "idle", hasNews: isStopped && hasNews, goesOn: "no" } as const;
  return step(
    { ...dropQueued(state), ...ended, offer: offer && hasAsked ? { ...offer, isOvertaken: true } : offer },
    ...effects,
  );
}

function onSubagentStarted(
  state: RouterState,
  { model, isArchitect = false }: EventOf<"subagent-started">,
): Step {
  const { openAdvice } = state.task;
  if (!openAdvice || (openAdvice.route === "opus") !== isArchitect) return step(state);
  const followed = amend(count(state, { followed: 1 }), openAdvice.id, {
    followedOn: toToken(model) ?? "unknown",
  });
  return step(withTask(followed, { openAdvice: undefined }));
}

/** The events that count only while the router is on. */
function follow(state: RouterState, event: RouterEvent, moment: Moment): Step {
  switch (event.type) {
    case "message":
      return onMessage(state, event, moment);
    case "consulted":
      return onConsulted(state, event, moment);
    case "routing-failed":
      return onRoutingFailed(state, moment);
    case "effort-observed":
      return onRequest(state, event, moment);
    case "tool-ran": {
      const released = releaseOffer(state, moment);
      const delivered = event.activity.agent === null ? andThen(released, deliverQueued) : released;
      return andThen(delivered, (next) => onToolRan(next, event, moment));
    }
    case "turn-ended":
      return andThen(releaseOffer(state, moment), (next) => onTurnEnd(next, event, moment));
    case "answer":
      return onAnswer(state, event.answer, moment);
    case "auto-asked":
      return step({ ...state, isAskingAuto: true, standing: { ...state.standing, effort: "ask" } });
    case "subagent-started":
      return onSubagentStarted(state, event);
    case "architect-requested":
      return onArchitectRequested(state, event);
    default:
      return step(state);
  }
}

/** The conversation's state machine. Pure: it returns what is to be done and does none of it. */
export function transition(state: RouterState, event: RouterEvent, host: HostProfile): Step {
  if ("isByPerson" in event && !event.isByPerson)
    return step(state, { type: "refuse", reason: "not-a-person" });
  // An event that carries no time is dated by the message before it.
  const at =
    "at" in event && event.at !== undefined ? event.at : Date.parse(state.log.at(-1)?.record.at ?? "") || 0;
  switch (event.type) {
    case "select":
      return onSelect(state, event.mode);
    case "resumed":
      return andThen(giveUpReading(state, { at, host }), (next) =>
        step({ ...reopen(next, next.mode), turn: "idle", consultation: null }),
      );
    case "carried-over": {
      const { type: _, ...essentials } = event;
      return step({ ...state, ...essentials });
    }
    case "probed": {
      const { provider, failure } = event.probe;
      const link = {
        ...INITIAL_STATE.link,
        status: failure ? "unavailable" : "connected",
        provider,
        failure,
      } as const;
      return step(event.epoch === state.epoch ? { ...state, link } : state);
    }
    case "reset":
      return step({ ...INITIAL_STATE, epoch: state.epoch + 1 });
    case "waive":
      return step({ ...withoutOffer(state, "review"), owed: [] });
    case "mute":
      return onMute(state, event);
    case "mute-hint":
      return onMuteHint(state, event);
    case "stand":
      return onStand(state, event.topic, event.choice);
    case "effort-set":
      return step(state.task.raised ? withTask(state, { raised: undefined }) : state);
    case "architect-finished":
      return onArchitectFinished(state, event);
    default:
      // In `off` nothing is tracked or policed.
      return state.mode === "off" ? step(state) : follow(state, event, { at, host });
  }
}
