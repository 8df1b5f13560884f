import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OMP_GATE_PROFILE } from "../src/index.ts";
import { aGate, BOOL, FAILS } from "./a-gate.ts";

const OMP_WORDS = /\bomp\b|OMP_|jev-gate|\/login|\bbash\b|ast_edit|\blsp\b|\bhub\b|local:\/\/|xd:\/\//i;
const ANVIL = {
  name: "Anvil",
  tools: {
    Look: { does: "read" },
    Outline: { does: "plan" },
    Carve: { does: "edit", paths: ["file"] },
    Run: { does: "shell", command: "line" },
    Ask: { does: "delegate" },
  },
  gate: { command: ":gate", judgeTool: "Weigh" },
};

/** Every message that the gate words for its host. */
async function allMessages(options) {
  const { gate, check, server, world, configure } = await aGate({ fallback: "block" }, options);
  const ports = { configFile: { path: "config" }, storedReceipts: () => [] };
  const said = [await gate.beginPrompt("One"), check("Carve"), check("write")];
  check(gate.judgeTool.name, BOOL);
  said.push(check("Carve"), check("write"));
  server.enqueue(FAILS, { status: 401, body: "{}" });
  said.push((await gate.judge(BOOL)).text, (await gate.beginPrompt("Two")).reason);
  world.key = undefined;
  configure({ mode: "guide", scope: "wide" });
  said.push(await gate.beginPrompt("Three"));
  for (const args of ["status", "nonsense"]) said.push(await gate.runCommand(args, ports));
  said.push(await gate.runCommand("allow", { ...ports, isFromSubagent: true }));
  world.text = "{";
  return JSON.stringify([...said, await gate.beginPrompt("Four")]);
}

test("messages name the profile's host, and with no profile none", async () => {
  const [neutral, anvil, omp] = await Promise.all(
    [{}, { profile: ANVIL }, { profile: OMP_GATE_PROFILE }].map(allMessages),
  );
  for (const text of [neutral, anvil]) expect(text).not.toMatch(OMP_WORDS);
  for (const text of [neutral, anvil, omp]) expect(text).not.toContain("undefined");
  expect(anvil).not.toContain("jev-judge");
  expect(anvil).toMatch(/Carve and Run among them.*Call Weigh.*run :gate allow/);
  expect(omp).toMatch(/edit, write and bash among them.*run \/jev-gate allow.*\/login typesafe/);
});

test.each([
  [ANVIL, ["Carve", "Run"], ["Carve", "Run", "Ask", "read", "constructor"]],
  [undefined, ["Look", "Outline", "Carve", "Run", "Ask", "Weigh", "constructor"]],
])("a profile alone decides what each scope guards (%#)", async (profile, core, wide = core) => {
  const { gate } = await aGate({}, { profile });
  const names = [...Object.keys(ANVIL.tools), "Weigh", "read", "constructor"];
  expect(["core", "wide"].map((scope) => names.filter((name) => gate.guards({ name }, scope)))).toEqual([
    core,
    wide,
  ]);
});

test("a checkpoint receipt names the host's own tools", async () => {
  const { gate, of } = await aGate({}, { profile: ANVIL });
  await gate.judge(BOOL);
  expect(of("checkpoint")[0].scope).toEqual(["Carve", "Run"]);
});

test("a profile is plain data", () => {
  expect(JSON.parse(JSON.stringify(OMP_GATE_PROFILE))).toStrictEqual(OMP_GATE_PROFILE);
});

test("outside hosts/, only the list of exports names a host", () => {
  const cwd = join(import.meta.dirname, "../src");
  // Where commands are read, bash is the language.
  const textOf = (path) =>
    readFileSync(join(cwd, path), "utf8").replace(/^(?:shell|loss|rules)/.test(path) ? /bash/g : "", "");
  const naming = globSync("**/*.ts", { cwd }).filter((path) => OMP_WORDS.test(textOf(path)));
  expect(naming.filter((path) => !path.startsWith("hosts")).sort()).toEqual(["index.ts"]);
});
