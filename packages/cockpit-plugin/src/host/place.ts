// What both jobs share: the host, its status line, and how it tells who speaks.
import type { Sender } from "@evenhand/router-core";
import type { Engine, Origin } from "./api.ts";
import { type Host, hostOf } from "./host.ts";

export interface Place {
  /** Made from the latest hook's `$`: a call through the running hook's own does not count against its time. */
  host: Host;
  isInteractive: boolean;
  readonly statusLine: {
    show(job: "router" | "gate", text: string | undefined, isWarning: boolean): void;
    /** The labels that are no warning. */
    footer(): string[];
  };
}

export function createPlace(): Place {
  const warnings: Record<string, string | undefined> = { router: undefined, gate: undefined };
  const labels = { ...warnings };
  const shown = (texts: typeof labels): string[] => Object.values(texts).flatMap((text) => text || []);
  const statusLine: Place["statusLine"] = {
    show(job, text, isWarning) {
      const { host, isInteractive } = place;
      // The host puts a warning sign before its status line, so a healthy label goes in the footer.
      const isInFooter = isInteractive && !isWarning;
      const warning = isInFooter ? undefined : text;
      const label = isInFooter ? text && (job === "router" ? `cockpit: ${text}` : text) : undefined;
      if (warnings[job] === warning && labels[job] === label) return;
      warnings[job] = warning;
      labels[job] = label;
      host.status(shown(warnings).join(" | ") || undefined);
      if (isInteractive) host.redraw();
    },
    footer: () => shown(labels),
  };
  // Every hook calls `enter` before it uses the host.
  const place = { statusLine, isInteractive: false } as Place;
  return place;
}

export function enter($: Engine, place: Place): void {
  place.host = hostOf($);
}

const SENDERS = new Map<string, Sender>([
  ["composer", "terminal"],
  ["bridge", "remote"],
  ["sdk", "headless"],
]);

/** An allow-list: the host has many more origins, and adds to them. */
export const senderOf = ({ kind }: Origin): Sender => SENDERS.get(kind) ?? "other";

/** Adds lines for the agent to a prompt or a tool's result, after other plugins' own. */
export function withLines<T extends { readonly context?: readonly string[] }>(
  value: T,
  lines: readonly string[],
): T {
  return lines.length > 0 ? { ...value, context: [...(value.context ?? []), ...lines] } : value;
}
