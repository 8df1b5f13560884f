import { DEFAULT_CONFIG, openGate } from "@evenhand/gate-policy";

const gate = openGate({
  profile: { name: "my-agent", tools: { read: { does: "read" }, write: { does: "edit" } }, gate: {} },
  ports: {
    sessionId: () => "session-1",
    loadConfig: () => ({
      config: { ...DEFAULT_CONFIG, mode: "enforce", baseUrl: process.env.TYPESAFE_BASE_URL },
    }),
    getKey: () => process.env.TYPESAFE_API_KEY,
    record: (receipt) => console.error(receipt.customType),
  },
});
const write = { id: "1", name: "write", input: { path: "cache.ts" } };
console.log(gate.checkCall(write).kind); // → block
await gate.judge({
  checkpoint: "risk",
  kind: "bool",
  state: "One new file.",
  question: "Is it easy to undo?",
});
console.log(gate.checkCall(write).kind); // → allow
