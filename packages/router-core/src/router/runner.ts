// The one place where effects are carried out. All that is known of a conversation is in its state.
import type { Clock } from "@evenhand/jev-client/timing";
import { consult } from "../advice/consult.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import type { Mode } from "../model/mode.ts";
import { type OpenedReader, unavailable } from "../readers/reader-ports.ts";
import { type Probe, probeReader } from "../reading/poll.ts";
import { choicesFor, type Preferences, TOPICS } from "./choices.ts";
import type { RouterEvent, Ticket } from "./events.ts";
import { type Entry, rowsOf } from "./history.ts";
import type { RouterPorts } from "./interface.ts";
import type { RouterSettings } from "./settings.ts";
import type { RouterState } from "./state.ts";
import { transition } from "./transition.ts";
import { howToAccept, statusLineOf, viewOf } from "./wording.ts";

/** The host sends the prompt on the thread that would run the filter and the reading, so it goes first. */
const HEAD_START_MS = 25;

/** A conversation's state, and the means to act on it. */
export interface Runner {
  readonly host: HostProfile;
  readonly ports: RouterPorts;
  readonly clock: Clock;
  settings: RouterSettings;
  state: RouterState;
  /** The id of the history's last entry, those that the host has not been given, and the writing of all the rest. */
  lastId: number;
  unsaved: Entry[];
  saving: Promise<unknown>;
  /** The reader of this conversation and epoch, once it has been asked for. */
  opened?: Promise<OpenedReader> | undefined;
}

/** Gives the host the entries that it has not had. Never rejects: a conversation that cannot be resumed still works. */
export async function save(runner: Runner, isForced = false): Promise<void> {
  const { history } = runner.ports;
  const entries = runner.unsaved.splice(0);
  if (history && (entries.length > 0 || (isForced && runner.lastId > 0)))
    // If it is lost, the next row holds the essentials again.
    for (const row of rowsOf(entries, runner.state))
      runner.saving = runner.saving.then(() => history.append(row)).catch(() => {});
  await runner.saving;
}

/** Whether the change was saved. It is merged into what is stored now, which another conversation may have changed. */
export function remember(runner: Runner, change: Preferences, yields = false): Promise<boolean> {
  const { preferences, notify } = runner.ports;
  const writing = runner.saving.then(async () => {
    try {
      // What another release stored is written back whole.
      const kept: Preferences = { ...((await preferences?.read()) as object) };
      const offers = { ...kept.offers, ...change.offers, ...(yields && kept.offers) };
      await preferences?.write({ ...kept, offers, mutedHints: { ...kept.mutedHints, ...change.mutedHints } });
      return preferences !== undefined;
    } catch {
      if (!yields) notify("That choice could not be saved, so it lasts for this conversation only.");
      return false;
    }
  });
  runner.saving = writing;
  return writing;
}

/** Takes up the person's choices, which by default are the stored ones. Those that make no sense are passed over. */
export async function prefer(runner: Runner, choices?: Preferences): Promise<void> {
  const read = async (): Promise<unknown> => runner.ports.preferences?.read();
  const { offers, mutedHints }: Preferences = choices ?? (await read().catch(() => {})) ?? {};
  for (const topic of TOPICS) {
    const choice = offers?.[topic];
    if (choice && choicesFor(topic).includes(choice)) dispatch(runner, { type: "stand", topic, choice });
  }
  for (const [hint, isMuted] of Object.entries(mutedHints ?? {}))
    if (typeof isMuted === "boolean") dispatch(runner, { type: "mute-hint", hint, isMuted });
}

/** Moves to another state, and brings the screen along. */
export function enter(runner: Runner, state: RouterState): void {
  const { state: before, ports, host } = runner;
  runner.state = state;
  const [was, now] = [statusLineOf(before, host.router), statusLineOf(state, host.router)];
  if (was.text !== now.text || (now.text && was.isWarning !== now.isWarning))
    ports.showStatus?.(now.text, now.isWarning);
  const [rowBefore, row] = [before, state].map((each) => JSON.stringify(viewOf(each, host.router)));
  if (rowBefore !== row || before.log !== state.log || before.workRecords !== state.workRecords)
    ports.redraw?.();
}

function hasChanged<T extends object>(before: T, after: T): boolean {
  const keys = Object.keys(after) as (keyof T)[];
  return keys.some((key) =>
    key === "task" ? hasChanged(before[key] as object, after[key] as object) : before[key] !== after[key],
  );
}

/** What an event leaves for its caller. */
interface Outcome {
  /** For the agent, with the prompt or the tool's result. */
  readonly lines: string[];
  /** More of them, from a reading that the prompt must wait for. */
  reading?: Promise<string[]>;
  reply?: string;
}

/** Adds an event to the history, unless it changes nothing, and does what follows. No event holds a `prompt`'s text. */
export function dispatch(runner: Runner, untimed: RouterEvent, prompt = ""): Outcome {
  const { state: before, ports, host, clock } = runner;
  const event = { ...untimed, at: clock.now() };
  const { state, effects } = transition(before, event, host);
  if (hasChanged(before, state)) {
    runner.unsaved.push({ id: ++runner.lastId, event });
    if (state.epoch !== before.epoch) runner.opened = undefined;
    enter(runner, state);
    // An owed review and accepted effort must survive a turn that is killed.
    if (state.owed !== before.owed || state.task.raised !== before.task.raised) void save(runner);
  }
  const outcome: Outcome = { lines: [] };
  for (const effect of effects) {
    if (effect.type === "reply") outcome.reply = effect.text;
    if (effect.type === "tell") ports.notify(effect.text);
    if (effect.type === "stop-turn") ports.stopTurn?.();
    if (effect.type === "remember") void remember(runner, effect.change, effect.yields);
    if (effect.type === "consult") {
      if (effect.isAwaited) outcome.reading = read(runner, prompt, effect.ticket);
      else clock.after(HEAD_START_MS, () => read(runner, prompt, effect.ticket, event.at));
    }
    if (effect.type === "say") {
      const { effect: kind, text, suggestion } = effect.speech;
      // A person at the terminal is shown keys, and some notices name their own words.
      const offer = !suggestion && !ports.isInteractive?.() && state.offer;
      if (kind === "notice") ports.notify(offer ? `${text} ${howToAccept(offer, host.router)}` : text);
      else if (event.type === "answer" || event.type === "turn-ended") ports.tellAgent?.(text);
      else outcome.lines.push(text);
    }
  }
  return outcome;
}

/** One that cannot be opened fails like any other, and the rules decide. */
export function openedReader(runner: Runner): Promise<OpenedReader> {
  const { ports, host, settings } = runner;
  const mode = runner.state.mode as Exclude<Mode, "off">;
  const { directJev, routerConfigDir: configDir, areUnclear } = settings;
  const open = async (): Promise<OpenedReader> =>
    mode === "jev" && areUnclear
      ? unavailable(mode, "options_unclear")
      : ports.openReader(mode, { directJev, configDir, caller: host.router.product.toLowerCase() });
  runner.opened ??= open().catch(() => unavailable(mode, "load_failed"));
  return runner.opened;
}

/** Asks the mode's reader one fixed question. Null in `off`, or if the mode was switched meanwhile. */
export async function probe(runner: Runner): Promise<Probe | null> {
  const { mode, epoch } = runner.state;
  if (mode === "off") return null;
  const opened = openedReader(runner);
  const probe = await probeReader((await opened).reader);
  if (runner.opened !== opened) return null;
  dispatch(runner, { type: "probed", epoch, probe });
  return probe;
}

/** Has a message read, and gives the lines that follow. `passedAt` is when the prompt went on without them, if it did. */
async function read(runner: Runner, prompt: string, ticket: Ticket, passedAt?: number): Promise<string[]> {
  const { epoch, id, assessment } = ticket;
  // The person may switch or write again while the reader loads, and then nothing may be sent.
  if (runner.state.pending !== ticket) return [];
  const opened = openedReader(runner);
  try {
    const { reader } = await opened;
    if (runner.state.pending !== ticket) return [];
    const result = await consult(reader, prompt, assessment);
    if (runner.opened !== opened) return [];
    const { lines } = dispatch(runner, { type: "consulted", ticket: { epoch, id }, result, passedAt });
    if (runner.state.turn === "idle") await save(runner);
    return lines;
  } catch {
    return dispatch(runner, { type: "routing-failed" }).lines;
  }
}
