import type { ModelStep, PromptEvent, ToolEvent, ToolResult } from "../host/api.ts";
import { senderOf } from "../host/sender.ts";
import { withLines } from "../host/with-lines.ts";
import type { Cockpit } from "./cockpit.ts";

interface Hunk {
  readonly oldStart: number;
  readonly oldLines: number;
  readonly newStart: number;
  readonly newLines: number;
  readonly lines: readonly string[];
}

function diffOf({ result }: ToolResult): string | undefined {
  const hunks = (result as { structuredPatch?: readonly Hunk[] } | undefined)?.structuredPatch ?? [];
  const lines = hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return lines.join("\n") || undefined;
}

export async function onPrompt(cockpit: Cockpit, event: PromptEvent): Promise<PromptEvent> {
  Object.assign(cockpit, { model: undefined, root: undefined });
  const sender = event.isMeta ? "other" : senderOf(event.origin);
  const lines = await cockpit.router.onPrompt({
    text: event.text,
    sender,
    isCommand: Boolean(event.command),
  });
  return withLines(event, lines);
}

export async function onToolResult(
  cockpit: Cockpit,
  event: ToolEvent,
  result: ToolResult,
): Promise<ToolResult> {
  // Listing the tasks is also a call of our own.
  if (result.deny || event.tool === "TaskList") return result;
  if (event.todos && !event.agentId && !result.isError)
    cockpit.hasOpenTodos = event.todos.some(({ status }) => status !== "completed");
  if (event.tool.endsWith("Worktree")) cockpit.root = undefined;
  if (/^Task(?:Create|Update)$/.test(event.tool)) cockpit.mayHaveTasks = true;
  const { tool, tool_use_id: _, agentId: agent, ...input } = event;
  const call = { tool, input, agent, output: result.text, isError: result.isError, diff: diffOf(result) };
  return withLines(result, await cockpit.router.onToolResult(call));
}

/** The effort to use in place of the person's, if any. */
export async function onRequest(
  cockpit: Cockpit,
  { turnId, model, effort }: ModelStep,
): Promise<"high" | undefined> {
  Object.assign(cockpit, { turnId, model });
  const raised = await cockpit.router.onModelRequest(effort);
  await cockpit.stopping;
  return raised;
}
