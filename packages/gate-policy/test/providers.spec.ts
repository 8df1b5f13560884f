import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BOOL } from "./a-gate.ts";
import { aJudgedGate, prefers } from "./a-judge.ts";

const YES = [200, '{"answers":{"decision":{"type":"noul","noul":0.9}}}'];
const error = (status, message) => [status, JSON.stringify({ error: { message } })];

describe.each(["continue", "block"])("a text that is too long, under %s", (fallback) => {
  test.each([
    ["ollama", error(400, "prompt 0 has 5000 tokens; expected 1–4096")],
    ["ollama", error(400, "the prompt is longer than the context length currently available")],
    ["llama.cpp", error(400, "request (5000 tokens) exceeds the available context size (4096 tokens)")],
    ["llama.cpp", error(500, "the request exceeds the available context size")],
    ["chat", error(400, "This model's maximum context length is 4096 tokens")],
    ["vllm", [413, ""]],
    ["host", undefined],
  ])("is no outage of %s", async (provider, reply) => {
    const ports = { complete: async () => ({ failure: "too_many_tokens" }) };
    const { gate, world, isOpen } = await aJudgedGate({ provider, fallback }, undefined, { ports });
    world.reply = reply;
    expect([(await gate.beginPrompt("Long")).kind, isOpen()]).toEqual(["proceed", false]);
    for (let times = 0; times < 4; times++) {
      const { receipt, text } = await gate.judge(BOOL);
      expect([receipt.action, text, isOpen()]).toEqual([
        "unanswered",
        expect.stringContaining("too long"),
        false,
      ]);
    }
  });
});

test.each([
  [undefined, undefined],
  ["ollama", undefined],
  ["custom", "Bearer key-of-custom"],
  ["chat", "Bearer key-of-chat"],
  ["openrouter", "Bearer key-of-openrouter"],
  ["typesafe", "Bearer key-of-typesafe"],
])("a baseUrl with the provider %s is sent %s", async (provider, key) => {
  vi.stubEnv("TYPESAFE_API_KEY", "key-from-the-environment");
  onTestFinished(() => vi.unstubAllEnvs());
  const { gate, world } = await aJudgedGate({ provider }, undefined);
  world.reply = YES;
  await gate.judge(BOOL);
  expect(world.requests[0].key).toBe(key);
});

test("a local server's receipt names it, and no model of TypeSafe's", async () => {
  const { gate, world } = await aJudgedGate({ provider: "llama.cpp" }, undefined);
  world.reply = YES;
  const { receipt } = await gate.judge(BOOL);
  expect([receipt.provider, receipt.model]).toEqual(["llama.cpp", undefined]);
});

describe.each([
  ["typesafe", "getKey"],
  ["chat", "getKey"],
  ["host", "complete"],
])("with %s, a %s that hangs", (provider, port) => {
  async function aHangingGate() {
    const [timers, hung] = [[], []];
    const clock = { now: () => 0, after: (ms, fire) => timers.push({ ms, fire }) && (() => {}) };
    const ports = { [port]: () => new Promise((resolve) => hung.push(resolve)) };
    return { timers, hung, ...(await aJudgedGate({ provider }, prefers("yes"), { clock, ports })) };
  }

  test("obeys the deadline, and nothing is sent late", async () => {
    const { gate, world, timers, hung } = await aHangingGate();
    const judging = gate.judge(BOOL);
    await vi.waitUntil(() => hung.length > 0);
    timers.find(({ ms }) => ms === 8000).fire();
    expect((await judging).receipt.fallbackReason).toBe(`${provider}_timeout`);
    for (const resolve of hung) resolve(port === "getKey" ? "late-key" : { text: "" });
    await new Promise((resolve) => setTimeout(resolve, 100));
    expect(world.requests).toEqual([]);
  });

  test("obeys a cancellation", async () => {
    const { gate, hung } = await aHangingGate();
    const controller = new AbortController();
    const judging = gate.judge(BOOL, { signal: controller.signal });
    await vi.waitUntil(() => hung.length > 0);
    controller.abort();
    expect((await judging).receipt.action).toBe("cancelled");
  });
});

test.each(["typesafe", "chat"])("the gate keeps its connections to %s", async (provider) => {
  const { gate, world } = await aJudgedGate({ provider }, prefers("yes"));
  if (provider === "typesafe") world.reply = YES;
  for (let times = 0; times < 30; times++) expect((await gate.judge(BOOL)).receipt.action).toBe("judged");
  expect(world.connections).toBeLessThanOrEqual(4);
});

test.each([
  ["throws", () => JSON.parse("full disk")],
  ["rejects", async () => JSON.parse("full disk")],
])("a store that %s changes no decision", async (how, record) => {
  const { gate, isOpen } = await aJudgedGate({ provider: "host" }, prefers("compare_options", "yes"), {
    ports: { record },
  });
  expect([(await gate.beginPrompt("Redesign it")).kind, isOpen()]).toEqual(["proceed", false]);
  const { text } = await gate.judge(BOOL);
  expect([isOpen(), text.includes("could not be stored")]).toEqual([true, how === "throws"]);
  gate.endRun();
  expect([isOpen(), gate.allow()]).toEqual([false, "next-turn"]);
});
