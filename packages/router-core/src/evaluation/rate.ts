export interface Rate {
  readonly count: number;
  readonly of: number;
  /** Null where there was nothing to count. */
  readonly rate: number | null;
  /** The 95% Wilson interval. */
  readonly interval: readonly [low: number, high: number] | null;
}

const Z = 1.959964;

export function rateOf(count: number, of: number): Rate {
  if (of === 0) return { count, of, rate: null, interval: null };
  const centre = (count + Z ** 2 / 2) / (of + Z ** 2);
  const margin = (Z / (of + Z ** 2)) * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4);
  return {
    count,
    of,
    rate: count / of,
    interval: [Math.max(0, centre - margin), Math.min(1, centre + margin)],
  };
}

export function shareOf<T>(items: readonly T[], holds: (item: T) => boolean): Rate {
  return rateOf(items.filter(holds).length, items.length);
}
