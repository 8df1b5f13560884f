import { expect, test } from "vitest";
import { aGatedHost, BOOL, DIRECT } from "./a-gated-host.ts";
import { aHost } from "./a-host.ts";

test.each([
  ["Write", { file_path: "/home/p/.claude/plans/a.md" }, true],
  ["Edit", { file_path: "/home/p/.claude/projects/-p/memory/MEMORY.md" }, true],
  ["Write", { file_path: "/home/p/.claude/plans/../CLAUDE.md" }, false],
  ["Write", { file_path: "/home/p/.claude/settings.json" }, false],
  ["Read", { file_path: "/project/a" }, true],
  ["Agent", { prompt: "Look" }, true],
  ["Agent", { prompt: "Look", isolation: "remote" }, false],
  ["SubagentHandback", {}, true],
  ["PowerShell", { command: "ls" }, false],
  ["mcp__db__query", {}, false],
])("%s %j passes a closed gate: %s", async (name, input, isFree) => {
  const { call } = await aGatedHost();
  expect((await call(name, input)).deny === undefined).toBe(isFree);
});

test("a change after a judgment waits until the model has read it", async () => {
  const { prompt, call, judge, isOpen } = await aGatedHost();
  await prompt();
  await call("mcp__cockpit__jev-judge", BOOL);
  expect(await isOpen()).toBe(false);
  await judge();
  expect(await isOpen()).toBe(true);
});

test("steering keeps the gate open, and a queued prompt gets its preflight at its first change", async () => {
  const { prompt, judge, isOpen, endTurn, assign, server } = await aGatedHost();
  await prompt();
  await judge();
  await prompt("And this", { turnId: "running" });
  expect([await isOpen(), server.requests.length]).toEqual([true, 2]);
  await endTurn();
  await assign("And this");
  server.enqueue(DIRECT);
  expect([await Promise.all([isOpen(), isOpen()]), server.requests.length]).toEqual([[true, true], 3]);
});

test("a parent's judgment opens no subagent, and the person's allow opens both", async () => {
  const { prompt, judge, isOpen, assign, command } = await aGatedHost();
  await prompt();
  await judge();
  await assign("An errand", "a");
  expect([await isOpen(), await isOpen("a"), await isOpen("unheard-of")]).toEqual([true, false, false]);
  await command("allow");
  await assign("Another", "b");
  expect([await isOpen("a"), await isOpen("b"), await isOpen("unheard-of")]).toEqual([true, true, true]);
});

test("allow means the next prompt while a turn only waits for background work", async () => {
  const { prompt, judge, call, endTurn, isOpen, command } = await aGatedHost();
  await prompt();
  await judge();
  await call("Bash", { command: "sleep 9" }, undefined, { backgroundTaskId: "1" });
  await endTurn();
  expect([await isOpen(), await command("allow")]).toEqual([true, expect.stringContaining("next prompt")]);
  await prompt("Next");
  expect(await isOpen()).toBe(true);
});

test("a subagent whose preflight fails under block changes nothing", async () => {
  const { isOpen, assign, server } = await aGatedHost(() => ({ gateFallback: "block" }));
  await assign("An errand", "a");
  server.enqueue({ status: 400, body: "{}" });
  expect([await isOpen("a"), await isOpen("a"), server.requests.length]).toEqual([false, false, 1]);
});

test.each([
  ["enforce", "block", true, true],
  ["enforce", "continue", true, false],
  ["protect", "continue", true, false],
  ["guide", "block", false, false],
])(
  "in %s %s, a failed hook refuses a change: %s, and a prompt: %s",
  async (gateMode, gateFallback, ...expected) => {
    const { hooksFor, $ } = await aHost({ options: { gateMode, gateFallback } });
    const fail = (name, event, called) =>
      hooksFor(name, event)[0].onFailure(
        $,
        event,
        Object.assign(async () => ({}), { called }),
      );
    const isRefused = async (tool, called) => "deny" in (await fail("tool.call", { tool }, called));
    expect([await isRefused("Bash", false), "drop" in (await fail("prompt.submit", {}, false))]).toEqual(
      expected,
    );
    // Refusing what has already run would only hide its result.
    expect([await isRefused("Bash", true), await isRefused("Read", false)]).toEqual([false, false]);
  },
);
