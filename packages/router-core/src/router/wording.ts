// What the person is shown of a conversation: the status line, the offer's row, and the notice of an answer.
import { lastFailure } from "../activity/evidence.ts";
import { isWarning, statusOf, stuckRowOf } from "../activity/turn-wording.ts";
import { type HostWording, nameIn } from "../hosts/host-profile.ts";
import type { Action, Topic } from "./choices.ts";
import type { AnswerRecord } from "./record-formats.ts";
import type { Offer, RouterState } from "./state.ts";

/** A row for the person to see until their next message. One with no choices is answered by a command that it names. */
export interface OfferView {
  readonly title: string;
  readonly choices: readonly { readonly answer: Action; readonly label: string; readonly key: string }[];
}

// 1 to 5 stay free for the agent's own numbered questions. No key makes a standing choice: a digit may be a slip.
const CHOICES: OfferView["choices"] = [
  { answer: "effort", label: "More effort", key: "6" },
  { answer: "review", label: "Architect review", key: "7" },
];

export const OCCASIONS: Readonly<Record<Topic, string>> = {
  effort: "on a hard bug or a complaint",
  review: "for security, design or a release",
  stuck: "when a task is stuck",
};

/** The mode and its reader's health: `JEV · CONNECTED`. */
export function labelOf(
  { mode, link: { status, provider, failure } }: RouterState,
  host: HostWording,
): string {
  const name = nameIn(host, mode).toUpperCase();
  if (mode === "off") return name;
  if (status === "unchecked") return `${name} · SELECTED`;
  if (status !== "connected") return `${name} · ${status.toUpperCase()} (${failure})`;
  if (mode === "builtin" || mode === "nobodywho") return `${name} · LOCAL`;
  return provider === null || provider === mode ? `${name} · CONNECTED` : `${name} · CONNECTED (${provider})`;
}

/** Facts alone. The mode shows only while its reader fails. */
export function statusLineOf(
  state: RouterState,
  host: HostWording,
): { text: string | undefined; isWarning: boolean } {
  const { mode, link, facts, owed, task } = state;
  const parts = [
    statusOf(facts),
    owed.length > 0 && "review owed",
    task.raised && "more effort for this task",
    link.failure && `${labelOf(state, host)}, see ${host.command}`,
  ];
  return {
    text: (mode !== "off" && parts.filter(Boolean).join(" · ")) || undefined,
    isWarning: isWarning(facts) || owed.length > 0 || link.failure !== null,
  };
}

function titleOf({ topic, cause }: Offer, { task, complaints }: RouterState): string {
  if (topic === "review") return "Worth a review?";
  if (topic === "effort") return cause === "complaint" ? "Not working?" : "A hard bug?";
  const failure = lastFailure(task.evidence);
  const failing = failure && (cause === "check" || failure.test) ? [stuckRowOf(failure)] : [];
  return `Stuck? ${[...(cause === "complaint" ? [`${complaints} tries have not worked`] : []), ...failing].join(", and ")}.`;
}

export function viewOf(state: RouterState, { command }: HostWording): OfferView | undefined {
  const { offer, isAskingAuto } = state;
  if (offer && !offer.held)
    return {
      title: titleOf(offer, state),
      choices: CHOICES.filter(({ answer }) => offer.actions.includes(answer)),
    };
  return isAskingAuto
    ? { title: `Raise the effort by itself next time? For yes, type ${command} auto`, choices: [] }
    : undefined;
}

export function howToAccept({ actions }: Offer, { adviser }: HostWording): string {
  const words = actions.map((action) => (action === "effort" ? '"more effort"' : `"ask ${adviser}"`));
  return `Say ${words.join(" or ")} to take it up.`;
}

export function describeAnswer(
  { topic, answer, isStanding }: AnswerRecord,
  action: Action | undefined,
  { command, moreEffort = "more effort" }: HostWording,
): string | undefined {
  const undo = `To be asked again: ${command} ${action === "effort" ? "auto off" : `offers ${topic} ask`}`;
  if (answer === "never") return `No more offers ${OCCASIONS[topic]}. ${undo}`;
  if (!action) return undefined;
  const taken =
    action === "effort"
      ? `${moreEffort.charAt(0).toUpperCase()}${moreEffort.slice(1)} for this task`
      : "The agent is to consult the architect";
  if (isStanding) return `${taken}, as you chose. ${undo}`;
  if (answer === "always") return `${taken}, and from now on ${OCCASIONS[topic]}. ${undo}`;
  return action === "effort" ? `${taken}; no setting changes.` : `${taken}.`;
}
