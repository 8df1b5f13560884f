// The one place where effects are carried out. All that is known of the conversation is in its history.
import type { Clock } from "@evenhand/jev-client/timing";
import * as z from "zod/mini";
import type { HostProfile } from "../hosts/host-profile.ts";
import type { OpenedReader } from "../readers/open-reader.ts";
import { choicesFor, type Preferences, TOPICS } from "./choices.ts";
import type { RouterEffect, RouterEvent } from "./events.ts";
import { type RouterHistory, rowsOf } from "./history.ts";
import type { RouterPorts } from "./interface.ts";
import type { RouterSettings } from "./settings.ts";
import type { RouterState } from "./state.ts";
import { describeAnswer, howToAccept, statusLineOf, viewOf } from "./wording.ts";

/** A history, and the means to act on it. */
export interface Runner {
  readonly host: HostProfile;
  readonly ports: RouterPorts;
  readonly clock: Clock;
  settings: RouterSettings;
  history: RouterHistory;
  /** How many of the history's entries the host has been given, and the writing of them. */
  saved: number;
  saving: Promise<void>;
  /** The reader of an epoch, once it has been asked for. */
  opened?: { readonly epoch: number; readonly reader: Promise<OpenedReader> } | undefined;
}

export const canAsk = ({ ports }: Runner): boolean => Boolean(ports.choose && ports.isInteractive?.());

/** Gives the host the entries that it has not had. Never rejects: a conversation that cannot be resumed still works. */
export function save(runner: Runner, isForced = false): Promise<void> {
  const { history, ports, saved } = runner;
  if (!ports.history || history.entries.length <= (isForced ? 0 : saved)) return runner.saving;
  runner.saved = history.entries.length;
  const rows = rowsOf(history.entries.slice(saved), history.state);
  runner.saving = runner.saving
    .then(async () => {
      for (const row of rows) await ports.history?.append(row);
    })
    // The next row holds the essentials again.
    .catch(() => {});
  return runner.saving;
}

function noticeIn(effect: RouterEffect, { host, ports, history }: Runner): string | undefined {
  if (effect.type === "tell") return effect.text;
  if (effect.type === "answered") return describeAnswer(effect, host.router);
  if (effect.type !== "say" || effect.speech.effect !== "notice") return undefined;
  const { text, suggestion } = effect.speech;
  const { offer } = history.state;
  // A person at the terminal is shown keys, and some notices name their own words.
  return offer && !suggestion && !ports.isInteractive?.()
    ? `${text} ${howToAccept(offer, host.router)}`
    : text;
}

/** Brings the screen from one state to the present one. */
export function draw({ history: { state }, host, ports }: Runner, before: RouterState): void {
  const [was, now] = [statusLineOf(before, host.router), statusLineOf(state, host.router)];
  if (was.text !== now.text || (now.text && was.isWarning !== now.isWarning))
    ports.showStatus?.(now.text, now.isWarning);
  const isRowSame =
    JSON.stringify(viewOf(before, host.router)) === JSON.stringify(viewOf(state, host.router));
  if (!isRowSame || before.log !== state.log || before.workRecords !== state.workRecords) ports.redraw?.();
}

/** Adds an event to the history, and does what follows. The effects are returned, for the lines among them. */
export function dispatch(runner: Runner, event: RouterEvent): readonly RouterEffect[] {
  const { history, ports } = runner;
  const before = history.state;
  const effects = history.append(event);
  for (const effect of effects) {
    const notice = noticeIn(effect, runner);
    if (notice) ports.notify(notice);
    if (effect.type === "stop-turn") ports.stopTurn?.();
  }
  const { state } = history;
  if (state === before) return effects;
  draw(runner, before);
  // An owed review and accepted effort must survive a turn that is killed.
  if (state.owed !== before.owed || state.task.raised !== before.task.raised) void save(runner);
  const tookEffort = effects.some(
    (effect) => effect.type === "answered" && effect.record.answer === "effort",
  );
  // A stored `ask` is the mark that the question has been put.
  if (
    tookEffort &&
    state.standing.effort === undefined &&
    state.standing.stuck !== "always" &&
    ports.isInteractive?.()
  ) {
    dispatch(runner, { type: "auto-asked" });
    void savePreferences(runner, { offers: { effort: "ask" } }, true);
  }
  return effects;
}

export const linesIn = (effects: readonly RouterEffect[]): string[] =>
  effects.flatMap((effect) =>
    effect.type === "say" && effect.speech.effect === "advice" ? effect.speech.text : [],
  );

/** Loose, so that what another release stored is written back whole. */
async function readPreferences({
  ports,
}: Runner): Promise<Partial<Record<keyof Preferences, Record<string, unknown>>>> {
  const table = z.optional(z.record(z.string(), z.unknown()));
  return (
    z.looseObject({ offers: table, mutedHints: table }).safeParse(await ports.preferences?.read()).data ?? {}
  );
}

export async function applyPreferences(runner: Runner): Promise<void> {
  const { offers = {}, mutedHints = {} } = (await readPreferences(runner).catch(() => undefined)) ?? {};
  for (const topic of TOPICS) {
    const choice = choicesFor(topic).find((each) => each === offers[topic]);
    if (choice) dispatch(runner, { type: "stand", topic, choice, isByPerson: true });
  }
  for (const [hint, isMuted] of Object.entries(mutedHints))
    if (typeof isMuted === "boolean")
      dispatch(runner, { type: "mute-hint", hint, isMuted, isByPerson: true });
}

/**
 * Whether the change was saved. It is merged into what is stored now, which another conversation may have changed; one
 * that `yields` gives way to that.
 */
export async function savePreferences(runner: Runner, change: Preferences, yields = false): Promise<boolean> {
  const { preferences, notify } = runner.ports;
  if (!preferences) return false;
  try {
    const kept = (await readPreferences(runner)) as Preferences;
    await preferences.write({
      ...kept,
      offers: { ...kept.offers, ...change.offers, ...(yields && kept.offers) },
      mutedHints: { ...kept.mutedHints, ...change.mutedHints },
    });
    return true;
  } catch {
    if (!yields) notify("That choice could not be saved, so it lasts for this conversation only.");
    return false;
  }
}
