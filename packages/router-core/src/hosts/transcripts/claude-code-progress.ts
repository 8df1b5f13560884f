// What a row of Claude Code's means depends on the rows before it.
import type { Answer } from "./claude-code-rows.ts";
import type { Found } from "./entry.ts";
import { asRow, asRows, asText, type Call } from "./rows.ts";

const MESSAGES_KEPT = 256;

interface Request {
  readonly id: string;
  readonly alias: string | undefined;
  /** The host's id of the request or, without one, the subagent. */
  readonly sender: string | undefined;
  readonly input: number;
  readonly output: number;
}

export interface Requests {
  of(answer: Answer): Found[];
  /** The person spoke, so whatever follows is another request. */
  endTurn(): void;
}

/**
 * A relay may give all messages one id, so a request is also known by its input and its first row. Where a subagent's
 * progress is shown some rows are left out, and only the alias holds.
 */
export function followRequests(): Requests {
  const open = new Map<string, Request>();

  function of(answer: Answer): Found[] {
    const { usage, model, effort, rowId, requestId } = answer;
    if (model === "<synthetic>") return [];
    const { input, output } = usage;
    const place = rowId ?? asText(answer.timestamp);
    const messageId = answer.messageId ?? place ?? "";
    const sender = requestId || answer.agent;

    const last = open.get(messageId);
    const isSame = messageId !== "" && last?.input === input && last.sender === sender;
    const id = isSame ? last.id : messageId && `${rowId ?? `${messageId} ${place}`} ${input}`;
    const alias = isSame
      ? last.alias
      : messageId && sender && `${messageId} ${sender} ${requestId ? "" : input}`;
    const found: Found[] = [];
    if (!isSame || output > last.output) {
      if (open.size >= MESSAGES_KEPT) open.delete(open.keys().next().value ?? "");
      open.set(messageId, { id, alias, sender, input, output });
      found.push({ type: "request", usage, model, effort, id, alias });
    }
    answer.advisors.forEach((usage, index) => {
      const [ownId, ownAlias] = [id, alias].map((each) => each && `${each} advisor ${index}`);
      found.push({ type: "side-call", usage, id: ownId, alias: ownAlias });
    });
    return found;
  }

  return { of, endTurn: () => open.clear() };
}

export interface Plan {
  /** For each tool of the main agent that succeeded. `details` is the host's own record of the result. */
  onResult(call: Call, details: unknown): void;
  isOpen(): boolean;
}

/** Rebuilds what the plugin asks the running host for: whether its task list has an unfinished item. */
export function followPlan(): Plan {
  const openTasks = new Set<unknown>();
  let hasOpenTodos = false;
  return {
    onResult({ tool, input }, details) {
      if (tool === "TodoWrite")
        hasOpenTodos = asRows(input.todos).some(({ status }) => status !== "completed");
      const created = tool === "TaskCreate" && asRow(asRow(details).task).id;
      if (created) openTasks.add(created);
      if (tool === "TaskUpdate" && (input.status === "completed" || input.status === "deleted"))
        openTasks.delete(input.taskId);
    },
    isOpen: () => hasOpenTodos || openTasks.size > 0,
  };
}
