import type { StoredEntry, ToolCall } from "@evenhand/gate-policy";
import type { Context, SessionEntry } from "../host/omp.ts";

/** A copy, in the main session, of a receipt that a subagent's own file holds. */
export const SUBAGENT_RECEIPT = "evenhand-gate-subagent";
/** Which files the agent has made, as times and hashes. */
export const AGENT_FILES = "evenhand-gate-work";

const isPrompt = ({ message }: SessionEntry): boolean => message?.role === "user" && !message.steering;

export const receiptsIn = (entries: readonly SessionEntry[]): StoredEntry[] =>
  entries
    .filter(({ type }) => type === "custom")
    .map(({ customType, data }) => (customType === SUBAGENT_RECEIPT ? { ...data } : { ...data, customType }));

export function sinceLastPrompt(ctx: Context): StoredEntry[] {
  const branch = ctx.sessionManager.getBranch();
  return receiptsIn(branch.slice(branch.findLastIndex(isPrompt) + 1));
}

export const agentFilesIn = (ctx: Context): unknown[] =>
  ctx.sessionManager
    .getEntries()
    .flatMap(({ customType, data }) => (customType === AGENT_FILES ? [data] : []));

export function workIn(entries: readonly SessionEntry[]): { endedAt: number; calls: ToolCall[] }[] {
  const prompts: ReturnType<typeof workIn> = [];
  for (const entry of entries) {
    if (isPrompt(entry)) prompts.push({ endedAt: 0, calls: [] });
    const [prompt, { message }] = [prompts.at(-1), entry];
    if (!prompt || message?.role !== "assistant") continue;
    prompt.endedAt = Date.parse(entry.timestamp);
    for (const part of message.content)
      if (part.type === "toolCall") prompt.calls.push({ name: part.name, input: part.arguments });
  }
  return prompts;
}
