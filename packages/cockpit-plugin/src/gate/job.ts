import type { Engine } from "../host/api.ts";
import { enter, type Place } from "../host/place.ts";
import { type GateCalls, gateCallsOf } from "./calls.ts";
import type { Conversation } from "./conversation.ts";
import type { Choices } from "./settings.ts";

/** All that the gate keeps. Its conversation is opened by the first hook that needs it. */
export interface GateJob {
  readonly place: Place;
  /** From the person's own settings: the host ignores a project's plugin options. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Made from the latest hook's `$`. */
  calls?: GateCalls;
  opening?: Promise<Conversation> | undefined;
  current?: Conversation | undefined;
  /** The judge tool, while the model is offered it. The oldest host cannot take a tool back. */
  tool?: Promise<{ dispose?(): Promise<void> } | undefined> | undefined;
  /** What a headless run chose lasts through its `/clear`. */
  choices?: Choices | undefined;
  digestKey?: string | undefined;
}

export type EnteredJob = GateJob & { readonly calls: GateCalls };

export function enterJob($: Engine, job: GateJob): EnteredJob {
  enter($, job.place);
  return Object.assign(job, { calls: gateCallsOf($) });
}
