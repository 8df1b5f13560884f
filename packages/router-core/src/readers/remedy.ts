import { explainFailure } from "@evenhand/jev-client";
import type { HostProfile } from "../hosts/host-profile.ts";

/** For the failures that are not a judge's. */
const REMEDIES: Readonly<Record<string, string>> = {
  not_installed: "Install NobodyWho's `decision` program and put it on PATH, or use the builtin reader.",
  jev_disabled: "Jev is switched off in `decision`. Name a configuration folder in which it is on.",
  jev_unavailable: "`decision` has no Jev key or no network. Check its key file.",
  local_model_unavailable: "Download a model with `decision local pull`.",
  host_too_old:
    "Direct Jev needs a host that can refuse redirects. Update the host, or go through `decision`.",
  project_sets_network:
    "The project's settings set a proxy or TLS variable, which could move the endpoint. Remove it there.",
  project_sets_home:
    "The project's settings set HOME, which could swap the program's configuration. Remove it there.",
  not_offered: "This host cannot run that reader. Choose another mode.",
  not_recorded: "Record these rows again.",
};

/** A record's codes for two of a judge's failures. */
const JUDGES_CODES: Readonly<Record<string, string>> = {
  content_refused: "refusal",
  malformed_reply: "invalid_answer",
};

/** What to do about a failure code, in one fixed sentence or two. `provider` is the reader's. */
export function remedyFor(failure: string, host?: HostProfile, provider = ""): string {
  const remedies = { ...REMEDIES, ...host?.router.remedies };
  if (Object.hasOwn(remedies, failure)) return remedies[failure] as string;
  const judge = { provider: provider === "haiku" ? "host" : provider };
  return explainFailure(JUDGES_CODES[failure] ?? failure, judge) ?? "Check the reader's set-up.";
}
