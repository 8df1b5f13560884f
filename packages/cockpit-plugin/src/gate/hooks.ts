// The host's events, as calls on the gates. While it is off, the gate offers no tool, adds no text and calls no host.
import {
  CLAUDE_CODE_GATE_PROFILE,
  type Gate,
  judgesPrompts,
  openSettings,
  type PromptOutcome,
  refusalOnFailure,
} from "@evenhand/gate-policy";
import type {
  CommandEvent,
  Engine,
  On,
  PromptEvent,
  PromptResult,
  ToolEvent,
  ToolResult,
} from "../host/api.ts";
import { enter, type Place, senderOf, withLines } from "../host/place.ts";
import { type Conversation, openConversation, type Plugin } from "./conversation.ts";
import { askConsent } from "./ports.ts";

/** The host fixes its system prompt before the mode is known, so the policy travels with a prompt. */
const POLICY_REACH = "This policy applies only to a prompt that carries such a note.";
const JUDGE_TOOL = CLAUDE_CODE_GATE_PROFILE.gate.judgeTool;

/** Both jobs need most events, and each hook costs time, so `register.ts` holds them. */
export function createGateHooks(place: Place, options: Plugin["options"]) {
  const plugin: Plugin = { place, options };
  let opening: Promise<Conversation> | undefined;
  let current: Conversation | undefined;
  /** What the host's events have shown of the main agent's turn. */
  let phase: "idle" | "prompted" | "running" = "idle";
  let hasBackgroundWork = false;
  /** The policy that each agent has been given. */
  const policies = new WeakMap<Gate, string>();

  const isOff = (): boolean => current?.mode() === "off";
  const active = (): Conversation | undefined => (isOff() ? undefined : current);

  /** Takes up the conversation that the host has loaded, once. */
  async function open(): Promise<Conversation> {
    opening ??= openConversation(plugin);
    try {
      current = await opening;
      return current;
    } catch (error) {
      opening = undefined;
      throw error;
    }
  }

  /** The lines for the agent. Each agent is given the policy once. */
  function linesOf(gate: Gate, outcome?: PromptOutcome): string[] {
    if (outcome?.kind !== "proceed") return [];
    const { policy, note, warning } = outcome;
    if (warning) place.host.log(warning);
    const isNew = policy && policy !== policies.get(gate) && policies.set(gate, policy);
    return [isNew ? `${policy} ${POLICY_REACH}` : [], note ?? []].flat();
  }

  return {
    isOff,
    open,
    /** Only after `/clear` or `/resume`: before `session.start`, it is not known whether a person is there. */
    reopen: () => plugin.hasEnded && open().catch(() => {}),

    async onCommand({ args, origin }: CommandEvent): Promise<string> {
      const sender = senderOf(origin);
      if (sender === "other") return "Only the person can run /jev-gate.";
      const { gateOf, subagents, runCommand } = await open();
      // With nothing at work, the person means their next prompt, and not a turn that waits on a server.
      if (args.trim() === "allow" && phase !== "running" && subagents.size === 0) gateOf().endRun();
      const text = (await runCommand(args, sender === "headless")) ?? "Nothing was changed.";
      // The terminal reads a reply as Markdown, in which a marked row begins a quotation and a table loses its shape.
      return place.isInteractive && text.includes("\n") ? `\n~~~\n${text}\n~~~` : text;
    },

    async onPrompt(event: PromptEvent, signal: AbortSignal): Promise<PromptResult> {
      const { mode, gateOf, reread, settle } = current ?? (await open());
      // A message that comes while a turn runs leaves the gate as it is.
      if (isOff() || event.turnId) return event;
      const gate = gateOf();
      phase = "prompted";
      if (event.origin.kind === "task-notification" && gate.state.turn) return event;
      hasBackgroundWork = false;
      const settling = reread().then(() => settle());
      // In `protect` the prompt waits for nothing. The file has been read long before the first call.
      if (mode() !== "protect") await settling;
      const outcome = await gate.beginPrompt(event.text, { signal });
      await settle();
      if (outcome.kind !== "stop") return withLines(event, linesOf(gate, outcome));
      phase = "idle";
      return { drop: outcome.reason };
    },

    /** An agent starts on a text that `onPrompt` has not seen: a subagent's assignment, or a prompt that was queued. */
    onAssignment(text: string, agentId: string | undefined): void {
      const isSeen = agentId === undefined ? phase === "prompted" : current?.subagents.has(agentId);
      const gate = isSeen ? undefined : active()?.gateOf(agentId);
      gate?.endRun();
      if (text) void gate?.beginPrompt(text, { isDeferred: true });
    },

    onRequest(agentId: string | undefined): void {
      if (agentId === undefined) phase = "running";
      (agentId === undefined ? active()?.gateOf() : current?.subagents.get(agentId))?.modelCalled();
    },

    /** `run` hands the call on. */
    async onCall(event: ToolEvent, signal: AbortSignal, run: () => Promise<ToolResult>): Promise<ToolResult> {
      const { tool: name, tool_use_id: id, agentId, ...input } = event;
      // Only a wait through this hook's own `$` is free of its time limit.
      const { host } = place;
      const { mode, gateOf, settle } = current ?? (await open());
      // The oldest host cannot take the tool back.
      if (name === JUDGE_TOOL && !judgesPrompts(mode()))
        return { deny: "Jev Gate wants no judgment in this mode, so nothing was asked." };
      if (isOff()) return run();
      const gate = gateOf(agentId);
      const verdict = await gate.reviewCall(
        { name, id, input },
        { signal, ask: (text) => askConsent(host, text) },
      );
      const lines = linesOf(gate, verdict.briefing);
      if (verdict.kind === "block") return { deny: [verdict.reason, ...lines].join("\n\n") };
      if (name === JUDGE_TOOL) {
        const { text, isError } = await gate.judge(input, { id, signal });
        await settle();
        return isError ? { deny: text } : { result: text };
      }
      const result = await run().finally(() => gate.callFinished(id));
      const { backgroundTaskId, taskId, isAsync } = Object(result.result);
      // The work will wake the agent again, so the turn lasts until the next prompt.
      if (backgroundTaskId || isAsync || (taskId && ["Monitor", "Workflow"].includes(name)))
        hasBackgroundWork = true;
      return result.deny ? result : withLines(result, lines);
    },

    /** The main agent has answered, and its turn may or may not go on. */
    async onAnswer(): Promise<void> {
      active()?.gateOf().endRun({ willContinue: true });
      await active()?.settle();
    },

    onTurnEnd(agentId: string | undefined): void {
      if (agentId !== undefined) return void current?.subagents.delete(agentId);
      phase = "idle";
      active()?.gateOf().endRun({ willContinue: hasBackgroundWork });
      void active()?.settle();
    },

    /** The host has dropped earlier rows and messages. */
    async onCompacted(): Promise<void> {
      if (current) policies.delete(current.gateOf());
      await current?.settle(true);
    },

    async onEnd(): Promise<void> {
      await current?.end();
      [opening, current, phase, hasBackgroundWork] = [undefined, undefined, "idle", false];
    },

    /** The reason to refuse a call, or else a prompt, whose hook has thrown or run out of time. */
    refusalOf(tool?: string): string | undefined {
      const settings =
        current?.settings ?? openSettings({ path: "", options, readText: () => undefined, write() {} });
      return refusalOnFailure(CLAUDE_CODE_GATE_PROFILE, settings.load().config, tool);
    },
  };
}

export function registerGateCommand($: Engine): Promise<unknown> {
  return $.command.register({
    name: "jev-gate",
    description: "The gate, which asks before a call loses your work or breaks a rule",
    argumentHint: "[protect|off|observe|guide|enforce|test|status|summary|receipts|allow|help]",
    immediate: true,
  });
}

/** The hooks that are the gate's alone. */
export function registerGate(on: On, place: Place, gate: ReturnType<typeof createGateHooks>): void {
  on("command.run", { command: "jev-gate" }, async ($, event) => {
    enter($, place);
    return { text: await gate.onCommand(event), isTextDisplayOnly: true };
  });

  on("turn.start", async ($, event, next) => {
    if (gate.isOff()) return next(event);
    enter($, place);
    gate.onAssignment(event.text, event.agentId);
    return next(event);
  });

  on("tool.check", { tool: "WebFetch" }, async ($, event, next) => {
    const { input, tool, tool_use_id, agentId } = event;
    if (gate.isOff() || !tool_use_id) return next(event);
    enter($, place);
    const call = { ...input, tool, tool_use_id, agentId } as ToolEvent;
    const { deny } = await gate.onCall(call, next.signal, async () => ({}));
    return deny ? { decision: "deny", reason: deny } : next(event);
  });
}
