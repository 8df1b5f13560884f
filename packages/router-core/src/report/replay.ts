import { type Activity, activityOf } from "../activity/activity.ts";
import { consult } from "../advice/consult.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import type { TranscriptFormat } from "../hosts/transcripts/entry.ts";
import { TRANSCRIPT_FORMATS } from "../hosts/transcripts/formats.ts";
import { isHighEffort, type Profile, profileOfModel } from "../model/prompt-context.ts";
import type { Message } from "../prompt/take-in.ts";
import type { Classifier } from "../reading/reader.ts";
import type { RouterEffect, RouterEvent } from "../router/events.ts";
import { messageEvent } from "../router/messages.ts";
import { INITIAL_STATE, type RouterState } from "../router/state.ts";
import { transition } from "../router/transition.ts";
import type { Batch, Note, NoteOf } from "./note.ts";

/** A note, and what the router made of it. */
export interface Replayed {
  readonly note: Note;
  readonly effects: readonly RouterEffect[];
  readonly before: RouterState;
  readonly state: RouterState;
  /** For a prompt. */
  readonly message: Message | undefined;
  /** For a tool's result. */
  readonly activity: Activity | undefined;
}

interface Replay {
  push(note: Note): void;
  end(): void;
}

const NO_EFFECTS: readonly RouterEffect[] = [];
const NOTES_HELD = 16;
const BEFORE_A_REQUEST: readonly Note["type"][] = ["prompt", "router-line", "low-effort"];

const showsRaisedEffort = (note: Note): boolean =>
  note.type === "low-effort" || (note.type === "router-line" && note.topic === "effort");

/** Folds one conversation through the live router's `transition`, in `builtin` mode. Each note comes out once, in order. */
function createReplay(
  host: HostProfile,
  reader: Classifier,
  onReplayed: (replayed: Replayed) => void,
): Replay {
  const fresh = transition(INITIAL_STATE, { type: "select", mode: "builtin" }, host).state;
  let state = fresh;
  let profile: Profile = "SONNET_LED";
  let isEffortHigh = false;
  let at = 0;

  function dispatch(event: RouterEvent): readonly RouterEffect[] {
    const step = transition(state, event, host);
    state = step.state;
    return step.effects;
  }

  function onPrompt({
    text,
    isPlanOpen,
    isPlanMode,
  }: NoteOf<"prompt">): Pick<Replayed, "effects" | "message"> {
    // Nobody saw an offer, so a "yes" here answers the agent.
    dispatch({ type: "turn-ended", hasAnswered: false, hasAsked: true });
    const event = messageEvent(state, text, { origin: "person", profile, isPlanOpen, isPlanMode }, host, at);
    const effects = [...dispatch(event)];
    const ticket = effects.find((effect) => effect.type === "consult")?.ticket;
    if (ticket)
      effects.push(
        ...dispatch({ type: "consulted", ticket, result: consult(reader, text, ticket.assessment), at }),
      );
    effects.push(...dispatch({ type: "effort-observed", isHigh: isEffortHigh, at }));
    return { effects, message: event.assessment.message };
  }

  /** A failure's own words would reach the page unmasked, inside a notice. */
  const onTool = (activity: Activity): readonly RouterEffect[] =>
    dispatch({
      type: "tool-ran",
      activity: activity.text ? { ...activity, text: undefined } : activity,
      profile,
      at,
    });

  function follow(note: Note): void {
    const before = state;
    at = note.at ?? at;
    if (note.type === "clear" && !note.agent) state = fresh;
    const prompted = note.type === "prompt" ? onPrompt(note) : undefined;
    const activity =
      note.type === "tool-result" ? activityOf(note, { host, projectRoot: note.projectRoot }) : undefined;
    const effects = prompted?.effects ?? (activity && !activity.isLookUp ? onTool(activity) : NO_EFFECTS);
    onReplayed({ note, effects, before, state, message: prompted?.message, activity });
  }

  // The live router knows the model and the effort when a prompt comes. A transcript tells them at the next request.
  const held: Note[] = [];
  function end(): void {
    for (const note of held.splice(0)) follow(note);
  }

  function push(note: Note): void {
    if (note.type === "request" && !note.agent) {
      profile = profileOfModel(note.model ?? "");
      isEffortHigh = isHighEffort(note.effort) && !held.some(showsRaisedEffort);
    }
    const isHeld = BEFORE_A_REQUEST.includes(note.type);
    if (held.length >= (isHeld ? NOTES_HELD : 1)) end();
    if (isHeld) held.push(note);
    else follow(note);
  }

  return { push, end };
}

/** Replays one conversation after another. `open` is called at the start of each, for what takes its notes. */
export function replayHistory(
  reader: Classifier,
  open: (format: TranscriptFormat) => (replayed: Replayed) => void,
): { push(batch: Batch): void; end(): void } {
  let replay: Replay | undefined;
  function openConversation(host: string): void {
    const format = TRANSCRIPT_FORMATS.find((each) => each.host.name === host);
    replay?.end();
    replay = format && createReplay(format.host, reader, open(format));
  }
  return {
    push(batch) {
      for (const note of batch) {
        if (typeof note === "string") openConversation(note);
        else replay?.push(note);
      }
    },
    end: () => replay?.end(),
  };
}
