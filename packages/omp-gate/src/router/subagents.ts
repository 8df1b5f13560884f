// Follows each subagent's work, and each consultation from the call that asks for it to its end.
import type { Router } from "@evenhand/router-core";
import type { Context, Omp, SubagentEvent } from "../host/omp.ts";
import { noteOf, passResult } from "./results.ts";

/** The name in agents/architect.md. */
const ARCHITECT = "cockpit-architect";

function architectsIn(input: unknown): number {
  const { tasks, agent } = input as { tasks?: { agent?: string }[]; agent?: string };
  const names = Array.isArray(tasks) ? tasks.map((task) => task.agent ?? agent) : [agent];
  return names.filter((name) => name?.trim() === ARCHITECT).length;
}

/** Gives the function that takes on a subagent. The router decides who is admitted. */
export function followSubagents(main: Omp, router: Router): (subagent: Omp, ctx: Context) => void {
  /** The calls whose architect was admitted, and has not started. */
  const unstarted = new Set<string>();
  const running = new Map<string, { id: string; file?: string; refusal?: Promise<string | undefined> }>();

  function drop(id: string): void {
    if (unstarted.delete(id)) router.finishArchitect(id);
  }

  async function admit(id: string, input: unknown): Promise<object | undefined> {
    for (let left = architectsIn(input); left > 0; left--) {
      const reason = await router.requestArchitect(id);
      if (reason) {
        drop(id);
        return { block: true, reason };
      }
      unstarted.add(id);
    }
  }

  function onLifecycle({
    id,
    agent,
    agentSource,
    status,
    sessionFile: file,
    parentToolCallId = "",
  }: SubagentEvent): void {
    if (agent !== ARCHITECT) return;
    if (status !== "started") {
      // A project can name an agent of its own after ours.
      const hasAnswered = status === "completed" && agentSource !== "project";
      router.finishArchitect(running.get(id)?.id ?? id, hasAnswered ? status : undefined);
      running.delete(id);
    } else if (unstarted.delete(parentToolCallId)) running.set(id, { id: parentToolCallId });
    // Code in `eval` starts agents too, with no call of `task`.
    else running.set(id, { id, file, refusal: router.requestArchitect(id) });
  }

  /** Any agent may send for the architect. */
  function watchCalls(omp: Omp): void {
    // A handler that throws would block the call.
    omp.on("tool_call", ({ toolName, toolCallId, input }) =>
      toolName === "task" ? admit(toolCallId, input).catch(() => undefined) : undefined,
    );
    omp.on("tool_execution_end", ({ toolCallId, isError, result }) => {
      // A call that starts a background job returns before its agent starts.
      if (isError || !result?.details?.async) drop(toolCallId);
    });
    omp.events.on("task:subagent:lifecycle", (event) => onLifecycle(event as SubagentEvent));
  }

  watchCalls(main);
  main.on("agent_end", ({ willContinue }) => {
    if (!willContinue) unstarted.forEach(drop);
  });

  return (omp, { sessionManager, models }) => {
    const isArchitect = sessionManager.getEntries().some(({ agent }) => agent === ARCHITECT);
    const refusal = [...running.values()].find(
      ({ file }) => file && file === sessionManager.getSessionFile(),
    )?.refusal;
    router.onSubagentStarted({ model: models.current()?.id ?? "", isArchitect });
    omp.on("before_agent_start", async () => {
      const reason = await refusal;
      const note = reason
        ? `${reason}\nYield that refusal as your whole answer.`
        : isArchitect && router.briefing();
      return note ? { message: noteOf([note]) } : undefined;
    });
    omp.on("tool_call", async ({ toolName }) => {
      const reason = toolName !== "yield" && (await refusal);
      return reason ? { block: true, reason } : undefined;
    });
    watchCalls(omp);
    // Its work goes to its main agent's router, under its own id.
    omp.on(
      "tool_result",
      async (result) => void (await passResult(omp, router, result, sessionManager.getSessionId())),
    );
  };
}
