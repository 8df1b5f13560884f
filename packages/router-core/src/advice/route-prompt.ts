import { systemClock } from "@evenhand/jev-client/timing";
import { DEFAULT_HOST } from "../hosts/default-host.ts";
import { advise, type RouteOptions } from "./advise.ts";
import type { Assessment } from "./assess.ts";
import { consult } from "./consult.ts";
import { type Decision, decide } from "./decide.ts";

export { advise, previewOutbound } from "./advise.ts";
export const routePrompt = (prompt: string, options: RouteOptions = {}): Promise<Decision> =>
  advise(prompt, { ...options, host: options.host ?? DEFAULT_HOST });

export const routeAssessed = async (
  prompt: string,
  assessment: Assessment,
  { reader }: RouteOptions,
): Promise<Decision> =>
  decide(assessment, await consult(reader, prompt, assessment, systemClock), DEFAULT_HOST);
