// Hosts change their formats without notice, and a schema for each row would cost more than parsing it.
import type { Found, Row } from "./entry.ts";

export const isRow = (value: unknown): value is Row =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asRow = (value: unknown): Row => (isRow(value) ? value : {});
export const asRows = (value: unknown): Row[] => (Array.isArray(value) ? value.filter(isRow) : []);
export const asText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

const MAX_COUNT = 2 ** 32;
const LATEST_TIME = Date.UTC(2200, 0);

/** A damaged count is none, so that it cannot swamp every sum. */
export function asCount(value: unknown, limit: number = MAX_COUNT): number {
  const count = typeof value === "string" ? Number(value) : value;
  return typeof count === "number" && Number.isInteger(count) && count > 0 && count < limit ? count : 0;
}

/** A damaged or unset time is none, so that it stretches no chart. */
export function asTime(value: unknown): number | undefined {
  const time = typeof value === "string" ? Date.parse(value) : Number.NaN;
  return time > 0 && time < LATEST_TIME ? time : undefined;
}

/** A string as it is, or the text blocks of a list joined with a newline. */
export function textOf(content: unknown): string {
  return (
    asText(content) ??
    asRows(content)
      .flatMap(({ text }) => asText(text) ?? [])
      .join("\n")
  );
}

export interface Call {
  readonly tool: string;
  readonly input: Row;
}

const WAITING_KEPT = 256;

/** What waits for a later row. The oldest is dropped, since an interrupted call never gets its result. */
export function createWaiting<T>(): { put(id: unknown, value: T): void; take(id: unknown): T | undefined } {
  const waiting = new Map<unknown, T>();
  return {
    put(id, value) {
      waiting.set(id, value);
      if (waiting.size > WAITING_KEPT) waiting.delete(waiting.keys().next().value);
    },
    take(id) {
      const value = waiting.get(id);
      waiting.delete(id);
      return value;
    },
  };
}

const ROUTER_LINE = /^(?:Cockpit|Evenhand) router: *(\w*)/gm;

/** The router's lines in a text that a host gave the agent, in the row of that id. */
export const routerLinesIn = (text: string, id: string | undefined): Found[] =>
  Array.from(text.matchAll(ROUTER_LINE), ([, topic = ""]) => ({
    type: "router-line",
    topic,
    id: id && `${id} ${topic}`,
  }));
