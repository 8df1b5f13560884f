import { systemClock } from "@evenhand/jev-client/timing";
import { CLAUDE_CODE } from "../hosts/claude-code.ts";
import { advise, type RouteOptions } from "./advise.ts";
import type { Assessment } from "./assess.ts";
import { consult } from "./consult.ts";
import { type Decision, decide } from "./decide.ts";

export const routePrompt = (prompt: string, options: RouteOptions = {}): Promise<Decision> =>
  advise(prompt, { host: CLAUDE_CODE, ...options });

export const routeAssessed = async (
  prompt: string,
  assessment: Assessment,
  { reader }: RouteOptions,
): Promise<Decision> =>
  decide(assessment, await consult(reader, prompt, assessment, systemClock), CLAUDE_CODE);
