import { systemClock } from "@evenhand/jev-client/timing";
import { type Activity, activityOf } from "../activity/activity.ts";
import { consult } from "../advice/consult.ts";
import { NEUTRAL_HOST } from "../hosts/neutral.ts";
import { isHighEffort, type Profile, profileOfModel } from "../prompt/prompt-context.ts";
import type { Classifier } from "../readers/reader.ts";
import type { RouterEffect, RouterEvent } from "../router/events.ts";
import { messageEvent } from "../router/messages.ts";
import { INITIAL_STATE, type RouterState } from "../router/state.ts";
import { transition } from "../router/transition.ts";
import type { TranscriptEntry } from "./entry.ts";

/** An entry, and what the router made of it. */
export interface Replayed {
  readonly entry: TranscriptEntry;
  readonly effects: readonly RouterEffect[];
  /** After the entry. */
  readonly state: RouterState;
  /** For a tool's result. */
  readonly activity?: Activity;
}

type EntryOf<Type> = Extract<TranscriptEntry, { type: Type }>;

const PROMPTS_HELD = 16;

/**
 * Folds one conversation through the live router's `transition`, in `builtin` mode with the default mutes. A muted
 * signal is still observed. Every entry comes out once, in order.
 */
export async function* replayConversation(
  entries: AsyncIterable<TranscriptEntry> | Iterable<TranscriptEntry>,
  reader: Classifier,
): AsyncGenerator<Replayed> {
  const switchOn = { type: "select", mode: "builtin", isByPerson: true } as const;
  const fresh = transition(INITIAL_STATE, switchOn, NEUTRAL_HOST).state;
  let state = fresh;
  let profile: Profile = "SONNET_LED";
  let isEffortHigh = false;
  let at = 0;
  const clock = { ...systemClock, now: () => at };

  function dispatch(event: RouterEvent, { host }: TranscriptEntry): readonly RouterEffect[] {
    const step = transition(state, event, host);
    state = step.state;
    return step.effects;
  }

  async function onPrompt(entry: EntryOf<"prompt">): Promise<Replayed> {
    at = entry.at ?? at;
    if (entry.agent) return { entry, effects: [], state };
    const { text, sender: origin, isPlanOpen, isPlanMode, host } = entry;
    // Nobody saw an offer, so a "yes" here answers the agent.
    dispatch({ type: "turn-ended", hasAnswered: true, hasAsked: true }, entry);
    const effects = [
      ...dispatch(messageEvent(state, text, { origin, profile, isPlanOpen, isPlanMode }, host, at), entry),
    ];
    const ticket = effects.find((effect) => effect.type === "consult")?.ticket;
    if (ticket) {
      const result = await consult(reader, text, ticket.assessment, clock);
      effects.push(...dispatch({ type: "consulted", ticket, result, at }, entry));
    }
    return { entry, effects, state };
  }

  function onWork(entry: TranscriptEntry): Replayed {
    at = entry.at ?? at;
    if (entry.type === "tool-result") {
      const activity = activityOf(entry, entry);
      const effects = dispatch({ type: "tool-ran", activity, profile, at }, entry);
      return { entry, effects, state, activity };
    }
    if (entry.agent) return { entry, effects: [], state };
    if (entry.type === "clear") state = fresh;
    if (entry.type !== "request") return { entry, effects: [], state };
    const effects = dispatch({ type: "effort-observed", isHigh: isEffortHigh, at }, entry);
    return { entry, effects, state };
  }

  // The live router knows the model and the effort when a prompt comes. A transcript tells them one entry later.
  const held: EntryOf<"prompt">[] = [];
  for await (const entry of entries) {
    if (entry.type === "request" && !entry.agent) {
      profile = profileOfModel(entry.model ?? "");
      isEffortHigh = isHighEffort(entry.effort);
    }
    if (held.length > 0 && (entry.type !== "prompt" || held.length >= PROMPTS_HELD))
      for (const prompt of held.splice(0)) yield await onPrompt(prompt);
    if (entry.type === "prompt") held.push(entry);
    else yield onWork(entry);
  }
  for (const prompt of held) yield await onPrompt(prompt);
}
