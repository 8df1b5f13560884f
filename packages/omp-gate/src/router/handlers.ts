import type { Router } from "@evenhand/router-core";
import type { Content, Context, Events, Omp, SubagentEvent } from "../host/omp.ts";
import { ARCHITECT, type Architects } from "./architect.ts";
import { noteOf, tellAside } from "./conversation.ts";
import { unifiedDiff } from "./diff.ts";

/** What one agent's events are passed to. */
export type Handlers = {
  readonly [Name in keyof Events]?: (event: Events[Name], ctx: Context) => unknown;
} & {
  subagent(event: SubagentEvent): void;
};

export const textOf = (content: Content = []): string =>
  typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []).join("\n");

export async function passResult(
  omp: Omp,
  router: Router,
  { toolName: tool, input, content, details, isError }: Events["tool_result"],
  agent?: string,
): Promise<void> {
  // An edit in the form of a patch names its files only in the result.
  const paths = [details, ...(details?.perFileResults ?? [])].flatMap((each) => each?.path ?? []);
  const named = tool === "edit" && paths.length > 0 ? { ...input, path: paths } : input;
  const diff = tool === "edit" ? unifiedDiff(details?.perFileResults ?? [details ?? {}]) : undefined;
  tellAside(
    omp,
    await router.onToolResult({ tool, input: named, output: textOf(content), isError, agent, diff }),
  );
}

/** Any agent may send for the architect. */
export function architectHandlers(architects: Architects): Handlers {
  return {
    async tool_call(call) {
      // A handler that throws would block the call.
      const reason = await architects.onCall(call).catch(() => undefined);
      return reason ? { block: true, reason } : undefined;
    },
    tool_execution_end: architects.onCallEnd,
    subagent: architects.onSubagent,
  };
}

/** A subagent's work goes to its main agent's router, under the subagent's own id. */
export function followSubagent(omp: Omp, ctx: Context, router: Router, architects: Architects): Handlers {
  const { sessionManager, models } = ctx;
  const isArchitect = sessionManager.getEntries().some(({ agent }) => agent === ARCHITECT);
  const refusal = architects.refusalOf(sessionManager.getSessionFile());
  router.onSubagentStarted({ model: models.current()?.id ?? "", isArchitect });
  const shared = architectHandlers(architects);
  return {
    ...shared,
    async before_agent_start() {
      const line = await refusal;
      if (line) return { message: noteOf([line, "Yield that refusal as your whole answer."]) };
      const briefing = isArchitect && router.briefing();
      return briefing ? { message: noteOf([briefing]) } : undefined;
    },
    async tool_call(call, context) {
      const reason = call.toolName === "yield" ? undefined : await refusal;
      return reason ? { block: true, reason } : shared.tool_call?.(call, context);
    },
    tool_result: (result) => passResult(omp, router, result, sessionManager.getSessionId()),
  };
}
