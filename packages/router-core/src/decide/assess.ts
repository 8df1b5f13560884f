import type { Clock } from "@evenhand/jev-client/timing";
import { weightedLength } from "../intake/continuation.ts";
import { outboundOf } from "../intake/outbound.ts";
import { type Message, takeIn, type Unroutable } from "../intake/take-in.ts";
import type { Reader } from "../reading/reader.ts";
import type { Reading } from "../reading/reading.ts";
import { askOptionReader, runClassifier } from "../reading/take-reading.ts";
import { applyRules, type Ruling } from "../rules/apply-rules.ts";
import type { Situation } from "../situation.ts";

const MIN_TASK_LENGTH = 16;

/** Why no reader was asked. */
export type Skip = Unroutable | "too-short" | "settled" | "no-reader" | "withheld" | "paused";

/** All that is known about a message before any reader sees it. */
export interface Assessment {
  readonly message: Message;
  readonly ruling: Ruling;
  readonly situation: Situation;
  /** Null if the message is a task that the rules leave to a reader. */
  readonly skip: Skip | null;
}

export function assess(prompt: string, situation: Situation = {}): Assessment {
  const message = takeIn(prompt, situation);
  if (message.unroutable)
    return { message, ruling: applyRules(message.own), situation, skip: message.unroutable };

  const isShort = weightedLength(`${message.own} ${message.pasted}`) < MIN_TASK_LENGTH;
  const ruling = applyRules(message.own, isShort ? 0 : situation.failureStreak);
  if (ruling.route !== "direct") return { message, ruling, situation, skip: "settled" };
  // A few words ("the second", "port 8080") mostly answer the agent, so they must not end the task.
  if (isShort) return { message: { ...message, kind: "continuation" }, ruling, situation, skip: "too-short" };
  return { message, ruling, situation, skip: null };
}

/** The reading of a task, or why none was taken. Never rejects. */
export async function consult(
  reader: Reader | undefined,
  prompt: string,
  { message, skip }: Assessment,
  clock: Clock,
): Promise<Reading | Skip> {
  if (skip) return skip;
  if (!reader) return "no-reader";
  if (reader.kind === "classifier") return runClassifier(reader, message, clock);
  const outbound = outboundOf(prompt, message);
  return outbound.isWithheld ? "withheld" : askOptionReader(reader, outbound.state, clock);
}
