import { placeOf } from "../hash.ts";
import type { Cue } from "./cues.ts";
import weights from "./kind-weights.json" with { type: "json" };

/** What a message is, as log-odds. */
export interface KindOdds {
  /** It is a request that stands alone. */
  readonly task: number;
  /** It is a task that needs advice, against its being a follow-up. */
  readonly advised: number;
  /** If it is a follow-up, it says that the last attempt failed. */
  readonly stuck: number;
}

/**
 * The table is text, which costs nothing to load. Each cue has a record of six-bit digits: the first 30 bits of its
 * hash, then a weight for each odds.
 */
export const KIND_TABLE = { keyShifts: [26, 20, 14, 8, 2], recordLength: 8, zero: 48, middle: 32 } as const;
const { keyShifts, recordLength, zero, middle } = KIND_TABLE;

const digitOf = (place: number, digit: number): number =>
  weights.table.charCodeAt(place * recordLength + digit) - zero;

function keyAt(place: number): number {
  let key = 0;
  for (let digit = 0; digit < keyShifts.length; digit++) key = key * 64 + digitOf(place, digit);
  return key * 4;
}

export function kindOdds(cues: readonly Cue[]): KindOdds {
  const { table, steps, biases } = weights;
  const odds = [...biases];
  for (const { hash, weight } of cues) {
    const place = placeOf(hash - (hash % 4), table.length / recordLength, keyAt);
    for (let at = 0; place >= 0 && at < odds.length; at++) {
      const vote = (digitOf(place, keyShifts.length + at) - middle) * (steps[at] as number);
      odds[at] = (odds[at] as number) + weight * vote;
    }
  }
  const [task = 0, advised = 0, stuck = 0] = odds;
  return { task, advised, stuck };
}

// docs/model-card.md has what these trade.
const TASK_FROM = 0.6;
/** A follow-up is not routed, so a task that needs advice is the costly one to lose, and gets the benefit of doubt. */
const ADVISED_FROM = -1.2;
const STUCK_FROM = 0;

/** With nothing before it to continue, or with a subject of its own, a message is a task unless it is plainly a reply. */
const FIRST_TASK_FROM = -2;

export function kindFrom(
  { task, advised, stuck }: KindOdds,
  standsAlone: boolean,
): "task" | "continuation" | "stuck" {
  if (task >= (standsAlone ? FIRST_TASK_FROM : TASK_FROM) || advised >= ADVISED_FROM) return "task";
  return stuck >= STUCK_FROM ? "stuck" : "continuation";
}
