import { CLAUDE_CODE, createRouter, type RouterPorts, readRouterSettings } from "@evenhand/router-core";
import { openReader } from "@evenhand/router-core/readers";
import manifest from "../../package.json" with { type: "json" };
import type {
  Hunk,
  ModelStep,
  PromptEvent,
  SpawnEvent,
  SpawnResult,
  ToolEvent,
  ToolResult,
  TurnEnd,
} from "../host/api.ts";
import { type Place, senderOf, withLines } from "../host/place.ts";
import { readerPorts } from "./readers.ts";

/** For a call that an older host lacks, and for a dialog, which rejects on Esc. */
const absent = (): undefined => undefined;

const isOpen = ({ status }: { readonly status: string }): boolean => status !== "completed";

function diffOf({ result }: ToolResult): string | undefined {
  const lines = (result as { structuredPatch?: Hunk[] } | undefined)?.structuredPatch?.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return lines?.join("\n") || undefined;
}

/** The router, and the host's events in its terms. `options` are the person's own: the host ignores a project's. */
export function createCockpit(place: Place, options: Readonly<Record<string, unknown>>) {
  /** The id of each running architect's consultation, by agent id. */
  const architects = new Map<string, string>();
  /** Known for the rest of the turn, so that a tool call waits for no call to the host. */
  let step: ModelStep | undefined;
  let root: Promise<string> | undefined;
  let stopping: Promise<void> | undefined;
  /** The writing of the last row, which only the end of a headless turn or of the conversation waits for. */
  let appending: Promise<unknown> = Promise.resolve();
  let hasEnded = false;
  let hasOpenTodos = false;
  /** False from when the task list was seen to be done, or absent, until a task tool runs. */
  let mayHaveTasks = true;

  const ports: RouterPorts = {
    openReader: (mode, settings) => openReader(mode, readerPorts(place), settings),
    notify: (text) => place.host.log(text),
    showStatus: (text, isWarning) => place.statusLine.show("router", text, isWarning),
    redraw: () => place.isInteractive && place.host.redraw(),
    isInteractive: () => place.isInteractive,
    choose: ({ title, question, options }) =>
      place.host.ask(question, { header: title, options }).catch(absent),
    tellAgent: (line) => place.host.submit(line).catch(absent),
    stopTurn() {
      stopping = step && place.host.stopTurn(step.turnId).catch(absent);
    },
    openLedger: () => place.host.openLedger(),
    mainModel: () => step?.model ?? place.host.model(),
    projectRoot() {
      root ??= place.host.projectRoot();
      return root;
    },
    async isPlanOpen() {
      // Listing the tasks is a whole tool call, and would cost more than all the rest of a prompt.
      mayHaveTasks &&= (await place.host.listTasks().catch(absent))?.result?.tasks?.some(isOpen) ?? false;
      return hasOpenTodos || mayHaveTasks;
    },
    isPlanMode: async () => (await place.host.permissionMode().catch(absent))?.value === "plan",
    history: {
      read: async () => (await place.host.readRows("cockpit.router")).map(({ data }) => data),
      append(row) {
        appending = appending.then(() => place.host.appendRouterRow(row)).catch(absent);
      },
    },
    preferences: {
      read: () => place.host.recall("router"),
      write: (value) => place.host.remember("router", value),
    },
    async saveStartMode(value) {
      await appending;
      const { deny } = await place.host.configure({ key: "cockpit.startMode", value });
      if (deny) throw new Error(deny);
    },
  };
  const settings = readRouterSettings(options);
  const router = createRouter({ host: CLAUDE_CODE, settings, version: manifest.version, ports });

  /** The oldest host has no event for "another conversation is loaded", so the person's next act stands for one. */
  function resume(): void {
    if (hasEnded) router.start();
    hasEnded = false;
  }

  return {
    router,
    resume,
    start() {
      for (const problem of settings.problems) place.host.log(problem);
      router.start();
    },
    /** Only to show the status early. The person's next act starts it again, in case the rows could not be read yet. */
    preview: () => hasEnded && router.start(),
    /** Resolves once the host has the rows, and not merely when they are on their way. */
    save: () => router.save().then(() => appending),

    async onEnd(reason: string) {
      hasOpenTodos = false;
      mayHaveTasks = true;
      architects.clear();
      // What is said before the screen is cleared is lost, so `clear` waits for the new conversation.
      if (reason !== "clear") {
        hasEnded = true;
        await router.end();
      }
      await appending;
    },

    async onPrompt(event: PromptEvent): Promise<PromptEvent> {
      step = root = undefined;
      const sender = event.isMeta ? "other" : senderOf(event.origin);
      return withLines(
        event,
        await router.onPrompt({ text: event.text, sender, isCommand: Boolean(event.command) }),
      );
    },

    /** The effort to use in place of the person's, if any. */
    async onRequest(event: ModelStep): Promise<"high" | undefined> {
      step = event;
      const raised = await router.onModelRequest(event.effort);
      await stopping;
      return raised;
    },

    async onToolResult(event: ToolEvent, result: ToolResult): Promise<ToolResult> {
      const { tool, tool_use_id: _, agentId: agent, ...input } = event;
      const { deny, isError, text: output } = result;
      // Listing the tasks is also a call of our own.
      if (deny || tool === "TaskList") return result;
      if (event.todos && !agent && !isError) hasOpenTodos = event.todos.some(isOpen);
      if (tool.endsWith("Worktree")) root = undefined;
      mayHaveTasks ||= tool === "TaskCreate" || tool === "TaskUpdate";
      return withLines(
        result,
        await router.onToolResult({ tool, input, agent, output, isError, diff: diffOf(result) }),
      );
    },

    async onSpawn(
      event: SpawnEvent,
      spawn: (event: SpawnEvent) => Promise<SpawnResult>,
    ): Promise<SpawnResult> {
      const { tool_use_id: id, subagentType, provider } = event;
      // A project can name an agent of its own after ours.
      const isArchitect =
        subagentType === "cockpit:architect" && /^cockpit(?:@|$)/.test(provider?.plugin ?? "");
      const deny = isArchitect && (await router.requestArchitect(id));
      if (deny) return { deny };
      let result: SpawnResult = {};
      try {
        const prompt = [event.prompt, isArchitect && router.briefing()].filter(Boolean).join("\n\n");
        // The caller may name a cheaper model, whose answer must not count as the review.
        result = await spawn(isArchitect ? { ...event, prompt, model: "opus" } : event);
      } finally {
        if (isArchitect && result.agentId) architects.set(result.agentId, id);
        else router.finishArchitect(id);
      }
      if (result.model) router.onSubagentStarted({ model: result.model, isArchitect });
      return result;
    },

    /** The line to show under the main agent's answer, if any. */
    async onTurnEnd({ agentId, reason, answer: text }: TurnEnd): Promise<string | undefined> {
      const answer = reason === "answer" ? text : undefined;
      if (!agentId) return router.onTurnEnd(answer);
      router.finishArchitect(architects.get(agentId) ?? "", answer);
      architects.delete(agentId);
    },
  };
}
