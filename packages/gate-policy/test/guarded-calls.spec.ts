import { expect, test } from "vitest";
import { OMP_GATE_PROFILE, openGate } from "../src/index.ts";

const { guards: isGuarded } = openGate({ ports: {}, profile: OMP_GATE_PROFILE });

const device = (name, input) => ({ path: `xd://${name}`, content: JSON.stringify(input) });

test.each([
  ["write", { path: "a.ts" }, "core"],
  ["edit", null, "core"],
  ["bash", { command: "touch a" }, "core"],
  ["ast_edit", {}, "core"],
  ["write", device("ast_edit", {}), "core"],
  ["write", device("lsp", { action: "rename" }), "core"],
  ["write", { path: "local://../a.ts" }, "core"],
  ["edit", { path: "local://plan.md", input: "[src/a.ts#1A2B]\nDEL 1" }, "core"],
  ["edit", { input: "[local://plan.md#1A2B]\nMV src/a.ts" }, "core"],
  ["edit", { path: "local://plan.md", edits: [{ rename: "a.ts" }] }, "core"],
  ["eval", {}, "wide"],
  ["hub", { op: "start" }, "wide"],
  ["hub", { op: "start", action: "list" }, "wide"],
  ["task", {}, "wide"],
  ["mcp__db_query", {}, "wide"],
  ["constructor", {}, "wide"],
  ["read", {}, "never"],
  ["hub", { op: "logs" }, "never"],
  ["lsp", { action: "references" }, "never"],
  ["write", device("lsp", { action: "hover" }), "never"],
  ["write", { path: "xd://reject" }, "never"],
  ["write", { path: "xd://resolve" }, "never"],
  ["write", { path: "local://plan.md" }, "never"],
  ["edit", { input: "[local://plan.md#1A2B]\nDEL 1" }, "never"],
])("%s %j is guarded from scope: %s", (name, input, from) => {
  expect([isGuarded({ name, input }, "core"), isGuarded({ name, input }, "wide")]).toEqual([
    from === "core",
    from !== "never",
  ]);
  expect(isGuarded({ name, input }, "changes")).toBe(from !== "never");
});

test.each([
  ["[local://plan.md#A1B2]", false],
  ["[local://plan.md", true],
])("a write to %s is guarded: %s", (path, expected) => {
  expect(isGuarded({ name: "write", input: { path } }, "core")).toBe(expected);
});

const shell = (input) => ({ name: "bash", input: { command: "git status", ...input } });

test.each([
  [{}, false],
  [{ cwd: "src", timeout: 5, i: "Checking the tree" }, false],
  [{ env: {}, pty: false, async: null }, false],
  [{ env: { GIT_TRACE: "/out" } }, true],
  [{ pty: true }, true],
  [{ async: true }, true],
  [{ unheardOf: 0 }, true],
  [{ command: ["ls"] }, true],
  [{ command: undefined }, true],
  [{ command: "cat local://plan.md" }, true],
  [{ command: "cat skill://a/b.md" }, true],
])("under changes, a shell call with %j is guarded: %s", (input, expected) => {
  expect(["core", "changes", "wide"].map((scope) => isGuarded(shell(input), scope))).toEqual([
    true,
    expected,
    true,
  ]);
});

test("under changes, only a shell's command is read as one", () => {
  const guarded = ["eval", "mcp__run", "write"].map((name) => isGuarded({ ...shell(), name }, "changes"));
  expect(guarded).toEqual([true, true, true]);
});

test("a profile that only names its shell's command field lets reads through, with a description", () => {
  const tools = { Run: { does: "shell", command: "line" }, Blind: { does: "shell" } };
  const { guards } = openGate({ ports: {}, profile: { name: "host", tools, gate: { coreTools: [] } } });
  const calls = [
    { name: "Run", input: { line: "ls", description: "List", timeout: 5 } },
    { name: "Run", input: { line: "ls", run_in_background: true } },
    { name: "Blind", input: { command: "ls" } },
  ];
  expect(calls.map((call) => guards(call, "changes"))).toEqual([false, true, true]);
});
