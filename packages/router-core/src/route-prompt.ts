import { type Clock, systemClock } from "@evenhand/jev-client/timing";
import { type Assessment, assess, consult } from "./decide/assess.ts";
import { type Decision, decide } from "./decide/decide.ts";
import { type Outbound, outboundOf } from "./intake/outbound.ts";
import type { Reader } from "./reading/reader.ts";
import type { Situation } from "./situation.ts";

export interface RouteOptions extends Situation {
  /** Without one, the rules decide alone. */
  readonly reader?: Reader | undefined;
  readonly clock?: Clock;
}

/** Routes one prompt on its own. Whatever the reader does, this resolves, by the reader's deadline. */
export async function routePrompt(prompt: string, options: RouteOptions = {}): Promise<Decision> {
  const { reader, clock, ...situation } = options;
  return routeAssessed(prompt, assess(prompt, situation), reader, clock);
}

export async function routeAssessed(
  prompt: string,
  assessment: Assessment,
  reader: Reader | undefined,
  clock: Clock = systemClock,
): Promise<Decision> {
  return decide(assessment, await consult(reader, prompt, assessment, clock));
}

/** Exactly what a reader outside the process would be sent; null if it would not be asked. Sends nothing. */
export function previewOutbound(prompt: string, situation: Situation = {}): Outbound | null {
  return previewAssessed(prompt, assess(prompt, situation));
}

export function previewAssessed(prompt: string, { message, skip }: Assessment): Outbound | null {
  return skip ? null : outboundOf(prompt, message);
}
