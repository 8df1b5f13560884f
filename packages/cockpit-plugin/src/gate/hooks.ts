import { CLAUDE_CODE_GATE_PROFILE, refusalOnFailure } from "@evenhand/gate-policy";
import type {
  Engine,
  Next,
  On,
  PromptEvent,
  PromptResult,
  SpawnEvent,
  SpawnResult,
  ToolEvent,
  ToolResult,
  TurnEnd,
} from "../host/api.ts";
import { conversationOf, endConversation, type GateJob } from "./conversation.ts";
import { gateCall, gatePrompt, isOff, JUDGE_TOOL, onAssignment, onGateCommand } from "./events.ts";
import { enterJob } from "./job.ts";
import { settingsIn } from "./options.ts";

const AFTER_RESUME_MS = 500;

type CheckEvent = Pick<ToolEvent, "tool" | "tool_use_id" | "agentId"> & { readonly input: object };
type Hook<Event> = ($: Engine, event: Event, next: Next<Event, object>) => Promise<object>;
type OnCheck = (name: "tool.check", matcher: object, hook: Hook<CheckEvent>) => unknown;

/** The reason to refuse a call, or else a prompt, whose hook has thrown or run out of time. */
export function refusalOf({ current, options }: GateJob, tool?: string): string | undefined {
  const config = current?.settings.loaded.config ?? settingsIn(options);
  return refusalOnFailure(CLAUDE_CODE_GATE_PROFILE, config, tool);
}

/** The hooks that are the gate's alone. */
export function registerGate(on: On, job: GateJob): void {
  on("command.run", { command: "jev-gate" }, async ($, event) => ({
    text: await onGateCommand(enterJob($, job), event),
    isTextDisplayOnly: true,
  }));

  on("turn.start", async ($, event, next) => {
    onAssignment(enterJob($, job), event.text, event.agentId);
    return next(event);
  });

  (on as On & OnCheck)("tool.check", { tool: "WebFetch" }, async ($, event, next) => {
    if (isOff(job) || !event.tool_use_id) return next(event);
    const call = {
      ...event.input,
      tool: event.tool,
      tool_use_id: event.tool_use_id,
      agentId: event.agentId,
    } as ToolEvent;
    const { deny } = await gateCall(enterJob($, job), call, next.signal, async () => ({}));
    return deny ? { decision: "deny", reason: deny } : next(event);
  });
}

// Both jobs need the events below, and each hook costs time, so `register.ts` holds it, and calls these.

export async function gateOnStart($: Engine, job: GateJob): Promise<void> {
  const registering = $.command.register({
    name: "jev-gate",
    description: "The gate, which asks before a call loses your work or breaks a rule",
    argumentHint: "[protect|off|observe|guide|enforce|test|status|summary|receipts|allow|help]",
    immediate: true,
  });
  await Promise.all([registering, conversationOf(enterJob($, job))]);
}

export function gateOnEnd($: Engine, job: GateJob): Promise<void> {
  return endConversation(enterJob($, job));
}

/** A conversation was cleared, compacted or resumed. Its rows cannot be read yet. */
export function gateOnLoad($: Engine, job: GateJob): void {
  const entered = job.calls && enterJob($, job);
  if (entered) $.clock.after(AFTER_RESUME_MS, () => conversationOf(entered).catch(() => {}));
}

/** The host has dropped earlier rows and messages. */
export async function gateOnCompacted($: Engine, job: GateJob): Promise<void> {
  const { current } = enterJob($, job);
  current?.policies.delete(current.main);
  current?.rows.markLost();
  await current?.settle();
}

/** `pass` hands the prompt to the router, and then to the host. */
export async function gateOnPrompt(
  $: Engine,
  job: GateJob,
  event: PromptEvent,
  { signal }: Pick<Next<PromptEvent, PromptResult>, "signal">,
  pass: (event: PromptEvent) => Promise<PromptResult>,
): Promise<PromptResult> {
  const gated = isOff(job) ? event : await gatePrompt(enterJob($, job), event, signal);
  return "drop" in gated ? gated : pass(gated);
}

/** `run` hands the call to the host, and then its result to the router. */
export function gateOnCall(
  $: Engine,
  job: GateJob,
  event: ToolEvent,
  signal: AbortSignal,
  run: () => Promise<ToolResult>,
): Promise<ToolResult> {
  return isOff(job) && event.tool !== JUDGE_TOOL ? run() : gateCall(enterJob($, job), event, signal, run);
}

/** The main agent has answered, and its turn may or may not go on. */
export async function gateOnAnswer($: Engine, job: GateJob): Promise<void> {
  const current = isOff(job) ? undefined : enterJob($, job).current;
  current?.main.endRun({ willContinue: true });
  await current?.settle();
}

export function gateOnRequest({ current }: GateJob, agentId: string | undefined): void {
  if (current && agentId === undefined) current.phase = "running";
  (agentId === undefined ? current?.main : current?.subagents.get(agentId))?.modelCalled();
}

/** The oldest host has no `turn.start` for a subagent. */
export function gateOnSpawned(job: GateJob, { prompt }: SpawnEvent, { agentId }: SpawnResult): void {
  if (agentId) onAssignment(job, prompt, agentId);
}

export async function gateOnTurnEnd($: Engine, job: GateJob, { agentId }: TurnEnd): Promise<void> {
  const { current } = enterJob($, job);
  if (!current) return;
  if (agentId !== undefined) return void current.subagents.delete(agentId);
  current.phase = "idle";
  current.main.endRun({ willContinue: current.hasBackgroundWork });
  if (!isOff(job)) void current.settle();
}
