// The gate around a plain agent loop: node examples/agent-loop.ts. The model and Jev are scripted, so it needs no key.
import { DEFAULT_CONFIG, openGate, type Receipt } from "@evenhand/gate-policy";
import { startJevServer } from "@evenhand/jev-client/testing";

interface Call {
  readonly id: string;
  readonly name: string;
  readonly input: unknown;
}

const judgment = {
  checkpoint: "approach_selection",
  kind: "choice",
  state: "One process, 200 keys.",
  question: "Where should the cache live?",
  labels: ["memory", "redis"],
};
const script: Call[][] = [
  [{ id: "1", name: "write", input: { path: "cache.ts" } }],
  [{ id: "2", name: "jev-judge", input: judgment }],
  [{ id: "3", name: "write", input: { path: "cache.ts" } }],
];
const callModel = async (_transcript: readonly string[]): Promise<Call[]> => script.shift() ?? [];
const ran: string[] = [];
const runTool = async ({ id, name }: Call): Promise<string> => `done ${ran.push(`${name} ${id}`)}`;

const jev = await startJevServer();
const receipts: Receipt[] = [];
const gate = openGate({
  profile: { name: "loop", tools: { write: { does: "edit", paths: ["path"] } }, gate: {} },
  ports: {
    loadConfig: () => ({ config: { ...DEFAULT_CONFIG, mode: "enforce", baseUrl: jev.url } }),
    record: (receipt) => receipts.push(receipt),
  },
});

async function runTurn(prompt: string): Promise<string[]> {
  const outcome = await gate.beginPrompt(prompt);
  if (outcome.kind !== "proceed") return outcome.kind === "stop" ? [outcome.reason] : [];
  const transcript = [outcome.policy ?? "", prompt, outcome.note ?? ""];
  for (;;) {
    gate.modelCalled();
    const calls = await callModel(transcript);
    if (calls.length === 0) break;
    // Every call of a message is checked before any runs.
    const reviewed = [];
    for (const call of calls) reviewed.push({ call, verdict: await gate.reviewCall(call) });
    for (const { call, verdict } of reviewed) {
      if (verdict.kind === "block") transcript.push(verdict.reason);
      else if (call.name === gate.judgeTool.name)
        transcript.push((await gate.judge(call.input, { id: call.id })).text);
      else transcript.push(await runTool(call));
      gate.callFinished(call.id);
    }
  }
  gate.endRun();
  return transcript;
}

console.error((await runTurn("Add a cache")).slice(3).join("\n"));
console.log(`ran: ${ran.join()}`); // → ran: write 3
console.log(receipts.map(({ customType }) => customType.split("-")[3]).join()); // → preflight,guard,judgment,checkpoint
await jev.close();
