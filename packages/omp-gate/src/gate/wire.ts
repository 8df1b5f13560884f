// Loaded at every start, so it imports none of the gate until that has something to do.
import { lstatSync } from "node:fs";
import type { Context, Omp } from "../host/omp.ts";
import { isSubagent, mainAgentOf, noticeSession } from "../host/person.ts";
import { inspectSurroundings, type Surroundings } from "../host/trusted-environment.ts";
import type { openAgent, Seat } from "./agent.ts";
import { SHARED_PREFLIGHT, type SharedPreflightMessage } from "./code-model.ts";
import { findKey } from "./find-key.ts";

type Agent = ReturnType<typeof openAgent>;

// OMP runs the factory again for each subagent, in this same module.
let found: Surroundings | undefined;
const defaults: { mode?: string } = {};
const mains = new Map<Omp, { readonly ctx: Context; wake(): Promise<Agent> }>();

/** For a path that cannot be looked at, the gate is loaded, and decides. */
function hasConfig(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return true;
  }
}

/**
 * OMP announces a new prompt, a steering message and its own continuations with one event. The function returned tells
 * whether that event, now, joins work that is under way.
 */
function followRun(omp: Omp): () => boolean {
  let isUnderWay = false;
  let hasFailed = false;
  // A follow-up is delivered only once the model has stopped calling tools, so what comes sooner is steering.
  omp.on("turn_end", ({ message, toolResults }) => {
    hasFailed = message.stopReason === "error";
    isUnderWay = toolResults.length > 0;
  });
  // OMP goes on at once after a compaction or another plugin's `session_stop`. While it waits for a background job or
  // a retry, a prompt is the person's.
  omp.on("agent_end", ({ willContinue = false }, ctx) => {
    isUnderWay = willContinue && !hasFailed && !ctx.getAsyncJobSnapshot()?.running.length;
  });
  return () => isUnderWay;
}

export function wireGate(omp: Omp): void {
  found ??= inspectSurroundings(omp.pi.getAgentDir());
  const surroundings = found;
  // Each event that reaches the gate sets its context first.
  const seat = { omp, surroundings, defaults, joinsTurn: followRun(omp) } as Seat;
  let agent: Agent | undefined;
  let waking: Promise<Agent> | undefined;
  let hasKey = false;

  async function load(ctx: Context): Promise<Agent> {
    const { openAgent } = await import("./agent.ts");
    const main = isSubagent(ctx) ? mainAgentOf(ctx, [...mains.values()]) : undefined;
    agent = openAgent(seat, await main?.wake());
    await agent.changeSession(ctx);
    return agent;
  }

  function wake(ctx = seat.ctx): Promise<Agent> {
    seat.ctx = ctx;
    waking ??= load(ctx);
    return waking;
  }

  /** With no config and no key the gate is off, and its tool could only fail. */
  const isSetUp = (): boolean => hasKey || defaults.mode !== undefined || hasConfig(surroundings.configPath);
  const awake = (ctx: Context): Promise<Agent> | undefined => (waking || isSetUp() ? wake(ctx) : undefined);

  for (const name of ["session_start", "session_switch", "session_branch", "session_tree"] as const) {
    omp.on(name, async (_, ctx) => {
      seat.ctx = ctx;
      if (noticeSession(ctx)) mains.set(omp, { wake, ctx });
      if (!isSetUp()) hasKey = Boolean(await findKey(surroundings, ctx, "typesafe"));
      await (agent ? agent.changeSession(ctx) : awake(ctx));
    });
  }
  omp.on("before_agent_start", async (event, ctx) => (await awake(ctx))?.onPrompt(event, ctx));
  omp.on("tool_call", async (event, ctx) => (await awake(ctx))?.onCall(event, ctx));
  omp.on("tool_execution_end", ({ toolCallId }) => agent?.gate.callFinished(toolCallId));
  omp.on("turn_start", () => agent?.gate.modelCalled());
  omp.on("agent_end", (event) => agent?.gate.endRun(event));
  omp.on("session_shutdown", () => {
    mains.delete(omp);
    return agent?.gate.shutDown();
  });

  omp.events.on("evenhand:protect-feature", () => {
    defaults.mode = "protect";
  });
  omp.events.on(SHARED_PREFLIGHT, (data) => {
    const message = data as SharedPreflightMessage;
    const sharing = awake(message.ctx)?.then((woken) => woken.sharePreflight(message));
    if (sharing) message.accept(sharing);
  });

  omp.registerCommand("jev-gate", {
    description: "Set up the gate, or: test, summary, status, receipts, allow, help",
    getArgumentCompletions: async (prefix) => (await import("./agent.ts")).completeGateCommand(prefix),
    handler: async (args, ctx) => (await wake(ctx)).runCommand(args, ctx),
  });
}
