import { pushBounded, toToken } from "@evenhand/ledger";
import {
  REPEATED_FAILURE_EFFORT_NOTICE,
  REPEATED_FAILURE_NOTICE,
  SENSITIVE_CHANGE_NOTICE,
  type Speech,
} from "../decide/speech.ts";

import { groundsOfChanges, isSensitivePath } from "../rules/changed-paths.ts";
import { STREAK_FOR_GROUND, unionOfGrounds } from "../rules/ground.ts";
import { markSaid } from "./notices.ts";
import { oweReview } from "./review.ts";
import { type EventOf, type SessionState, type Step, step } from "./state.ts";
import { amend, count } from "./tally.ts";

const STREAKS_KEPT = 8;

/** Each of these notices reports a new fact once, so only muting holds it back. */
function notify(state: SessionState, speech: Speech): Step {
  if (state.muted.includes(speech.route)) return step(state);
  return step(markSaid(count(state, { notices: 1 }), speech), { type: "say", speech });
}

export function onFileChanged(previous: SessionState, { path, profile }: EventOf<"file-changed">): Step {
  const { task } = previous;
  if (task.changedPaths.includes(path)) return step(previous);
  const changedPaths = [...task.changedPaths, path];
  const grounds = unionOfGrounds(task.grounds, groundsOfChanges(changedPaths));
  const state = { ...previous, task: { ...task, changedPaths, grounds } };
  // One review a task: fixing what the architect found must not make the next one owed.
  const isFirstSensitive = isSensitivePath(path) && !task.changedPaths.some(isSensitivePath);
  if (!isFirstSensitive || profile === "OPUS_LED") return step(state);
  const owing = oweReview(state, ["security"], profile);
  return state.owed.includes("security") ? step(owing) : notify(owing, SENSITIVE_CHANGE_NOTICE);
}

export function onCheckFinished(state: SessionState, event: EventOf<"check-finished">): Step {
  const earlier = state.streaks.find(({ check }) => check === event.check);
  const others = state.streaks.filter((streak) => streak !== earlier);
  // Edits and other commands succeed between two runs of a failing check; only its own success ends the streak.
  if (!event.hasFailed) return step(earlier ? { ...state, streaks: others } : state);

  const failures = (earlier?.count ?? 0) + 1;
  const streak = { check: event.check, count: failures, isVoiced: failures >= STREAK_FOR_GROUND };
  const failing = { ...state, streaks: pushBounded(others, streak, STREAKS_KEPT) };
  if (failures !== STREAK_FOR_GROUND) return step(failing);
  if (event.profile === "SONNET_LED") return notify(failing, REPEATED_FAILURE_NOTICE);
  return event.isEffortHigh ? step(failing) : notify(failing, REPEATED_FAILURE_EFFORT_NOTICE);
}

export function onSubagentStarted(
  state: SessionState,
  { model, isArchitect = false }: EventOf<"subagent-started">,
): Step {
  const advice = state.task.openAdvice;
  if (!advice || (advice.voiced === "opus") !== isArchitect) return step(state);
  const followed = amend(count(state, { followed: 1 }), advice, { followedOn: toToken(model) ?? "unknown" });
  return step({ ...followed, task: { ...state.task, openAdvice: null } });
}
