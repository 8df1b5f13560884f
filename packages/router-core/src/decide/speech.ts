import type { Feature, Route } from "../route.ts";
import type { Ground } from "../rules/ground.ts";

/** What the router says. Every text is fixed here, so no word of a prompt or a provider can reach one. */
export interface Speech {
  /** Advice goes to the agent, a notice to the person. */
  readonly effect: "advice" | "notice";
  readonly route: Exclude<Route, "direct">;
  readonly text: string;
  /** What the person can type to act on a notice. */
  readonly suggestion: string | null;
}

const ASK_OPUS = "ask Opus";
const RAISE_EFFORT = "/effort high";

function advice(route: Speech["route"], text: string): Speech {
  return { effect: "advice", route, text: `Cockpit router: ${route}. ${text}`, suggestion: null };
}

export const SCOUT_ADVICE: Speech = advice(
  "scout",
  "This task starts with a broad search: consider having the Explore subagent, with model haiku, locate the code first. Advisory only.",
);

export const DELEGATE_ADVICE: Speech = advice(
  "delegate",
  "This task has independent parts: consider giving each to a general-purpose subagent, with model sonnet, then verify their work. Advisory only.",
);

export const ARCHITECT_ADVICE: Speech = advice(
  "opus",
  "The person asked for Opus: consult the cockpit:architect subagent, giving it the objective, the question, the relevant files and the risk, then report its answer.",
);

export const EFFORT_NOTICE: Speech = {
  effect: "notice",
  route: "effort",
  text: `This reads like a hard bug. More effort may help: ${RAISE_EFFORT}`,
  suggestion: RAISE_EFFORT,
};

const READ_AS: Partial<Record<Feature | Ground, string>> = {
  security: "security-sensitive work",
  architecture: "an architecture decision",
  release: "a release",
  "repeated-failure": "a check that keeps failing",
};

function opusNotice(observation: string): Speech {
  const text = `${observation} Nothing was started; for a read-only Opus review, say "${ASK_OPUS}".`;
  return { effect: "notice", route: "opus", text, suggestion: ASK_OPUS };
}

export function noticeOfOpus(causes: readonly (Feature | Ground)[]): Speech {
  const named = [...new Set(causes)].flatMap((cause) => READ_AS[cause] ?? []);
  return opusNotice(`This reads like ${named.join(" and ")}.`);
}

export const SENSITIVE_CHANGE_NOTICE: Speech = opusNotice(
  "A security-sensitive file changed, so a review is owed.",
);
export const REPEATED_FAILURE_NOTICE: Speech = opusNotice("The same check keeps failing.");
export const REPEATED_FAILURE_EFFORT_NOTICE: Speech = {
  ...EFFORT_NOTICE,
  text: `The same check keeps failing. More effort may help: ${RAISE_EFFORT}`,
};
