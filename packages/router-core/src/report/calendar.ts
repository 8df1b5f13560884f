import type { Day } from "./report.ts";

/** Every time zone's midnight falls on a multiple of this. */
const QUARTER_HOUR_MS = 900_000;

const twoDigits = (value: number): string => String(value).padStart(2, "0");

/** In local time, as 2026-01-31. */
const dayOf = (date: Date): string =>
  `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;

/** The day of that week's Monday. */
export function weekOf(at: number): string {
  const date = new Date(at);
  date.setDate(date.getDate() - ((date.getDay() + 6) % 7));
  return dayOf(date);
}

/** In local time, as 2026-01-31 09:05. */
export function minuteOf(at: string | null): string {
  if (at === null) return "-";
  const date = new Date(at);
  return `${dayOf(date)} ${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}

export interface Calendar {
  add(at: number | undefined, field: Exclude<keyof Day, "day">, amount: number): void;
  days(): Day[];
}

export function createCalendar(): Calendar {
  const days = new Map<string, Day>();
  let last: { readonly quarter: number; readonly counts: Day } | undefined;
  return {
    add(at, field, amount) {
      if (at === undefined) return;
      const quarter = Math.floor(at / QUARTER_HOUR_MS);
      if (last?.quarter !== quarter) {
        const day = dayOf(new Date(at));
        last = { quarter, counts: days.get(day) ?? { day, tasks: 0, stuck: 0, tokens: 0 } };
        days.set(day, last.counts);
      }
      last.counts[field] += amount;
    },
    days: () => [...days.values()].sort((a, b) => (a.day < b.day ? -1 : 1)),
  };
}
