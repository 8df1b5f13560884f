import {
  CLAUDE_CODE_GATE_PROFILE,
  type Gate,
  judgesPrompts,
  type PromptOutcome,
} from "@evenhand/gate-policy";
import type { CommandEvent, PromptEvent, ToolEvent, ToolResult } from "../host/api.ts";
import { senderOf, withLines } from "../host/place.ts";
import { type Conversation, conversationOf, type EnteredJob, type GateJob } from "./conversation.ts";
import { askConsent, dialogsOf } from "./dialogs.ts";
import { refreshDigestKey } from "./digest-key.ts";

/** The host fixes its system prompt before the mode is known, so the policy travels with a prompt. */
const POLICY_REACH = "This policy applies only to a prompt that carries such a note.";

export const JUDGE_TOOL = CLAUDE_CODE_GATE_PROFILE.gate.judgeTool;

/** While it is off, the gate offers no tool, adds no text, stores nothing and waits for no host call. */
export const isOff = ({ current }: GateJob): boolean => current?.settings.loaded.config.mode === "off";

/** The lines for the agent. Each agent is given the policy once. */
function linesOf(
  { place }: GateJob,
  { policies }: Conversation,
  gate: Gate,
  outcome?: PromptOutcome,
): string[] {
  if (outcome?.kind !== "proceed") return [];
  const { policy, note, warning } = outcome;
  if (warning) place.host.log(warning);
  const isNew = policy !== undefined && policy !== policies.get(gate);
  if (policy) policies.set(gate, policy);
  return [isNew ? `${policy} ${POLICY_REACH}` : [], note ?? []].flat();
}

async function readyDigestKey(job: GateJob, { settings }: Conversation): Promise<void> {
  if (judgesPrompts(settings.loaded.config.mode))
    job.digestKey = await refreshDigestKey(job.place.host, job.digestKey);
}

export async function onGateCommand(job: EnteredJob, { args, origin }: CommandEvent): Promise<string> {
  const { place } = job;
  const sender = senderOf(origin);
  if (sender === "other") return "Only the person can run /jev-gate.";
  const { main, settings, rows, phase, subagents, settle } = await conversationOf(job);
  await settings.reread();
  // With nothing at work, the person means their next prompt, and not a turn that waits on a server.
  if (args.trim() === "allow" && phase !== "running" && subagents.size === 0) main.endRun();
  const reply = await main.runCommand(args, {
    configFile: settings.store(sender === "headless"),
    dialogs: place.isInteractive ? dialogsOf(() => place.host) : undefined,
    storedReceipts: () => rows.receipts,
    ignoredVariables: settings.ignoredVariables,
  });
  await settle();
  const text = reply?.text ?? "Nothing was changed.";
  // The terminal reads a reply as Markdown, in which a marked row begins a quotation and a table loses its shape.
  return place.isInteractive && text.includes("\n") ? `\n~~~\n${text}\n~~~` : text;
}

export async function gatePrompt(
  job: EnteredJob,
  event: PromptEvent,
  signal: AbortSignal,
): Promise<PromptEvent | { drop: string }> {
  const conversation = await conversationOf(job);
  const { main, settings, settle } = conversation;
  // A message that comes while a turn runs leaves the gate as it is.
  if (isOff(job) || event.turnId) return event;
  const goesOn = event.origin.kind === "task-notification" && main.state.turn !== null;
  conversation.hasBackgroundWork &&= goesOn;
  conversation.phase = "prompted";
  if (goesOn) return event;
  const reading = Promise.all([settings.reread(), readyDigestKey(job, conversation)]);
  // In `protect` the prompt waits for nothing. The file has been read long before the first call.
  if (settings.loaded.config.mode === "protect") void reading.then(settle);
  else await reading;
  const [outcome] = await Promise.all([main.beginPrompt(event.text, { signal }), settle()]);
  await settle();
  if (outcome.kind !== "stop") return withLines(event, linesOf(job, conversation, main, outcome));
  conversation.phase = "idle";
  return { drop: outcome.reason };
}

/** An agent starts on a text that `gatePrompt` has not seen: a subagent's assignment, or a prompt that was queued. */
export function onAssignment(job: GateJob, text: string, agentId: string | undefined): void {
  const { current } = job;
  if (!current || isOff(job)) return;
  if (agentId === undefined ? current.phase === "prompted" : current.subagents.has(agentId)) return;
  const gate = current.gateOf(agentId);
  gate.endRun();
  if (text) void gate.beginPrompt(text, { isDeferred: true });
}

export async function gateCall(
  job: EnteredJob,
  { tool: name, tool_use_id: id, agentId, ...input }: ToolEvent,
  signal: AbortSignal,
  run: () => Promise<ToolResult>,
): Promise<ToolResult> {
  // Only a wait through this hook's own `$` is free of its time limit.
  const { host } = job.place;
  const conversation = await conversationOf(job);
  const gate = conversation.gateOf(agentId);
  // The oldest host cannot take the tool back.
  if (name === JUDGE_TOOL && !judgesPrompts(conversation.settings.loaded.config.mode))
    return { deny: "Jev Gate wants no judgment in this mode, so nothing was asked." };
  if (!job.digestKey) await readyDigestKey(job, conversation);
  const verdict = await gate.reviewCall(
    { name, id, input },
    { signal, ask: (text) => askConsent(host, text) },
  );
  const lines = linesOf(job, conversation, gate, verdict.briefing);
  if (verdict.kind === "block") return { deny: [verdict.reason, ...lines].join("\n\n") };
  if (name === JUDGE_TOOL) {
    const { text, isError } = await gate.judge(input, { id, signal });
    await conversation.settle();
    return isError ? { deny: text } : { result: text };
  }
  const result = await run().finally(() => gate.callFinished(id));
  if (result.deny) return result;
  const { backgroundTaskId, taskId, isAsync } = (result.result ?? {}) as Record<string, unknown>;
  // The work will wake the agent again, so the turn lasts until the next prompt.
  if (backgroundTaskId || isAsync || (taskId && ["Monitor", "Workflow"].includes(name)))
    conversation.hasBackgroundWork = true;
  return withLines(result, lines);
}
