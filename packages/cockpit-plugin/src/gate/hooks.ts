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
  TurnEnd,
} from "../host/api.ts";
import { conversationOf, endConversation, type GateJob } from "./conversation.ts";
import { gateCall, gatePrompt, isOff, JUDGE_TOOL, onAssignment, onGateCommand } from "./events.ts";
import { enterJob } from "./job.ts";
import { settingsIn } from "./options.ts";

const AFTER_RESUME_MS = 500;
/** A `tool.call` hook would stop the host from moving a fetch to the background. Our own dialogs are questions. */
const HEARD_AS_CALLS = /^(?!(?:WebFetch|AskUserQuestion)$)/;

type CheckEvent = Pick<ToolEvent, "tool" | "tool_use_id" | "agentId"> & { readonly input: object };
type Hook<Event> = ($: Engine, event: Event, next: Next<Event, object>) => Promise<object>;
interface OwnEvents {
  (name: "tool.check", matcher: object, hook: Hook<CheckEvent>): unknown;
  (name: "classic.Stop", hook: Hook<object>): unknown;
}

/** The reason to refuse a call, or else a prompt, whose hook has thrown or run out of time. */
function refusalOf({ current, options }: GateJob, tool?: string): string | undefined {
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

  on("tool.call", { tool: HEARD_AS_CALLS }, async ($, event, next) => {
    if (isOff(job) && event.tool !== JUDGE_TOOL) return next(event);
    return gateCall(enterJob($, job), event, next.signal, () => next(event));
  }).catch(async (_, event, next) => {
    const deny = next.called ? undefined : refusalOf(job, event.tool);
    return deny ? { deny } : next(event);
  });

  // In a headless run, a row that is written once the last turn is complete never reaches the transcript.
  (on as On & OwnEvents)("classic.Stop", async ($, event, next) => {
    const current = job.place.isInteractive || isOff(job) ? undefined : enterJob($, job).current;
    current?.main.endRun({ willContinue: true });
    await current?.settle();
    return next(event);
  });

  (on as On & OwnEvents)("tool.check", { tool: "WebFetch" }, async ($, event, next) => {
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

// The host allows one hook for each of the events below, so `register.ts` holds it, and calls these.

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

/** The reason to drop a prompt whose hook failed, if there is one. */
export function gateOnPromptFailure(_: Engine, job: GateJob): string | undefined {
  return refusalOf(job);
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
