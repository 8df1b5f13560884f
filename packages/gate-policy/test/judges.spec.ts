import { JevError } from "@evenhand/jev-client";
import { answerHostPrompt } from "@evenhand/jev-client/testing";
import { describe, expect, test } from "vitest";
import { receiptFormat } from "../src/index.ts";
import { BOOL, CHOICE, SCORE } from "./a-gate.ts";
import { aJudgedGate, picksFirst, prefers } from "./a-judge.ts";

const DIRECT = prefers("direct_action", "0", "light", "no");

describe.each(["host", "chat"])("the provider %s", (provider) => {
  const model = provider === "host" ? "acme/small" : "scripted-chat";

  test.each([CHOICE, SCORE, BOOL])("opens on a $kind that both orders agree on", async (judgment) => {
    const { gate, world, receipts, isOpen } = await aJudgedGate({ provider }, prefers("b", "2", "yes"));
    expect(isOpen()).toBe(false);
    const { receipt, text } = await gate.judge(judgment);
    expect([isOpen(), world.requests.length]).toEqual([true, 2]);
    expect(receipt).toMatchObject({ action: "judged", backend: provider, provider, model });
    expect(text).toContain(`(${provider}: ${model})`);
    expect(JSON.stringify([receipt, text])).not.toMatch(/typesafe|jev/i);
    for (const stored of JSON.parse(JSON.stringify(receipts)))
      expect(receiptFormat.read(stored)).toEqual({ ok: true, record: stored });
  });

  test("lets a plain prompt straight through", async () => {
    const { gate, receipts, isOpen } = await aJudgedGate({ provider }, DIRECT);
    expect((await gate.beginPrompt("Fix the typo")).note).toContain(
      `Preflight by ${provider}, model ${model}`,
    );
    expect([isOpen(), receipts[0].signals]).toEqual([true, undefined]);
    expect(receipts[0].picks).toEqual({
      decisionMode: "direct_action",
      reasoningDepth: 0,
      verificationDepth: "light",
      additionalJev: false,
      ...(provider === "chat" && { decisionModeConfidence: expect.closeTo(0.85) }),
    });
  });

  test("does not, if the orders disagree on a later checkpoint alone", async () => {
    const pick = (shown) => (shown.labels.includes("no") ? picksFirst(shown) : DIRECT(shown));
    const { gate, isOpen } = await aJudgedGate({ provider }, pick);
    await gate.beginPrompt("Fix the typo");
    expect(isOpen()).toBe(false);
  });

  test.each([picksFirst, () => undefined])(
    "the status line tells when no reply has counted",
    async (useless) => {
      let pick = useless;
      const { gate } = await aJudgedGate({ provider }, (shown) => pick(shown));
      const isFlagged = [];
      for (const next of [useless, useless, useless, prefers("no")]) {
        pick = next;
        await gate.judge(BOOL);
        isFlagged.push(gate.statusLine().includes("NOT JUDGING (no usable answers)"));
      }
      expect(isFlagged).toEqual([false, false, true, false]);
    },
  );

  describe.each(["continue", "block"])("under %s", (fallback) => {
    test.each([
      ["always picks the first option", picksFirst, "orders_disagree"],
      ["always picks the second", ({ labels }) => labels[1], "orders_disagree"],
      ["picks no option", () => undefined, "unanswered"],
    ])("a model that %s opens nothing, however often it is asked", async (_, pick, action) => {
      const { gate, isOpen } = await aJudgedGate({ provider, fallback, threshold: 0 }, pick);
      expect([(await gate.beginPrompt("Fix the typo")).kind, isOpen()]).toEqual(["proceed", false]);
      for (const judgment of [CHOICE, SCORE, BOOL, BOOL]) {
        const { receipt } = await gate.judge(judgment);
        expect([receipt.action, receipt.answer, isOpen()]).toEqual([action, undefined, false]);
      }
    });

    test("an outage follows the fallback, under the provider's own name", async () => {
      const ports = { complete: async () => ({ failure: "authentication" }) };
      const { gate, world, isOpen } = await aJudgedGate({ provider, fallback }, DIRECT, { ports });
      world.reply = [401, "{}"];
      expect((await gate.judge(BOOL)).receipt).toMatchObject({
        action: `unavailable_${fallback}`,
        provider,
        fallbackReason: provider === "host" ? "host_request_failed" : "chat_http_401",
        cause: "authentication",
      });
      expect(isOpen()).toBe(fallback === "continue");
    });
  });
});

test("host invents no probability, asks for no key, and is not held to the threshold", async () => {
  const { gate, world } = await aJudgedGate({ provider: "host", threshold: 1 }, prefers("b", "2", "no"));
  const results = [await gate.judge(CHOICE), await gate.judge(SCORE), await gate.judge(BOOL)];
  expect(results.map(({ receipt }) => [receipt.action, receipt.answer])).toEqual([
    ["judged", { type: "choice", value: "b" }],
    ["judged", { type: "score", value: 2 }],
    ["said_no", { type: "bool", value: "no" }],
  ]);
  for (const { text } of results) expect(text).toContain("with no probability");
  expect([results[2].text, world.keysAsked]).toEqual([expect.stringContaining("do not go on"), []]);
});

test("chat is held to the threshold", async () => {
  const { gate, world, isOpen } = await aJudgedGate({ provider: "chat" }, prefers("b"));
  world.probability = 0.7;
  const { receipt } = await gate.judge(CHOICE);
  expect([receipt.action, receipt.answer.confidence, isOpen()]).toEqual([
    "low_confidence",
    expect.closeTo(0.4),
    false,
  ]);
});

test("host, where no model is lent, asks nobody else", async () => {
  const { gate, world } = await aJudgedGate({ provider: "host" }, DIRECT, { ports: { complete: undefined } });
  expect([(await gate.judge(BOOL)).text, world.keysAsked]).toEqual([
    expect.stringContaining("cannot lend its model"),
    [],
  ]);
});

const failing = (code, usage) => ({
  judge: { ask: () => Promise.reject(new JevError(code, "No.", { usage })) },
});
const counting = (usage) => ({
  complete: async ({ prompt }) => ({ text: answerHostPrompt(prompt, prefers("yes")), usage }),
});

test.each([
  ["a code in words", failing("it refused Secret evidence"), undefined],
  ["more than counts", failing("timeout", { inputTokens: 7, raw: "Secret" }), { inputTokens: 7 }],
  ["a text for a count", counting({ inputTokens: "Secret", outputTokens: 2 }), { outputTokens: 4 }],
  ["half a token", counting({ inputTokens: 0.25, outputTokens: 2 }), { outputTokens: 4 }],
])("a program's judge that gives %s leaves a sound receipt with no text", async (_, ports, usage) => {
  const { gate, receipts } = await aJudgedGate({ provider: "host" }, undefined, { ports });
  await gate.judge(BOOL);
  expect([receiptFormat.read(receipts[0]).ok, receipts[0].usage]).toEqual([true, usage]);
  expect(JSON.stringify(receipts)).not.toContain("Secret");
});

test.each([false, true])(
  "the orders that a program's judge claims are not recorded (bothOrders %s)",
  async (bothOrders) => {
    const decision = { choice: "a", orders: [{ choice: "Secret evidence", confidence: "high" }] };
    const ports = {
      judge: {
        ask: ({ questions }) => ({
          answers: Object.fromEntries(Object.keys(questions).map((id) => [id, decision])),
        }),
      },
    };
    const { gate, receipts } = await aJudgedGate({ provider: "host", bothOrders }, undefined, { ports });
    expect((await gate.judge(CHOICE)).receipt.action).toBe("judged");
    expect(JSON.stringify(receipts)).not.toContain("Secret");
  },
);
