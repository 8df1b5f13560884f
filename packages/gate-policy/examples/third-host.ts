// Both jobs in a made-up host, from one profile: node examples/third-host.ts. Jev is a local stand-in, so it needs no key.
import { DEFAULT_CONFIG, type GateHostProfile, openGate } from "@evenhand/gate-policy";
import { startJevServer } from "@evenhand/jev-client/testing";
import { createRouter, type HostProfile, NEUTRAL_HOST } from "@evenhand/router-core";
import { NODE_READER_PORTS } from "@evenhand/router-core/node";
import { openReader } from "@evenhand/router-core/readers";

const BURROW: HostProfile & GateHostProfile = {
  name: "Burrow",
  tools: {
    peek: { does: "read" },
    carve: { does: "edit", paths: ["file"] },
    dig: { does: "shell", command: "line" },
  },
  router: { ...NEUTRAL_HOST.router, product: "Burrow", command: ":advice", scout: "the ferret" },
  gate: { command: ":gate", judgeTool: "ponder" },
};

const jev = await startJevServer();
const router = createRouter({
  host: BURROW,
  ports: {
    openReader: (mode) => openReader(mode, NODE_READER_PORTS),
    notify: (text) => console.error(text),
    projectRoot: () => "/project",
  },
});
const gate = openGate({
  profile: BURROW,
  ports: {
    loadConfig: () => ({ config: { ...DEFAULT_CONFIG, mode: "enforce", baseUrl: jev.url } }),
  },
});

/** One message of the model's, with one tool call. */
async function call(name: string, input: Record<string, unknown>): Promise<string> {
  const id = crypto.randomUUID();
  gate.modelCalled();
  if ((await gate.reviewCall({ id, name, input })).kind === "block") return "held";
  if (name === gate.judgeTool.name) await gate.judge(input, { id });
  await router.onToolResult({ tool: name, input });
  return "ran";
}

await router.runCommand("router builtin", "terminal");
const text = "Find all callers of the old logger";
const [line] = await router.onPrompt({ text, sender: "terminal" });
await gate.beginPrompt(text);
console.log(line?.match(/^\w+ router: \w+|the ferret/g)?.join(", ")); // → Burrow router: scout, the ferret

console.log(await call("peek", { file: "auth.ts" })); // → ran
console.log(await call("carve", { file: "auth.ts" })); // → held
await call("ponder", {
  checkpoint: "approach_selection",
  kind: "choice",
  state: "Forty callers, all in one package.",
  question: "How should the logger be replaced?",
  labels: ["all at once", "behind a shim"],
});
console.log(await call("carve", { file: "auth.ts" })); // → ran
console.log(router.session.state.owed.join()); // → security

gate.endRun();
await jev.close();
