import { answerHostPrompt } from "@evenhand/jev-client/testing";
import { expect, test } from "vitest";
import { aCommand } from "./a-command.ts";
import { BOOL, FAILS } from "./a-gate.ts";
import { aJudgedGate, picksFirst } from "./a-judge.ts";

test.each([
  ["typesafe", "TYPESAFE_API_KEY"],
  ["openrouter", "OPENROUTER_API_KEY"],
  ["vercel", "AI_GATEWAY_API_KEY"],
  ["custom", "EVENHAND_API_KEY"],
  ["chat", "EVENHAND_API_KEY"],
  ["vllm", "is sent none"],
  [undefined, "is sent none"],
])("a key that %s refuses is called by its own name", async (provider, remedy) => {
  const { gate, world } = await aJudgedGate({ provider }, picksFirst);
  world.reply = [401, "{}"];
  const { warning } = await gate.beginPrompt("Go");
  expect(warning.match(/\w+_API_KEY|is sent none/g)).toEqual([remedy]);
});

test("a gateway's missing key is not called TypeSafe's", async () => {
  const { gate, world } = await aCommand({ provider: "openrouter" });
  world.key = undefined;
  expect((await gate.beginPrompt("Go")).warning.match(/\w+_API_KEY/g)).toEqual(["OPENROUTER_API_KEY"]);
});

test.each(["off", "observe", "guide"])("allow in %s opens nothing, then or later", async (mode) => {
  const { run, gate, configure, isOpen, receipts } = await aCommand({ mode });
  expect([(await run("allow")).text, receipts]).toEqual([expect.stringContaining("nothing to allow"), []]);
  configure({ mode: "enforce" });
  await gate.beginPrompt("Go");
  expect(isOpen()).toBe(false);
});

test.each([
  ["enforce", true],
  ["guide", false],
])("a judgment that fails in %s points to allow: %s", async (mode, expected) => {
  const { gate, server } = await aCommand({ mode, fallback: "block" });
  server.enqueue(FAILS);
  expect((await gate.judge(BOOL)).text.includes("/jev-gate allow")).toBe(expected);
});

test("a damaged config does not read as closed in a turn that the person opened", async () => {
  const { run, gate, isOpen } = await aCommand({ mode: "gide" });
  expect(gate.statusLine()).toBe("Jev Gate: config damaged · closed");
  await run("allow");
  await gate.beginPrompt("Go");
  expect([isOpen(), gate.statusLine()]).toEqual([true, "Jev Gate: config damaged · user_allowed"]);
});

async function aHostJudge() {
  const made = await aCommand({ provider: "host", baseUrl: undefined, model: "left-over" });
  made.ports.complete = async ({ prompt }) => ({
    text: answerHostPrompt(prompt, picksFirst),
    model: "acme/large",
  });
  return made;
}

test("host names the model that answers, and no setting that it does not read", async () => {
  const { run, check } = await aHostJudge();
  const shown = [(await run("enforce")).text, (await run("status")).text, check().reason].join("\n");
  expect(shown).toMatch(/The judge is acme\/large[\s\S]*both orders: always; provider: host\n/);
  expect(shown).not.toMatch(/left-over|threshold|strict|confidence|weak/);
});

test("host takes no address or model, and says which settings have no effect", async () => {
  const { run, world, server } = await aHostJudge();
  const before = world.text;
  for (const args of [`baseUrl ${server.url}`, "model small", "provider host model small"])
    expect([(await run(args)).text, world.text]).toEqual([expect.stringContaining("host takes no"), before]);
  expect((await run("threshold 0.9 scope wide bothOrders on")).text).toContain(
    "No effect while the provider is host: threshold, bothOrders.",
  );
  expect((await run("model default")).text).not.toMatch(/No effect|takes no/);
});
