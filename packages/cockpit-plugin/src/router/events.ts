import { CLAUDE_CODE } from "@evenhand/router-core";
import type { PromptEvent, ToolEvent, ToolResult } from "../host/api.ts";
import { senderOf } from "../host/sender.ts";
import { withLines } from "../host/with-lines.ts";
import type { Cockpit } from "./cockpit.ts";

/** The tools that the router knows, and the one that tells whether a plan is open. */
export const FOLLOWED_TOOLS = [...Object.keys(CLAUDE_CODE.tools), "TodoWrite"];

export async function onPrompt({ router }: Cockpit, event: PromptEvent): Promise<PromptEvent> {
  const sender = event.isMeta ? "other" : senderOf(event.origin);
  const lines = await router.onPrompt({ text: event.text, sender, isCommand: Boolean(event.command) });
  return withLines(event, lines);
}

export async function onToolResult(
  cockpit: Cockpit,
  event: ToolEvent,
  result: ToolResult,
): Promise<ToolResult> {
  if (result.deny) return result;
  if (event.todos && !event.agentId && !result.isError)
    cockpit.hasOpenTodos = event.todos.some(({ status }) => status !== "completed");
  const { text: output, isError } = result;
  const call = { tool: event.tool, input: event, agent: event.agentId, output, isError };
  return withLines(result, await cockpit.router.onToolResult(call));
}
