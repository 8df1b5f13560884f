import { LedgerError } from "../records/ledger-error.ts";

/** An event and its place in a history. Ids count from 1, with no gaps. */
export interface HistoryEntry<Event> {
  readonly id: number;
  readonly event: Event;
}

/** A history as plain JSON. */
export interface SavedHistory<Event> {
  readonly format: string;
  readonly v: number;
  /** Where a limit has folded the oldest events away: the last one's id, and the state after it. */
  readonly from?: { readonly id: number; readonly state: unknown };
  readonly entries: readonly HistoryEntry<Event>[];
}

/** An append-only list of events, and the state that is their fold. */
export interface History<State, Event, Effect> {
  readonly state: State;
  readonly entries: readonly HistoryEntry<Event>[];
  /** Returns what is to be done, and does none of it. An event that changes no state is not kept. */
  append(event: Event): readonly Effect[];
  save(): SavedHistory<Event>;
}

/** A zod schema, or anything that reads a value as one does. */
interface Schema<T> {
  safeParse(value: unknown): { readonly success: true; readonly data: T } | { readonly success: false };
}

/** What makes one kind of history. */
export interface HistoryOptions<State, Event, Effect> {
  readonly name: string;
  readonly version: number;
  readonly initial: State;
  /** Must be pure, and return the same state object where nothing changes. */
  transition(state: State, event: Event): { readonly state: State; readonly effects: readonly Effect[] };
  /** Checks a stored event. */
  readonly event: Schema<Event>;
  /**
   * Takes out what must not be stored; the result must lead to the same state. An event for which it gives undefined is
   * not kept, so what that changed is lost on restoring. Default: nothing is taken out.
   */
  redact?(event: Event): Event | undefined;
  /**
   * Keeps only the latest `entries`, and folds older events into a starting state. That state is saved too, so it must
   * be JSON, and `state` checks it. Default: every event is kept.
   */
  readonly limit?: { readonly entries: number; readonly state: Schema<State> };
}

/** One kind of history. */
export interface HistoryDefinition<State, Event, Effect> {
  /**
   * A new history, or the one that `save` gave; restoring causes no effect again. Throws a `LedgerError`, which quotes
   * nothing, if `saved` is of another kind or version, or is damaged.
   */
  open(saved?: unknown): History<State, Event, Effect>;
}

/** Gives a pure state machine a history that can be saved, restored and replayed. */
export function defineHistory<State, Event, Effect>(
  options: HistoryOptions<State, Event, Effect>,
): HistoryDefinition<State, Event, Effect> {
  const { name, version, initial, transition, redact = (event) => event, limit } = options;
  const fold = (start: State, entries: readonly HistoryEntry<Event>[]): State =>
    entries.reduce((folded, { event }) => transition(folded, event).state, start);

  function readStart(saved: unknown): { id: number; state: State } {
    if (saved === undefined) return { id: 0, state: initial };
    const { id, state } = Object(saved);
    const read = limit?.state.safeParse(state);
    if (Number.isSafeInteger(id) && id > 0 && read?.success) return { id, state: read.data };
    throw new LedgerError(`The start of this ${name} is damaged.`);
  }

  function readEntry(saved: unknown, id: number): HistoryEntry<Event> {
    const read = options.event.safeParse(Object(saved).event);
    if (read.success && Object(saved).id === id) return { id, event: read.data };
    throw new LedgerError(`Entry ${id} of this ${name} is damaged or missing.`);
  }

  return {
    open(saved = { format: name, v: version, entries: [] }) {
      const { format, v, from: start, entries: kept } = Object(saved);
      if (format !== name || typeof v !== "number" || !Array.isArray(kept))
        throw new LedgerError(`This is not a saved ${name}.`);
      if (v !== version)
        throw new LedgerError(`This ${name} has version ${v}, and ${version} is the one known.`);
      let from = readStart(start);
      const entries = kept.map((entry, index) => readEntry(entry, from.id + index + 1));
      let state = fold(from.state, entries);
      return {
        get state() {
          return state;
        },
        entries,
        append(event) {
          const next = transition(state, event);
          const stored = next.state === state ? undefined : redact(event);
          if (stored !== undefined) entries.push({ id: from.id + entries.length + 1, event: stored });
          const oldest = entries.splice(0, entries.length - (limit?.entries ?? Infinity));
          from = { id: from.id + oldest.length, state: fold(from.state, oldest) };
          state = next.state;
          return next.effects;
        },
        save: () => ({ format: name, v: version, ...(from.id > 0 && { from }), entries: [...entries] }),
      };
    },
  };
}
