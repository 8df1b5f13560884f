import { type Judge, openJudge } from "@evenhand/jev-client";
import type { HostProfile } from "../hosts/host-profile.ts";
import { NEUTRAL_HOST } from "../hosts/neutral.ts";
import type { PromptContext } from "../model/prompt-context.ts";
import type { Outbound } from "../prompt/outbound.ts";
import { judgeReader } from "../reading/poll.ts";
import type { Reader } from "../reading/reader.ts";
import { assess } from "./assess.ts";
import { consult, outboundFor } from "./consult.ts";
import { type Decision, decide } from "./decide.ts";

/** How to route one prompt. */
export interface RouteOptions extends PromptContext {
  /** Without a reader or a judge, the rules decide alone. */
  readonly reader?: Reader | undefined;
  /** A model to read with. Give the built-in reader too, and the judge is asked only when that sees some chance. */
  readonly judge?: Judge | undefined;
  /** The deadline of the judge's reading. Default 3,000. */
  readonly deadlineMs?: number;
  /** Whose names the advice uses. Default `NEUTRAL_HOST`. */
  readonly host?: HostProfile;
}

function readerOf({ reader, judge, deadlineMs }: RouteOptions): Reader | undefined {
  if (!judge) return reader;
  if (reader && reader.kind !== "classifier")
    throw new TypeError("Beside a judge, reader is its filter, so it must be a classifier.");
  return { ...judgeReader(openJudge({ judge }), deadlineMs), filter: reader };
}

/** Routes one prompt on its own. Whatever the reader does, this resolves, by the reader's deadline. */
export async function advise(prompt: string, options: RouteOptions = {}): Promise<Decision> {
  const { host = NEUTRAL_HOST } = options;
  const assessment = assess(prompt, options, host);
  return decide(assessment, await consult(readerOf(options), prompt, assessment), host);
}

/** Exactly what a reader outside the process would be sent; null if it would not be asked. Sends nothing. */
export function previewOutbound(prompt: string, options: RouteOptions = {}): Outbound | null {
  return outboundFor(prompt, assess(prompt, options, options.host));
}
