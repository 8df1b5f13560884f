// An OMP plugin that loads the gate, keeps its handlers, and drives them in the real host with a real context.
import { median } from "../../scripts/measure.ts";

export const TURNS = 2000;

export default async function probe(omp) {
  const listeners = [];
  const handlersOf = (name) => listeners.flatMap(([heard, handler]) => (heard === name ? [handler] : []));
  const emit = (name, event, ctx) => Promise.all(handlersOf(name).map((handler) => handler(event, ctx)));
  const { default: jevGate } = await import("../../packages/omp-gate/bundle/index.js");
  // Receipts are dropped here: OMP keeps a session's entries in memory, and they would hide the gate's own growth.
  jevGate({
    pi: omp.pi,
    events: omp.events,
    on: (name, handler) => listeners.push([name, handler]),
    appendEntry() {},
    registerTool() {},
    registerCommand() {},
    setActiveTools() {},
    getActiveTools: () => ["jev-judge"],
  });
  const call = { toolName: "write", toolCallId: "1", input: { path: "a.ts", content: "x" } };

  async function measure(context) {
    const ctx = Object.create(context, { ui: { value: { notify() {}, setStatus() {} } } });
    await emit("session_start", {}, ctx);
    const [check] = handlersOf("tool_call");
    async function timeCheck() {
      const times = [];
      for (let count = 0; count < 2000; count++) {
        const start = performance.now();
        await check(call, ctx);
        await emit("tool_execution_end", call, ctx);
        times.push(performance.now() - start);
      }
      return median(times);
    }
    const figures = { "held call, ms": await timeCheck() };
    for (let turn = 1; turn <= TURNS; turn++) {
      await emit("before_agent_start", { prompt: `Prompt ${turn}`, systemPrompt: [] }, ctx);
      await emit("turn_start", {}, ctx);
      if (await check(call, ctx)) throw new Error("The gate did not open.");
      await emit("tool_execution_end", call, ctx);
      if (turn === 1) figures["passing call, ms"] = await timeCheck();
      await emit("agent_end", { messages: [] }, ctx);
      if (![500, 1000, TURNS].includes(turn)) continue;
      Bun.gc(true);
      figures[`heap after ${turn} turns, MB`] = process.memoryUsage().heapUsed / 1e6;
    }
    return figures;
  }
  omp.registerCommand("measure", {
    handler: async (_, ctx) => ctx.ui.notify(JSON.stringify(await measure(ctx)), "info"),
  });
}
