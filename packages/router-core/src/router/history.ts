// A conversation's events, as the rows that its host keeps.
import type { HostProfile } from "../hosts/host-profile.ts";
import { GROUNDS } from "../model/ground.ts";
import { MODES } from "../model/mode.ts";
import { ROUTES } from "../model/route.ts";
import type { Essentials, EventOf, RouterEvent } from "./events.ts";
import { INITIAL_STATE, type RouterState } from "./state.ts";
import { transition } from "./transition.ts";

/** An event and its place in a history. Ids count from 1, with no gaps. */
export interface Entry {
  readonly id: number;
  readonly event: RouterEvent;
}

/** A stretch of a history, for a host that keeps rows with its conversation. */
export interface HistoryRow {
  readonly format: string;
  readonly v: number;
  readonly entries: readonly Entry[];
  /** What must outlive the earlier rows, which a compaction or a rewind may take away. */
  readonly essentials: EventOf<"carried-over">;
}

/** A state, and the id of the last entry that led to it. */
interface Replayed {
  readonly state: RouterState;
  readonly lastId: number;
}

export const UNBEGUN: Replayed = { state: INITIAL_STATE, lastId: 0 };

const FORMAT = { format: "router-history", v: 1 };
/** Keeps a row well under the 100,000 characters that a host may take. */
const CHARACTERS_PER_ROW = 50_000;

function essentialsOf({
  mode,
  muted,
  owed,
  mutedHints,
  standing,
  isWithoutSubagents,
}: Essentials): HistoryRow["essentials"] {
  return { type: "carried-over", mode, muted, owed, mutedHints, standing, isWithoutSubagents };
}

/** What is stored has the paths of changed files, and no word of a prompt, an edit or an output. */
function withoutWords(key: string, value: unknown): unknown {
  if (key === "text" || key === "edit") return undefined;
  if (key === "matches" || key === "words") return [];
  return (key === "own" || key === "pasted") && typeof value === "string" ? "" : value;
}

/** At least one row, even for no entries. */
export function rowsOf(entries: readonly Entry[], state: RouterState): HistoryRow[] {
  const stretches: Entry[][] = [[]];
  let size = 0;
  for (const entry of entries) {
    if (size > CHARACTERS_PER_ROW) {
      stretches.push([]);
      size = 0;
    }
    // By way of text, since a host may also refuse a row that holds `undefined`.
    const text = JSON.stringify(entry, withoutWords);
    size += text.length;
    stretches.at(-1)?.push(JSON.parse(text));
  }
  return stretches.map((stretch) => ({ ...FORMAT, entries: stretch, essentials: essentialsOf(state) }));
}

/** Today's form of an event that is no longer written. One that has no meaning now changes nothing. */
function migrated(event: RouterEvent): RouterEvent {
  const { type, path, profile } = event as Record<string, unknown>;
  if (type === "agent-asked") return { type: "turn-ended", hasAnswered: true, hasAsked: true };
  const activity = { agent: null, isLookUp: false, changed: [path], check: null };
  return type === "file-changed" ? ({ type: "tool-ran", profile, activity } as RouterEvent) : event;
}

/** Undefined if rows are missing, or are of a later release, or do not replay. */
function replay(rows: readonly HistoryRow[], host: HostProfile): Replayed | undefined {
  let { state, lastId } = UNBEGUN;
  try {
    // A history that fell back on its essentials counts from 1 again.
    for (const { v, entries } of rows.slice(rows.findLastIndex((row) => row.entries?.[0]?.id === 1)))
      for (const { id, event } of entries ?? []) {
        if (v !== FORMAT.v || id !== ++lastId || !event.type) return undefined;
        state = transition(state, migrated(event), host).state;
      }
  } catch {
    return undefined;
  }
  return lastId > 0 ? { state, lastId } : undefined;
}

/** They outrank the events, so nothing is taken from them but what the router knows. */
function checked(row: HistoryRow): HistoryRow["essentials"] | undefined {
  const { mode, muted, owed, mutedHints, standing, isWithoutSubagents } = row.essentials ?? {};
  const among = <Name>(known: readonly Name[], given: unknown): Name[] =>
    Array.isArray(given) ? given.filter((name) => known.includes(name)) : [];
  if (!mode || !MODES.includes(mode)) return undefined;
  return essentialsOf({
    mode,
    muted: among(ROUTES, muted),
    owed: among(GROUNDS, owed),
    mutedHints: { ...mutedHints },
    standing: { ...standing },
    isWithoutSubagents: isWithoutSubagents === true,
  });
}

/** The conversation that a host's rows hold, if any. `lost` is the event that brings back what its entries lack. */
export function restoreHistory(
  values: readonly unknown[],
  host: HostProfile,
): (Replayed & { lost?: RouterEvent }) | undefined {
  const rows = (values as HistoryRow[]).filter((row) => row?.format === FORMAT.format);
  const replayed = replay(rows, host);
  // Older essentials are no match for a whole replay, and still better than the start mode.
  const essentials = (replayed ? rows.slice(-1) : rows).map(checked).findLast(Boolean);
  // They also differ if the last entries were lost, and the row after them had none of its own.
  const isWhole =
    !essentials || (replayed && JSON.stringify(essentialsOf(replayed.state)) === JSON.stringify(essentials));
  return isWhole ? replayed : { ...UNBEGUN, ...replayed, lost: essentials };
}
