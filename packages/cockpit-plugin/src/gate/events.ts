import {
  CLAUDE_CODE_GATE_PROFILE,
  type ConversationGate,
  type HookLimits,
  type HookVerdict,
} from "@evenhand/gate-policy";
import type { CommandEvent, PromptEvent, PromptResult, ToolEvent, ToolResult } from "../host/api.ts";
import { senderOf } from "../host/sender.ts";
import { withLines } from "../host/with-lines.ts";

const READS = Object.entries(CLAUDE_CODE_GATE_PROFILE.tools).flatMap(([name, { does }]) =>
  does === "read" ? name : [],
);
/** A hook that matches a web fetch stops the host from moving it to the background, so reads are left out. */
export const NOT_A_READ = new RegExp(`^(?!(?:${READS.join("|")})$)`);

const COMMANDERS = { terminal: "person", remote: "person", headless: "unattended", other: "other" } as const;

export async function onGateCommand(
  gate: ConversationGate,
  isInteractive: boolean,
  { args, origin }: CommandEvent,
): Promise<string> {
  const text = (await gate.runCommand(args, COMMANDERS[senderOf(origin)]))?.text ?? "Nothing was changed.";
  // The terminal reads a reply as Markdown, in which a marked row begins a quotation and a table loses its shape.
  return isInteractive && text.includes("\n") ? `\n~~~\n${text}\n~~~` : text;
}

export async function gatePrompt(
  gate: ConversationGate,
  event: PromptEvent,
  limits: HookLimits,
  next: (event: PromptEvent) => Promise<PromptResult>,
): Promise<PromptResult> {
  const news = event.origin.kind === "task-notification" ? "background-work" : undefined;
  const verdict = await gate.onPrompt({ text: event.text, joins: event.turnId ? "turn" : news }, limits);
  return verdict.kind === "refuse" ? { drop: verdict.reason } : next(withLines(event, verdict.lines));
}

export async function gateCall(
  gate: ConversationGate,
  event: ToolEvent,
  limits: HookLimits,
  next: (event: ToolEvent) => Promise<ToolResult>,
): Promise<ToolResult> {
  const { tool: name, tool_use_id: id, agentId: agent, ...input } = event;
  const verdict = await gate.onCall({ name, id, agent, input }, limits);
  if (verdict.kind === "refuse") return { deny: verdict.reason };
  if (verdict.kind === "answer") return { result: verdict.text };
  const result = await next(event);
  if (result.deny) return result;
  const { backgroundTaskId, taskId, isAsync } = (result.result ?? {}) as Record<string, unknown>;
  if (backgroundTaskId || isAsync || (taskId && ["Monitor", "Workflow"].includes(name)))
    gate.onBackgroundWork();
  return withLines(result, verdict.lines);
}

/** The reason to refuse, if there is one. */
export const refusalIn = (verdict: HookVerdict): string | undefined =>
  verdict.kind === "refuse" ? verdict.reason : undefined;
