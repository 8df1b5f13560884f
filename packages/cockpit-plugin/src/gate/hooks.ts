import type {
  Engine,
  Next,
  On,
  PromptEvent,
  PromptResult,
  SpawnEvent,
  SpawnResult,
  TurnEnd,
} from "../host/api.ts";
import { gateCall, gatePrompt, NOT_A_READ, onGateCommand, refusalIn } from "./events.ts";
import { type GateJob, gateOf } from "./job.ts";

const AFTER_RESUME_MS = 500;

/** The hooks that are the gate's alone. */
export function registerGate(on: On, job: GateJob): void {
  on("command.run", { command: "jev-gate" }, async ($, event) => ({
    text: await onGateCommand(gateOf($, job), job.place.isInteractive, event),
    isTextDisplayOnly: true,
  }));

  on("turn.start", async (_, event, next) => {
    job.gate?.onAssignment(event.text, event.agentId);
    return next(event);
  });

  on("tool.call", { tool: NOT_A_READ }, async ($, event, next) => {
    const limits = { budgetMs: next.budget.ms, signal: next.signal };
    return gateCall(gateOf($, job), event, limits, (passed) => next(passed));
  }).catch(async ($, event, next) => {
    const deny = next.called ? undefined : refusalIn(gateOf($, job).onFailure(event.tool));
    return deny ? { deny } : next(event);
  });
}

// The host allows one hook for each of the events below, so `register.ts` holds it, and calls these.

export async function gateOnStart($: Engine, job: GateJob): Promise<void> {
  await $.command.register({
    name: "jev-gate",
    description: "The gate, which holds changes until a judgment is on record",
    argumentHint: "[off|observe|guide|enforce|status|summary|receipts|allow|help]",
    immediate: true,
  });
  await gateOf($, job).start();
}

export function gateOnEnd($: Engine, job: GateJob): Promise<void> {
  return gateOf($, job).end();
}

/** A conversation was cleared, compacted or resumed. Its rows cannot be read yet. */
export function gateOnLoad($: Engine, job: GateJob): void {
  if (job.gate) $.clock.after(AFTER_RESUME_MS, () => job.gate?.start());
}

export function gateOnCompacted($: Engine, job: GateJob): Promise<void> {
  return gateOf($, job).onCompacted();
}

/** `pass` hands the prompt to the router, and then to the host. */
export function gateOnPrompt(
  $: Engine,
  job: GateJob,
  event: PromptEvent,
  { budget, signal }: Pick<Next<PromptEvent, PromptResult>, "budget" | "signal">,
  pass: (event: PromptEvent) => Promise<PromptResult>,
): Promise<PromptResult> {
  return gatePrompt(gateOf($, job), event, { budgetMs: budget.ms, signal }, pass);
}

/** The reason to drop a prompt whose hook failed, if there is one. */
export function gateOnPromptFailure($: Engine, job: GateJob): string | undefined {
  return refusalIn(gateOf($, job).onFailure());
}

export function gateOnRequest(job: GateJob, agentId: string | undefined): void {
  job.gate?.onModelRequest(agentId);
}

/** The oldest host has no `turn.start` for a subagent. */
export function gateOnSpawned(job: GateJob, { prompt }: SpawnEvent, { agentId }: SpawnResult): void {
  if (agentId) job.gate?.onAssignment(prompt, agentId);
}

export function gateOnTurnEnd($: Engine, job: GateJob, { agentId }: TurnEnd): Promise<void> {
  return gateOf($, job).onTurnEnd(agentId);
}
