import { CLAUDE_CODE_GATE_PROFILE, type ConversationGate, openConversationGate } from "@evenhand/gate-policy";
import type { Engine } from "../host/api.ts";
import { enter, type Place } from "../host/place.ts";
import { type GateCalls, gateCallsOf } from "./calls.ts";
import { gatePorts } from "./gate-ports.ts";

/** All that the gate keeps. It is opened by the first hook that needs it. */
export interface GateJob {
  readonly place: Place;
  /** From the person's own settings: the host ignores a project's plugin options. */
  readonly options: Readonly<Record<string, unknown>>;
  calls?: GateCalls;
  gate?: ConversationGate;
}

export function gateOf($: Engine, job: GateJob): ConversationGate {
  enter($, job.place);
  job.calls = gateCallsOf($);
  job.gate ??= openConversationGate({
    profile: CLAUDE_CODE_GATE_PROFILE,
    options: job.options,
    ports: gatePorts(job.place, () => job.calls as GateCalls),
  });
  return job.gate;
}
