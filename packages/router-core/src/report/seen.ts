import type { Usage } from "../hosts/transcripts/entry.ts";
import { NO_USAGE } from "./usage.ts";

/** Something that may have been met before, under either id. */
interface Identified {
  readonly id?: string | undefined;
  readonly alias?: string | undefined;
}

/** The largest counts that a thing has had, and the last conversation that had it. */
export interface Sighting extends Usage {
  readonly conversation: number;
}

const COLUMNS = 4;

/** 52 bits of an id, never 0. Among a million ids, two share a key one time in 9,000. */
function keyOf(id: string): number {
  let high = 0x811c9dc5 | 0;
  let low = id.length;
  for (let index = 0; index < id.length; index++) {
    const code = id.charCodeAt(index);
    high = Math.imul(high ^ code, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low ^ code, 0x85ebca6b);
    low ^= low >>> 13;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
}

/**
 * Remembers things, and answers with what it knew of each before: undefined for a new one. It forgets nothing, so it
 * is a table of 24 bytes a slot, where a Map of the ids would take several times that and stop at 16 million.
 */
export function createSeen(): (
  thing: Identified,
  usage?: Usage,
  conversation?: number,
) => Sighting | undefined {
  let keys = new Float64Array(1024);
  let rows = new Uint32Array(COLUMNS * keys.length);
  let size = 0;

  /** The key's slot, which it takes if it had none. A new slot's conversation is 0. */
  function slotOf(key: number): number {
    let slot = key & (keys.length - 1);
    while (keys[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & (keys.length - 1);
    if (keys[slot] === 0) size += 1;
    keys[slot] = key;
    return COLUMNS * slot;
  }

  function grow(): void {
    const [oldKeys, oldRows] = [keys, rows];
    [keys, rows, size] = [new Float64Array(2 * oldKeys.length), new Uint32Array(2 * oldRows.length), 0];
    for (let old = 0; old < oldKeys.length; old++) {
      const at = oldKeys[old] ? slotOf(oldKeys[old] ?? 0) : -1;
      for (let column = 0; at >= 0 && column < COLUMNS; column++)
        rows[at + column] = oldRows[COLUMNS * old + column] ?? 0;
    }
  }

  function read(at: number | undefined): Sighting | undefined {
    if (at === undefined || rows[at] === 0) return undefined;
    const cell = (column: number): number => rows[at + column] ?? 0;
    return { conversation: cell(0), input: cell(1), cached: cell(2), output: cell(3) };
  }

  function write(at: number | undefined, conversation: number, usage: Usage, earlier: Usage): void {
    if (at === undefined) return;
    rows[at] = conversation;
    rows[at + 1] = Math.max(usage.input, earlier.input);
    rows[at + 2] = Math.max(usage.cached, earlier.cached);
    rows[at + 3] = Math.max(usage.output, earlier.output);
  }

  return ({ id, alias }, usage = NO_USAGE, conversation = 1) => {
    if (size > 0.7 * keys.length) grow();
    const first = alias ? slotOf(keyOf(alias)) : undefined;
    const second = id ? slotOf(keyOf(id)) : undefined;
    const earlier = read(first) ?? read(second);
    write(first, conversation, usage, earlier ?? NO_USAGE);
    write(second, conversation, usage, earlier ?? NO_USAGE);
    return earlier;
  };
}
