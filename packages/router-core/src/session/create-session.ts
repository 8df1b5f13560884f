import { type Clock, systemClock } from "@evenhand/jev-client/timing";
import { assess, consult } from "../decide/assess.ts";
import type { Mode } from "../mode.ts";
import { type Probe, probeReader } from "../reading/probe.ts";
import type { Reader } from "../reading/reader.ts";
import { unavailableReader } from "../reading/unavailable-reader.ts";
import type { Situation } from "../situation.ts";
import { INITIAL_STATE, type SessionEffect, type SessionEvent, type SessionState } from "./state.ts";
import { transition } from "./transition.ts";

export interface SessionOptions {
  /** Called once per selection. If it fails, the mode is unavailable and the rules decide. */
  readonly readerFor: (mode: Exclude<Mode, "off">) => Reader | Promise<Reader>;
  readonly clock?: Clock;
}

export interface RouterSession {
  readonly state: SessionState;
  /** Switches the mode and probes its reader. Resolves to the probe, or to null where none was due. */
  select(mode: Mode, by: { isByPerson: boolean }): Promise<Probe | null>;
  /** Never rejects. There are no effects in `off`, or if the mode was switched while the reader was reading. */
  route(prompt: string, situation?: Situation): Promise<readonly SessionEffect[]>;
  /** For the events that need no reader: changed files, checks, subagents, waiving, muting, resetting. */
  dispatch(event: SessionEvent): readonly SessionEffect[];
}

/** Runs `transition`, and carries out the two effects that need a reader. The rest are the host's. */
export function createSession({ readerFor, clock = systemClock }: SessionOptions): RouterSession {
  let state = INITIAL_STATE;
  let selected: Promise<Reader> | undefined;

  function dispatch(event: SessionEvent): readonly SessionEffect[] {
    const next = transition(state, event);
    state = next.state;
    return next.effects;
  }

  async function select(mode: Mode, { isByPerson }: { isByPerson: boolean }): Promise<Probe | null> {
    const [effect] = dispatch({ type: "select", mode, isByPerson });
    if (effect?.type !== "probe" || mode === "off") return null;
    selected = (async () => readerFor(mode))().catch(() => unavailableReader(mode, "load_failed"));
    const probe = await probeReader(await selected, clock);
    dispatch({ type: "probed", epoch: effect.epoch, probe });
    return probe;
  }

  async function route(prompt: string, situation: Situation = {}): Promise<readonly SessionEffect[]> {
    if (state.mode === "off") return [];
    try {
      const startedAt = clock.now();
      const failureStreak = Math.max(
        0,
        ...state.streaks.map(({ count, isVoiced }) => (isVoiced ? 0 : count)),
      );
      const assessment = assess(prompt, { failureStreak, ...situation });
      const effects = dispatch({ type: "message", assessment, startedAt, at: clock.now() });
      if (effects[0]?.type !== "consult") return effects;

      const { ticket } = effects[0];
      const reader = await selected;
      // The person may have switched while the reader was loading; then nothing may be sent.
      if (ticket.epoch !== state.epoch) return [];
      const result = await consult(reader, prompt, assessment, clock);
      return dispatch({ type: "consulted", ticket, result, at: clock.now() });
    } catch {
      return dispatch({ type: "routing-failed", at: clock.now() });
    }
  }

  return {
    get state() {
      return state;
    },
    select,
    route,
    dispatch,
  };
}
