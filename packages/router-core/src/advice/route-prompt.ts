import { type Clock, systemClock } from "@evenhand/jev-client/timing";
import { DEFAULT_HOST } from "../hosts/default-host.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import { NEUTRAL_HOST } from "../hosts/neutral.ts";
import type { PromptContext } from "../model/prompt-context.ts";
import { type Outbound, outboundOf } from "../prompt/outbound.ts";
import type { Reader } from "../reading/reader.ts";
import { type Assessment, assess } from "./assess.ts";
import { consult, subjectsOf } from "./consult.ts";
import { type Decision, decide } from "./decide.ts";

/** How to route one prompt. */
export interface RouteOptions extends PromptContext {
  /** Without one, the rules decide alone. */
  readonly reader?: Reader | undefined;
  /** Whose names the advice uses. */
  readonly host?: HostProfile;
  readonly clock?: Clock;
}

/**
 * Routes one prompt on its own, in neutral wording unless `host` is given. Whatever the reader does, this resolves, by
 * the reader's deadline.
 */
export async function advise(prompt: string, options: RouteOptions = {}): Promise<Decision> {
  const { reader, clock, host = NEUTRAL_HOST, ...situation } = options;
  return routeAssessed(prompt, assess(prompt, situation, host), { reader, clock, host });
}

/** As `advise`, with the wording of `DEFAULT_HOST` unless `host` is given. */
export function routePrompt(prompt: string, options: RouteOptions = {}): Promise<Decision> {
  return advise(prompt, { ...options, host: options.host ?? DEFAULT_HOST });
}

export async function routeAssessed(
  prompt: string,
  assessment: Assessment,
  { reader, clock = systemClock, host = DEFAULT_HOST }: RouteOptions,
): Promise<Decision> {
  return decide(assessment, await consult(reader, prompt, assessment, clock), host);
}

/** Exactly what a reader outside the process would be sent; null if it would not be asked. Sends nothing. */
export function previewOutbound(prompt: string, situation: PromptContext = {}): Outbound | null {
  return previewAssessed(prompt, assess(prompt, situation));
}

export function previewAssessed(prompt: string, assessment: Assessment): Outbound | null {
  return subjectsOf(assessment).length > 0 ? outboundOf(prompt, assessment.message) : null;
}
