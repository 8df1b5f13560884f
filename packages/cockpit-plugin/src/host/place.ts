import type { Engine } from "./api.ts";
import { type Host, hostOf } from "./host.ts";
import { createStatusLine, type StatusLine } from "./status-line.ts";

/** What both jobs share. */
export interface Place {
  readonly statusLine: StatusLine;
  /** Made from the latest hook's `$`: a call through the running hook's own does not count against its time. */
  host: Host;
  isInteractive: boolean;
}

export function createPlace(): Place {
  // Every hook calls `enter` before it uses the host.
  const place = { statusLine: createStatusLine(() => place), isInteractive: false } as Place;
  return place;
}

export function enter($: Engine, place: Place): void {
  place.host = hostOf($);
}
