import type { Usage } from "../hosts/transcripts/entry.ts";

export const NO_USAGE: Usage = { input: 0, cached: 0, output: 0 };

/** 52 bits of an id, never 0. Among a million ids, two share a key one time in 9,000. */
export function keyOf(id: string): number {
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

/** What `usage` holds beyond an earlier count of the same request. */
export const beyond = (usage: Usage, earlier: Usage): Usage => ({
  input: Math.max(0, usage.input - earlier.input),
  cached: Math.max(0, usage.cached - earlier.cached),
  output: Math.max(0, usage.output - earlier.output),
});

export const tokensOf = ({ input, output }: Usage): number => input + output;

/** Something that may have been met before, under either key. */
export interface Keyed {
  readonly key?: number | undefined;
  readonly alias?: number | undefined;
  readonly usage?: Usage | undefined;
}

/**
 * Remembers things, and answers with the largest usage that each had before: undefined for a new one. It forgets
 * nothing, so it is a table of 20 bytes a slot, where a Map would take several times that and stop at 16 million.
 */
export function createSeen(): (thing: Keyed) => Usage | undefined {
  let keys = new Float64Array(64);
  let counts = new Uint32Array(3 * keys.length);
  let size = 0;

  function slotOf(key: number): number {
    let slot = key & (keys.length - 1);
    while (keys[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & (keys.length - 1);
    return slot;
  }

  function get(key: number | undefined): Usage | undefined {
    const slot = key === undefined ? -1 : slotOf(key);
    if (slot < 0 || keys[slot] === 0) return undefined;
    return {
      input: counts[3 * slot] ?? 0,
      cached: counts[3 * slot + 1] ?? 0,
      output: counts[3 * slot + 2] ?? 0,
    };
  }

  function set(key: number, input = 0, cached = 0, output = 0): void {
    const slot = slotOf(key);
    if (keys[slot] === 0) size += 1;
    keys[slot] = key;
    counts[3 * slot] = input;
    counts[3 * slot + 1] = cached;
    counts[3 * slot + 2] = output;
  }

  function grow(): void {
    const [oldKeys, old] = [keys, counts];
    [keys, counts, size] = [new Float64Array(2 * oldKeys.length), new Uint32Array(2 * old.length), 0];
    oldKeys.forEach((key, slot) => {
      if (key !== 0) set(key, old[3 * slot], old[3 * slot + 1], old[3 * slot + 2]);
    });
  }

  return ({ key, alias, usage = NO_USAGE }) => {
    if (size > 0.7 * keys.length) grow();
    const earlier = get(alias) ?? get(key);
    const input = Math.max(usage.input, earlier?.input ?? 0);
    const cached = Math.max(usage.cached, earlier?.cached ?? 0);
    const output = Math.max(usage.output, earlier?.output ?? 0);
    if (key !== undefined) set(key, input, cached, output);
    if (alias !== undefined) set(alias, input, cached, output);
    return earlier;
  };
}
