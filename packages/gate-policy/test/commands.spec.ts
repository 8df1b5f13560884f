import { expect, test } from "vitest";
import { readConfig, rewriteConfig } from "../src/config/config.ts";
import { openSettings } from "../src/index.ts";
import { aCommand } from "./a-command.ts";
import { BOOL } from "./a-gate.ts";

test("a mode is probed, saved and shown", async () => {
  const { run, world } = await aCommand();
  expect(await run("guide block")).toEqual({
    level: "info",
    text: expect.stringMatching(
      /^Saved\. The service answered\.\nJev Gate mode: guide[\s\S]*Config: settings\.json$/,
    ),
  });
  expect(JSON.parse(world.text)).toMatchObject({ mode: "guide", fallback: "block" });
});

test("in protect, the status speaks of rules and judges only if there are any", async () => {
  const settings = { mode: "protect", provider: "none" };
  const { run, configure } = await aCommand(
    settings,
    {},
    { rules: openSettings({ path: "/settings.json" }).rules },
  );
  expect((await run("status")).text.split("\n")).toEqual([
    "Jev Gate mode: protect",
    "It asks you before the agent destroys uncommitted work that it did not make.",
    "Privacy: nothing leaves this machine.",
    "Config: settings.json",
  ]);
  configure({ ...settings, rules: [{ name: "sql", commands: ["psql"], forbid: "Drops a table" }] });
  expect((await run("status")).text).toMatch(/Your rules: "sql"\..*\nA rule with "forbid" always asks you/);
});

test("a bare command asks where it can, starting at the current setting, and backing out saves nothing", async () => {
  const { run, world } = await aCommand();
  const [before, answers, offered] = [world.text, ["off", undefined, "observe", "block"], []];
  const select = async (_title, options, initialIndex) => {
    offered.push(options[initialIndex].label);
    return answers.shift();
  };
  expect((await run("")).text).toMatch(/^Jev Gate mode: enforce/);
  expect([await run("", { dialogs: { select, mostOptions: 5 } }), world.text, offered]).toEqual([
    undefined,
    before,
    ["enforce", "continue"],
  ]);
  await run("", { dialogs: { select, mostOptions: 5 } });
  expect(JSON.parse(world.text)).toMatchObject({ mode: "observe", fallback: "block" });
});

test("a config that changes during the dialogs is not overwritten", async () => {
  const { run, configure } = await aCommand();
  const select = async (_title, options) => {
    configure({ threshold: 0.9 });
    return options[0].label;
  };
  expect(await run("", { dialogs: { select, mostOptions: 5 } })).toEqual({
    level: "error",
    text: "Jev Gate saved nothing: the config changed",
  });
});

test("with nobody to ask, a setting that would stop every prompt is refused", async () => {
  const { run, world } = await aCommand();
  world.key = undefined;
  expect(await run("enforce block")).toEqual({ level: "warning", text: expect.stringMatching(/^Not saved/) });
  expect(JSON.parse(world.text).fallback).toBe("continue");
});

test("only the person can open a turn", async () => {
  const { run, gate, isOpen } = await aCommand();
  await gate.beginPrompt("Go");
  expect([(await run("allow", { isFromSubagent: true })).level, isOpen()]).toEqual(["warning", false]);
  expect([(await run("allow")).text, isOpen()]).toEqual(["Jev Gate is open for this turn only.", true]);
});

test("receipts counts what it cannot read, and passes over other plugins' entries", async () => {
  const { run, gate, receipts } = await aCommand();
  await gate.judge(BOOL);
  receipts.push({ customType: "omp-jev-gate-guard-v1" }, { customType: "another-plugin" });
  expect((await run("receipts")).text).toMatch(/\n2 receipts, .*\n1 more could not be read\.$/);
});

test("a first run starts on protect, which takes one dialog, and no dialog has more than four options", async () => {
  const { run, world } = await aCommand();
  const shown = [];
  const picking = (...labels) => ({
    select: async (_title, options, initialIndex) => {
      shown.push(options.map(({ label }) => label));
      return labels.shift() ?? options[initialIndex].label;
    },
  });
  world.text = undefined;
  await run("", { dialogs: picking() });
  expect(JSON.parse(world.text)).toEqual({ mode: "protect", fallback: "continue" });
  world.key = undefined;
  await run("", { dialogs: picking("More…", "guide", "continue", "add a key later") });
  expect([JSON.parse(world.text).mode, shown.slice(1, 3)]).toEqual([
    "guide",
    [
      ["protect", "off", "observe", "More…"],
      ["guide", "enforce"],
    ],
  ]);
});

test.each([
  ['{"mode":"Protect"}', {}],
  ['{"rules":[]}', { mode: "protect" }],
])("%s, which protects with no fallback, can be switched to another mode", (text, defaults) => {
  expect(readConfig(rewriteConfig(text, { mode: "off" }, defaults), defaults)).toMatchObject({
    config: { mode: "off", fallback: "continue" },
  });
});
