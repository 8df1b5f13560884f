// A refund tool that a rule holds, in an AI SDK loop: node examples/refund-tool.ts. It needs the package `ai`. The
// model and the judge are scripted, so it needs no key.
import { DEFAULT_CONFIG, defineRule, openGate } from "@evenhand/gate-policy";
import { choice, openJudge } from "@evenhand/jev-client";
import { startJevServer } from "@evenhand/jev-client/testing";
import { generateText, jsonSchema, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";

interface Refund {
  readonly dollars: number;
  readonly complaint: string;
}

const jev = await startJevServer({
  respond: ({ state, questions }) => ({
    answers: Object.fromEntries(
      questions.map(({ id }) => [id, /cracked/.test(String(state)) ? "damaged" : "other"]),
    ),
  }),
});

const gate = openGate({
  rules: [
    defineRule({
      name: "refunds",
      tools: ["refund"],
      question: choice("Why is the money wanted back?", ["damaged", "other"]),
      allow: (answer, call) => answer.choice === "damaged" && (call.input as Refund).dollars <= 100,
    }),
  ],
  ports: {
    // With `continue`, a refund would go through while the judge is down.
    loadConfig: () => ({ config: { ...DEFAULT_CONFIG, mode: "protect", fallback: "block" } }),
    judge: openJudge({ baseUrl: jev.url }),
  },
});

const refund = tool({
  inputSchema: jsonSchema<Refund>({
    type: "object",
    properties: { dollars: { type: "number" }, complaint: { type: "string" } },
  }),
  execute: async ({ dollars }) => `refunded ${dollars}`,
});

async function handle(request: Refund): Promise<string> {
  const model = new MockLanguageModelV4({
    doGenerate: {
      content: [{ type: "tool-call", toolCallId: "1", toolName: "refund", input: JSON.stringify(request) }],
      finishReason: { unified: "tool-calls", raw: undefined },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
      warnings: [],
    },
  });
  const { content, toolResults } = await generateText({
    model,
    prompt: request.complaint,
    tools: { refund },
    async toolApproval({ toolCall: { toolCallId: id, toolName: name, input } }) {
      const verdict = await gate.reviewCall({ id, name, input });
      if (verdict.kind === "allow") return "approved";
      return verdict.needsPerson ? "user-approval" : "denied";
    },
  });
  const isWaiting = content.some(({ type }) => type === "tool-approval-request");
  return String(toolResults[0]?.output ?? (isWaiting ? "waits for a person" : "denied"));
}

console.log(await handle({ dollars: 40, complaint: "The vase came cracked." })); // → refunded 40
console.log(await handle({ dollars: 900, complaint: "The table came cracked." })); // → waits for a person
console.log(await handle({ dollars: 40, complaint: "I changed my mind." })); // → waits for a person
await jev.close();
// The judge is gone now.
console.log(await handle({ dollars: 40, complaint: "The vase came cracked." })); // → waits for a person
