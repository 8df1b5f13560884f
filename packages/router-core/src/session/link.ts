import { afterFailure, HEALTHY, type Health, isPaused } from "@evenhand/jev-client/timing";
import type { Mode } from "../mode.ts";
import type { Probe } from "../reading/probe.ts";
import type { Reading } from "../reading/reading.ts";

/** What has been observed of the selected reader. */
export interface Link {
  readonly status: "unchecked" | "connected" | "failing" | "unavailable";
  readonly provider: string | null;
  readonly failure: string | null;
  readonly health: Health;
}

export const UNCHECKED: Link = { status: "unchecked", provider: null, failure: null, health: HEALTHY };

export function linkAfterProbe({ provider, failure }: Probe): Link {
  return { status: failure ? "unavailable" : "connected", provider, failure, health: HEALTHY };
}

export function linkAfterFailure(link: Link, failure: string, now: number): Link {
  const health = afterFailure(link.health, now);
  const isDown = link.status === "unavailable" || isPaused(health, now);
  return { ...link, status: isDown ? "unavailable" : "failing", failure, health };
}

/** A reading that fails the floor or the cap still shows that the reader is up. */
export function linkAfterReading(link: Link, { provider, failure }: Reading, now: number): Link {
  if (failure === "content_refused") return link;
  return failure
    ? linkAfterFailure(link, failure, now)
    : { status: "connected", provider, failure, health: HEALTHY };
}

export function labelOf(mode: Mode, { status, provider, failure }: Link): string {
  const name = mode.toUpperCase();
  if (mode === "off") return name;
  if (status === "unchecked") return `${name} · SELECTED`;
  if (status !== "connected") return `${name} · ${status.toUpperCase()} (${failure})`;
  if (mode === "builtin" || mode === "nobodywho") return `${name} · LOCAL`;
  return provider === null || provider === mode ? `${name} · CONNECTED` : `${name} · CONNECTED (${provider})`;
}
