// What the router notices in the work: a complaint, a failure that keeps coming back, and a sensitive change.
import { pushBounded } from "@evenhand/ledger";
import { groundsOfChanges, isSensitivePath } from "../activity/changed-paths.ts";
import { isStuck, weigh } from "../activity/evidence.ts";
import { withActivity } from "../activity/turn.ts";
import { stuckRowOf } from "../activity/turn-wording.ts";
import { reviewNotice, toAgent } from "../advice/advice.ts";
import type { Decision } from "../advice/decide.ts";
import { unionOfGrounds } from "../model/ground.ts";
import type { Profile } from "../model/prompt-context.ts";
import type { EventOf } from "./events.ts";
import { isWelcome, makeOffer, offerHelp } from "./offers.ts";
import { count, type Finding, observe } from "./records.ts";
import { oweReview } from "./review.ts";
import {
  andThen,
  type Moment,
  type Offer,
  type RouterState,
  type Step,
  step,
  type Task,
  withTask,
} from "./state.ts";

const EDITS_KEPT = 40;
/** Complaints in a row at which a review is offered. */
const COMPLAINTS_FOR_REVIEW = 2;

const STOP_PATCHING =
  "Stop patching: state the most likely cause, test that with the smallest experiment that could refute it, and only then change code. Advisory only.";

/** The subject and the text of each line to the agent. */
const LINES = {
  complaint: [
    "complaint",
    "The person says that the last change is wrong or does not work. Reproduce the problem first, find its cause, and run the changed behaviour before you call it fixed, or say plainly that you could not. Advisory only.",
  ],
  "stuck-check": ["stuck", `The same failure keeps coming back. ${STOP_PATCHING}`],
  "stuck-messages": ["stuck", `The person has said twice that it is still broken. ${STOP_PATCHING}`],
} as const;

/** Gives the agent a signal's line, and the person its notice and offer. */
function sound(
  state: RouterState,
  finding: Finding & { signal: keyof typeof LINES },
  offer: Offer,
  notice: string,
  moment: Moment,
): Step {
  const observed = observe(state, finding, moment);
  if (finding.isMuted) return observed;
  const [subject, text] = LINES[finding.signal];
  const speech = toAgent(moment.host.router, "effort", text, subject);
  const said = andThen(observed, (next) => step(count(next, { advice: 1 }), { type: "say", speech }));
  // The effort and the architect serve the main agent, which will hear how its subagent fared.
  return finding.isSubagent ? said : andThen(said, (next) => offerHelp(next, offer, notice, moment));
}

/** A complaint is about the work before it, however much it read like a new task. No ground comes back with that work. */
function rejoin(task: Task): Task {
  const { before, edits, raised } = task;
  return {
    ...task,
    isSequel: true,
    edits: [...(before?.edits ?? []), ...edits].slice(-EDITS_KEPT),
    // With no level noted, so that a turn which has already begun without it takes it up.
    raised: raised ?? (before?.raised && {}),
  };
}

/** Acts on whether the person's message says that the work is wrong. One that `isLate` is counted, and no more. */
export function onVerdict(
  previous: RouterState,
  { kind, complaint, stuck, grounds }: Decision,
  pasted: string,
  isLate: boolean,
  moment: Moment,
): Step {
  // Where no change was seen, "still broken" still counts, though it takes two to speak.
  if (!(complaint ?? stuck)) {
    const endsRun = kind === "task" || (complaint === false && !grounds.includes("asked"));
    return step(endsRun ? { ...previous, complaints: 0 } : previous);
  }
  const complaints = previous.complaints + 1;
  const task = kind === "task" ? rejoin(previous.task) : previous.task;
  const state = { ...previous, complaints, task: pasted ? { ...task, pasted } : task };
  if (!complaint) {
    if (complaints !== COMPLAINTS_FOR_REVIEW) return step(state);
    const finding = {
      signal: "stuck-messages",
      count: complaints,
      isMuted: state.mutedHints.stuck === true,
    } as const;
    const notice = "It is still broken after two tries, so the agent was told to find the cause first.";
    return sound(
      state,
      finding,
      { topic: "stuck", actions: ["effort", "review"], cause: "complaint" },
      notice,
      moment,
    );
  }
  const finding = {
    signal: "complaint",
    count: complaints,
    isMuted: isLate || state.mutedHints.complaint === true,
  } as const;
  const offer: Offer =
    complaints < COMPLAINTS_FOR_REVIEW || state.mutedHints.stuck
      ? { topic: "effort", actions: ["effort"], cause: "complaint" }
      : { topic: "stuck", actions: ["review", "effort"], cause: "complaint" };
  return sound(
    state,
    finding,
    offer,
    "The agent is asked to reproduce the problem first, and to run its fix.",
    moment,
  );
}

function onFileChanged(previous: RouterState, path: string, profile: Profile, moment: Moment): Step {
  const { task } = previous;
  if (task.changedPaths.includes(path)) return step(previous);
  const changedPaths = [...task.changedPaths, path];
  const changed = withTask(previous, {
    changedPaths,
    grounds: unionOfGrounds(task.grounds, groundsOfChanges(changedPaths)),
  });
  // One review a task: fixing what the architect found must not make the next one owed.
  if (!isSensitivePath(path) || task.changedPaths.some(isSensitivePath)) return step(changed);

  // With Opus as the main model a review is a fresh pair of eyes: worth an offer, but not owed.
  const isOwed = profile !== "OPUS_LED";
  const state = isOwed ? oweReview(changed, ["security"]) : changed;
  if (previous.owed.includes("security")) return step(state);
  const isMuted = !isWelcome(state, "review");
  const observed = observe(state, { signal: "sensitive-change", count: 1, isMuted }, moment);
  // The offer that came with the prompt is still on show, and only a debt would be news.
  if (isMuted || (!isOwed && state.offer?.topic === "review")) return observed;
  const notice = reviewNotice(
    moment.host.router,
    `A security-sensitive file changed${isOwed ? ", so a review is owed" : ""}.`,
  );
  return andThen(observed, (next) => {
    const said = withTask(count(next, { notices: 1 }), { noticed: [...next.task.noticed, "opus"] });
    return makeOffer(said, { topic: "review", actions: ["review"], cause: "prompt" }, notice, moment);
  });
}

export function onToolRan(
  previous: RouterState,
  { activity, profile, edit }: EventOf<"tool-ran">,
  moment: Moment,
): Step {
  const { task, offer } = previous;
  const { evidence, signal } = weigh(task.evidence, activity);
  const facts = withActivity(previous.facts, activity);
  const edits = edit ? pushBounded(task.edits, edit, EDITS_KEPT) : task.edits;
  const state =
    evidence === task.evidence && facts === previous.facts && !edit
      ? previous
      : {
          ...withTask(previous, { evidence, edits }),
          facts,
          hasNews: previous.hasNews || facts !== previous.facts,
          offer: offer?.cause === "check" && !isStuck(evidence) ? null : offer,
        };
  const changed = activity.changed.reduce(
    (last, path) => andThen(last, (next) => onFileChanged(next, path, profile, moment)),
    step(state),
  );
  if (!signal) return changed;
  const isMuted = state.mutedHints.stuck === true;
  const finding = {
    signal: "stuck-check",
    count: signal.count,
    isSubagent: activity.agent !== null,
    isMuted,
  } as const;
  const notice = `${stuckRowOf(signal)}, so the agent was told to find the cause first.`;
  return andThen(changed, (next) =>
    sound(next, finding, { topic: "stuck", actions: ["effort", "review"], cause: "check" }, notice, moment),
  );
}
