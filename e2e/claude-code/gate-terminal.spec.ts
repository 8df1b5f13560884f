import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { put } from "../support/sandbox.ts";
import { createClaudeWorld, JUDGE_TOOL, judge, picking, soundly, TASKS } from "./host.ts";

let world;
beforeEach(async () => {
  world = await createClaudeWorld();
  world.jev.respondWith(() => ({}));
});
afterEach(() => world.close());

const sent = () => JSON.stringify(world.model.requests.at(-1));

test("on a terminal with no key, the footer says so, and the dialogs offer the host's model", async () => {
  world.model.complete = picking(soundly);
  const terminal = world.startTerminal({ options: null });
  await terminal.enter("/jev-gate enforce");
  await terminal.shows(/⚠.*NOT JUDGING \(no key\)/);
  await terminal.shows(/Saved\./);
  await terminal.enter("/jev-gate");
  for (const [question, key] of [
    [/Gate Mode[\s\S]*protect/, "4"],
    [/Gate Mode[\s\S]*guide:/, "2"],
    [/Gate Fallback/, "1"],
    [/Who should judge/, "1"],
  ]) {
    await terminal.shows(question);
    await terminal.press(key);
  }
  await terminal.shows(/provider: host[\s\S]*Jev Gate: enforce · idle/);
  expect(terminal.screen()).not.toContain("NOT JUDGING");
});

test("on a terminal, the command saves its settings for good, and the footer shows the mode", async () => {
  const saved = () => JSON.parse(readFileSync(join(world.home, ".claude/jev-gate.json"), "utf8"));
  const options = { jevBaseUrl: world.jev.url, startMode: "builtin" };
  put(join(world.home, ".claude/settings.json"), { pluginConfigs: { "cockpit@inline": { options } } });
  const terminal = world.startTerminal({ options: null }, { rows: 70 });
  await terminal.enter("/jev-gate enforce block");
  await terminal.shows(/Jev Gate: enforce/);
  expect(saved()).toEqual({ mode: "enforce", fallback: "block" });
  world.model.steps = [[world.write("a")], [judge()], [world.write("b")]];
  await terminal.enter(TASKS.ordinary);
  await terminal.shows(/done/);
  expect(["a", "b"].filter(world.has)).toEqual(["b"]);

  await terminal.enter("/jev-gate off");
  await expect.poll(() => saved().mode).toBe("off");
  await terminal.enter("/clear");
  await terminal.enter(TASKS.search);
  await expect.poll(sent).toContain(TASKS.search);
  await terminal.shows(/Give me a tour[\s\S]*done/);
  expect([sent().includes(JUDGE_TOOL), terminal.screen().includes("Jev Gate")]).toEqual([false, false]);
});
