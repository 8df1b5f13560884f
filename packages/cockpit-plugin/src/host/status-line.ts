import type { Host } from "./host.ts";

type Job = "router" | "gate";

/** The one status line and footer, which both jobs write to. */
export interface StatusLine {
  show(job: Job, text: string | undefined, isWarning: boolean): void;
  /** The labels that are no warning. */
  footer(): string[];
}

/** The host puts a warning sign before its status line, so a healthy label goes in the footer. */
export function createStatusLine(place: () => { host: Host; isInteractive: boolean }): StatusLine {
  const labels: Record<Job, { text?: string | undefined; isInFooter?: boolean }> = { router: {}, gate: {} };
  return {
    show(job, text, isWarning) {
      const { host, isInteractive } = place();
      const isInFooter = isInteractive && !isWarning;
      if (text === labels[job].text && (!text || isInFooter === labels[job].isInFooter)) return;
      labels[job] = { text, isInFooter };
      const shown = Object.values(labels).flatMap((label) =>
        label.text && !label.isInFooter ? label.text : [],
      );
      host.status(shown.join(" | ") || undefined);
      if (isInteractive) host.redraw();
    },
    footer: () =>
      Object.entries(labels).flatMap(([job, { text, isInFooter }]) =>
        text && isInFooter ? (job === "router" ? `cockpit: ${text}` : text) : [],
      ),
  };
}
