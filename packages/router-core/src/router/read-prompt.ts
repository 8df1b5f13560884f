import { prepare } from "../advice/consult.ts";
import type { Mode } from "../model/mode.ts";
import type { PromptContext } from "../model/prompt-context.ts";
import type { OpenedReader } from "../readers/open-reader.ts";
import { type Probe, probeReader } from "../reading/probe.ts";
import { unavailableReader } from "../reading/unavailable-reader.ts";
import type { RouterEffect, Ticket } from "./events.ts";
import { messageEvent } from "./messages.ts";
import { hasConsent } from "./offers.ts";
import { dispatch, type Runner, save } from "./runner.ts";
import type { RouterState } from "./state.ts";

/** The host sends the prompt on the thread that would run the filter and the reading, so it goes first. */
const HEAD_START_MS = 25;

/** The reader of the present epoch. One that cannot be opened fails like any other, and the rules decide. */
export function openedReader(runner: Runner): Promise<OpenedReader> {
  const { ports, settings, history } = runner;
  const { epoch, mode } = history.state as { epoch: number; mode: Exclude<Mode, "off"> };
  const standIn = (failure: string): OpenedReader => ({
    reader: unavailableReader(mode, failure),
    way: { via: "nothing" },
  });
  const open = async (): Promise<OpenedReader> =>
    mode === "jev" && settings.areUnclear ? standIn("options_unclear") : ports.openReader(mode);
  if (runner.opened?.epoch !== epoch)
    runner.opened = { epoch, reader: open().catch(() => standIn("load_failed")) };
  return runner.opened.reader;
}

/** Asks the mode's reader one fixed question. Null in `off`, or if the mode was switched meanwhile. */
export async function probe(runner: Runner): Promise<Probe | null> {
  const { history, clock } = runner;
  const { mode, epoch } = history.state;
  if (mode === "off") return null;
  const probe = await probeReader((await openedReader(runner)).reader, clock);
  if (history.state.epoch !== epoch) return null;
  dispatch(runner, { type: "probed", epoch, probe });
  return probe;
}

/** The host's model is read in the background, unless its answer may set the effort with which the turn starts. */
function waitsForReading(state: RouterState): boolean {
  const mayRaise = hasConsent(state, state.complaints > 0 ? "stuck" : "effort", "effort");
  return state.mode !== "haiku" || (mayRaise && !state.isEffortHigh && !state.task.raised);
}

async function read(
  runner: Runner,
  prompt: string,
  ticket: Ticket,
  passedAt?: number,
): Promise<readonly RouterEffect[]> {
  const { history, clock } = runner;
  // The person may switch while the reader loads, and then nothing may be sent; or while it reads.
  const isCurrent = (): boolean => history.state.epoch === ticket.epoch;
  try {
    if (!isCurrent()) return [];
    const { reader } = await openedReader(runner);
    if (!isCurrent()) return [];
    const consultation = prepare(reader, prompt, ticket.assessment, clock);
    const result = "now" in consultation ? consultation.now : await consultation.later();
    return isCurrent()
      ? dispatch(runner, { type: "consulted", ticket, result, at: clock.now(), passedAt })
      : [];
  } catch {
    return isCurrent() ? dispatch(runner, { type: "routing-failed", at: clock.now() }) : [];
  }
}

/** The effects that go with the prompt. Those of a reading in the background come later. */
export async function readPrompt(
  runner: Runner,
  prompt: string,
  given: PromptContext,
  startedAt: number,
): Promise<readonly RouterEffect[]> {
  const { history, host, clock } = runner;
  const effects = dispatch(runner, {
    ...messageEvent(history.state, prompt, given, host, startedAt),
    at: clock.now(),
  });
  const ticket = effects.find((effect) => effect.type === "consult")?.ticket;
  if (!ticket) return effects;
  if (waitsForReading(history.state)) return [...effects, ...(await read(runner, prompt, ticket))];
  const passedAt = clock.now();
  clock.after(HEAD_START_MS, async () => {
    await read(runner, prompt, ticket, passedAt);
    if (runner.history.state.turn === "idle") await save(runner);
  });
  return effects;
}
