import { expect, test } from "vitest";
import { DEFAULT_CONFIG, openGate, readConfig } from "../src/index.ts";
import { aCommand } from "./a-command.ts";
import { BOOL } from "./a-gate.ts";

const CLEAN = '{\n  "mode": "enforce",\n  "fallback": "block"\n}\n';
const RULE = { name: "migrations", paths: ["db/migrations/**"] };
const file = (more) => JSON.stringify({ mode: "off", fallback: "block", ...more });

test("no file is off and continue", () => {
  expect(readConfig(undefined)).toEqual({
    config: { mode: "off", fallback: "continue", scope: "core", threshold: 0.5, bothOrders: false },
  });
});

test.each([
  `\uFEFF${CLEAN}`,
  `\uFEFF\uFEFF${CLEAN}`,
  `\n\u00A0${CLEAN}`,
  CLEAN.replaceAll("\n", "\r\n"),
  CLEAN.replace("block", "jev"),
  CLEAN.replace("enforce", " Enforce"),
  `// Mine, from https://example.com\n${CLEAN.replace('"block"', '"block", /* strict */')}`,
  CLEAN.replace("{", '{ "scope": null,'),
])("%j reads as the clean file", (text) => {
  expect(readConfig(text)).toEqual(readConfig(CLEAN));
});

test.each([
  ["", "empty"],
  ['{"mode":"off"', "not valid JSON"],
  ["{“mode”: “off”, “fallback”: “block”}", "straight double quotes"],
  ["mode = off\nfallback = block", "not valid JSON"],
  [Buffer.from(`\uFEFF${CLEAN}`, "utf16le").toString(), "UTF-8"],
  ["[]", "not a JSON object"],
  ['{"mode":"off"}', '"fallback" must be'],
  ['{"mode":"enforce","falback":"block"}', '"fallback" must be'],
  [file({ fallback: "blok" }), '"fallback" must be one of continue, block'],
  [file({ scope: "wdie" }), '"scope" must be one of changes, core, wide'],
  [file({ baseUrl: "https://a.example/?key=1" }), "without a user or a query"],
  [file({ provider: "custom" }), 'needs a "baseUrl"'],
  [file({ threshold: "0.9" }), "a number from 0 to 1"],
  [file({ Scope: "wide" }), 'spelled "scope"'],
  [file({ rules: [{ name: "x", path: ["a"] }] }), '"path" is not a key'],
  [file({ scpoe: "wide" }), 'belongs to "scope"'],
  ['{"mode":"protect","onOutage":"block"}', 'belongs to "fallback"'],
  [file({ rule: [RULE] }), 'under "rules"'],
])("%j closes the gate, names the problem, sends nothing, and is not repaired", async (text, problem) => {
  const { gate, run, world, check, server } = await aCommand();
  await gate.judge(BOOL);
  world.text = text;
  const reasons = [
    check().reason,
    (await gate.beginPrompt("Go")).warning,
    (await gate.judge(BOOL)).text,
    (await run("status")).text,
    (await run("", { dialogs: {} })).text,
    (await run("enforce")).text,
  ];
  for (const reason of reasons) expect(reason).toContain(problem);
  expect([check("read").kind, server.requests.length, world.text]).toEqual(["allow", 1, text]);
});

test("a command that gives the wrong key a value mends the file, and keeps the rest", async () => {
  const { run, world } = await aCommand({ mode: "gide", fallback: "jev", note: 1, rules: [RULE] });
  await run("guide");
  expect(readConfig(world.text)).toMatchObject({
    config: { mode: "guide", fallback: "block", rules: [RULE] },
    ignoredKeys: ["note"],
  });
});

test("saving keeps a file's comments and layout", async () => {
  const { run, world } = await aCommand();
  const rules = `  "rules": [${JSON.stringify(RULE)},], // never by hand\n}\n`;
  world.text = `// "mode": "guide" was too quiet\n{\n  "mode" : "protect", /* on */\n  "fallback": "block",\n${rules}`;
  await run("off threshold 0.7");
  expect(world.text).toBe(
    `// "mode": "guide" was too quiet\n{\n  "threshold": 0.7,\n  "mode": "off", /* on */\n  "fallback": "block",\n${rules}`,
  );
});

test("protect needs no fallback, and gets one when the mode changes", async () => {
  const { run, world } = await aCommand();
  world.text = '{ "mode": "protect" }';
  expect(readConfig(world.text).config).toEqual({ ...DEFAULT_CONFIG, mode: "protect" });
  await run("off");
  expect(JSON.parse(world.text)).toEqual({ mode: "off", fallback: "continue" });
});

test("a host's defaults fill what the file leaves out, but another judge gets no address of theirs", () => {
  const defaults = { mode: "protect", fallback: "block", baseUrl: "http://127.0.0.1:9000", model: "m" };
  const read = (fields) => readConfig(JSON.stringify(fields), defaults).config;
  expect(read({ rules: [RULE] })).toEqual({ ...DEFAULT_CONFIG, ...defaults, rules: [RULE] });
  expect(read({ mode: "off", provider: "vllm" })).toEqual({
    ...DEFAULT_CONFIG,
    fallback: "block",
    provider: "vllm",
  });
});

test("a bad rule that a program gives is an error too", async () => {
  const rules = [{ name: "refunds", tool: ["refund"] }];
  expect(() => openGate({ ports: {}, rules })).toThrow('"tool" is not a key');
  const gate = openGate({
    ports: { loadConfig: () => ({ config: { ...DEFAULT_CONFIG, mode: "protect", rules } }) },
  });
  expect((await gate.reviewCall({ id: "1", name: "refund" })).reason).toContain('"tool" is not a key');
});
