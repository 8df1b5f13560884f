import { type HostWording, nameIn } from "../hosts/host-profile.ts";
import type { Ground } from "../model/ground.ts";
import type { Feature, Route } from "../model/route.ts";

/** What the router says. Every text is made of fixed words, so no word of a prompt or a provider can reach one. */
export interface Advice {
  /** `advice` goes to the agent, a `notice` to the person. */
  readonly effect: "advice" | "notice";
  readonly route: Exclude<Route, "direct">;
  readonly text: string;
  /** What the person can type to act on a notice. */
  readonly suggestion: string | null;
}

export function toAgent(
  host: HostWording,
  route: Advice["route"],
  text: string,
  subject: string = nameIn(host, route),
): Advice {
  return { effect: "advice", route, text: `${host.product} router: ${subject}. ${text}`, suggestion: null };
}

export const scoutAdvice = (host: HostWording): Advice =>
  toAgent(
    host,
    "scout",
    `This task starts with a broad search: consider having ${host.scout} locate the code first. Advisory only.`,
  );

export const delegateAdvice = (host: HostWording): Advice =>
  toAgent(
    host,
    "delegate",
    `This task has independent parts: consider giving each to ${host.worker}, then verify their work. Advisory only.`,
  );

export const architectAdvice = (host: HostWording): Advice =>
  toAgent(
    host,
    "opus",
    `The person asked for ${host.adviser}: consult ${host.architect}, giving it the objective, the question, the relevant files and the risk, then report its answer.`,
  );

export const effortAdvice = (host: HostWording): Advice =>
  toAgent(
    host,
    "effort",
    `The person accepted ${host.moreEffort ?? "more effort"} for the task at hand, and it now applies. Go on with that task, or say that it is done.`,
  );

export const EFFORT_NOTICE: Advice = {
  effect: "notice",
  route: "effort",
  text: "This reads like a hard bug. More effort may help.",
  suggestion: null,
};

export function reviewNotice({ adviser }: HostWording, observation: string): Advice {
  const review = adviser === "Opus" ? "Opus review" : "review";
  const text = `${observation} Nothing was started; for a read-only ${review}, say "ask ${adviser}".`;
  return { effect: "notice", route: "opus", text, suggestion: `ask ${adviser}` };
}

const READ_AS: Partial<Record<Feature | Ground, string>> = {
  security: "security-sensitive work",
  architecture: "an architecture decision",
  release: "a release",
  "repeated-failure": "a check that keeps failing",
};

export function readsLike(causes: readonly (Feature | Ground)[]): string {
  return `This reads like ${[...new Set(causes)].flatMap((cause) => READ_AS[cause] ?? []).join(" and ")}.`;
}
