import type { Row } from "./entry.ts";
import { asRow, asRows, type Call } from "./rows.ts";

export interface Plan {
  /** For each tool of the main agent that succeeded. `details` is the host's own record of the result. */
  onResult(call: Call, details: Row): void;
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
      if (tool === "TaskCreate" && asRow(details.task).id) openTasks.add(asRow(details.task).id);
      if (tool === "TaskUpdate" && (input.status === "completed" || input.status === "deleted"))
        openTasks.delete(input.taskId);
    },
    isOpen: () => hasOpenTodos || openTasks.size > 0,
  };
}
