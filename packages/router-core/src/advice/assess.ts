import type { HostProfile } from "../hosts/host-profile.ts";
import type { PromptContext } from "../model/prompt-context.ts";
import { applyRules, type RuleResult } from "../prompt/apply-rules.ts";
import { weightedLength } from "../prompt/clip.ts";
import { namesNoSubject } from "../prompt/replies.ts";
import { type Message, takeIn } from "../prompt/take-in.ts";

const MIN_TASK_LENGTH = 16;

/** Why no reader was asked. */
export type Skip =
  | NonNullable<Message["unroutable"]>
  | "too-short"
  | "settled"
  | "no-reader"
  | "withheld"
  | "paused"
  | "filtered";

/** All that is known about a message before any reader sees it. */
export interface Assessment {
  readonly message: Message;
  readonly ruling: RuleResult;
  readonly situation: PromptContext;
  /** Null if the message is a task that the rules leave to a reader. */
  readonly skip: Skip | null;
}

/** Intake and the rules. Pure, and linear in the prompt. */
export function assess(prompt: string, situation: PromptContext = {}, host?: HostProfile): Assessment {
  return assessMessage(takeIn(prompt, situation, host?.wrappers), situation);
}

/** "Ask Opus", with no subject of its own, is about the task before it. */
function isBareRequest({ own, pasted }: Message, { grounds, matches }: RuleResult): boolean {
  if (grounds.join() !== "asked" || pasted !== "") return false;
  return namesNoSubject(matches.reduce((rest, { words }) => rest.replace(words, " "), own.toLowerCase()));
}

export function assessMessage(message: Message, situation: PromptContext): Assessment {
  if (message.unroutable) {
    const ruling = applyRules(message.own);
    // Strong wording outranks the learned kind, though not by describing a failure that is already being worked on.
    const isStrong = ruling.grounds.length > 0 || (ruling.features.length > 0 && !message.isStuck);
    const isTask = message.unroutable === "follow-up" && isStrong && !isBareRequest(message, ruling);
    if (!isTask) return { message, ruling, situation, skip: message.unroutable };
    const task: Message = { ...message, kind: "task", unroutable: null, isStuck: false };
    return { message: task, ruling, situation, skip: "settled" };
  }

  const isShort = weightedLength(`${message.own} ${message.pasted}`) < MIN_TASK_LENGTH;
  const ruling = applyRules(message.own, isShort ? 0 : situation.failureStreak);
  if (isBareRequest(message, ruling))
    return { message: { ...message, kind: "continuation" }, ruling, situation, skip: "follow-up" };
  if (ruling.route !== "direct") return { message, ruling, situation, skip: "settled" };
  // A few words ("the second", "port 8080") mostly answer the agent, so they must not end the task.
  if (isShort) return { message: { ...message, kind: "continuation" }, ruling, situation, skip: "too-short" };
  return { message, ruling, situation, skip: null };
}
