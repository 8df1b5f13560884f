import { defineHistory, type History, type HistoryEntry, type SavedHistory } from "@evenhand/ledger";
import * as z from "zod/mini";
import type { HostProfile } from "../hosts/host-profile.ts";
import type { EventOf, RouterEffect, RouterEvent } from "./events.ts";
import { INITIAL_STATE, type RouterState } from "./state.ts";
import { migrated, redact, storedEvent } from "./stored-event.ts";
import { transition } from "./transition.ts";

export type RouterHistory = History<RouterState, RouterEvent, RouterEffect>;

/** A stretch of a history, for a host that keeps rows with its conversation. */
export interface HistoryRow extends SavedHistory<RouterEvent> {
  /** What must outlive the earlier rows, which a compaction or a rewind may take away. */
  readonly essentials: EventOf<"carried-over">;
}

const FORMAT = { format: "router-history", v: 1 } as const;
/** Keeps a row well under the 100,000 characters that a host may take. */
const CHARACTERS_PER_ROW = 50_000;

export function openHistory(host: HostProfile, saved?: unknown): RouterHistory {
  return defineHistory<RouterState, RouterEvent, RouterEffect>({
    name: FORMAT.format,
    version: FORMAT.v,
    initial: INITIAL_STATE,
    transition: (state, event) => transition(state, event, host),
    event: storedEvent,
    redact,
  }).open(saved);
}

function essentialsOf({
  mode,
  muted,
  owed,
  mutedHints,
  standing,
  isWithoutSubagents,
}: RouterState): HistoryRow["essentials"] {
  return { type: "carried-over", mode, muted, owed, mutedHints, standing, isWithoutSubagents };
}

/** At least one row, even for no entries. */
export function rowsOf(entries: readonly HistoryEntry<RouterEvent>[], state: RouterState): HistoryRow[] {
  const stretches: HistoryEntry<RouterEvent>[][] = [[]];
  let size = 0;
  for (const entry of entries) {
    if (size > CHARACTERS_PER_ROW) {
      stretches.push([]);
      size = 0;
    }
    // By way of text, since a host may refuse a row that holds `undefined`.
    const text = JSON.stringify(entry);
    size += text.length;
    stretches.at(-1)?.push(JSON.parse(text));
  }
  const essentials = essentialsOf(state);
  return stretches.map((stretch) => ({ ...FORMAT, entries: stretch, essentials }));
}

/** The conversation that a host's rows hold, if any, and how many of its entries are in them. */
export function restoreHistory(
  host: HostProfile,
  values: readonly unknown[],
): { history: RouterHistory; saved: number } | undefined {
  if (values.length === 0) return undefined;
  const row = z.object({
    format: z.literal(FORMAT.format),
    v: z.number(),
    entries: z.array(z.object({ id: z.number(), event: z.unknown() })),
    essentials: z.optional(z.unknown()),
  });
  const rows = values.flatMap((value) => row.safeParse(value).data ?? []);
  const last = rows.at(-1);
  if (!last) return undefined;
  // A history that fell back on its essentials counts from 1 again.
  const first = Math.max(
    0,
    rows.findLastIndex(({ entries }) => entries[0]?.id === 1),
  );
  const entries = rows
    .slice(first)
    .flatMap((each) => each.entries.map(({ id, event }) => ({ id, event: migrated(event) })));
  let history = openHistory(host);
  try {
    history = openHistory(host, { format: last.format, v: last.v, entries });
  } catch {
    // Rows are missing or damaged, and the essentials are there for that.
  }
  const saved = history.entries.length;
  const essentials = storedEvent.safeParse(last.essentials).data;
  if (essentials?.type !== "carried-over") return saved > 0 ? { history, saved } : undefined;
  // They also differ if the last entries were lost, and the row after them had none of its own.
  if (JSON.stringify(essentialsOf(history.state)) !== JSON.stringify(essentials)) history.append(essentials);
  return { history, saved };
}
