import { expect, test } from "vitest";
import { isGuarded } from "../src/index.ts";

const device = (name, input) => ({ path: `xd://${name}`, content: JSON.stringify(input) });

test.each([
  ["write", { path: "a.ts" }, "core"],
  ["edit", null, "core"],
  ["bash", { command: "ls" }, "core"],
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
});

test.each([
  ["[local://plan.md#A1B2]", false],
  ["[local://plan.md", true],
])("a write to %s is guarded: %s", (path, expected) => {
  expect(isGuarded({ name: "write", input: { path } }, "core")).toBe(expected);
});
