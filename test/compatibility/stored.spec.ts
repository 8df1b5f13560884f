import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_CONFIG, openGate, readConfig, receiptFormat } from "../../packages/gate-policy/src/index.ts";
import { createFileStore, readDigestKey } from "../../packages/ledger/src/node.ts";
import { CLAUDE_CODE, createRouter, explainRecord } from "../../packages/router-core/src/index.ts";
import { runCli } from "../../packages/router-core/test/run-cli.ts";
import { readJsonLines } from "../../scripts/json-lines.ts";
import { sample, sampleJson } from "./sample.ts";

test.each([
  ["gate-config.json", sampleJson("gate-config.json")],
  ["gate-config-legacy.json", { mode: "enforce", fallback: "block" }],
])("%s opens", (name, config) => {
  const loaded = readConfig(readFileSync(sample(name), "utf8"));
  expect([loaded.config, loaded.problem]).toEqual([expect.objectContaining(config), undefined]);
});

test.each(["gate-receipts.jsonl", "gate-receipts-omp-jev-gate.jsonl"])("%s opens whole", async (name) => {
  const read = await createFileStore({ path: sample(name), format: receiptFormat }).readAll();
  expect(read).toEqual({ records: readJsonLines(sample(name)), skipped: [] });
});

test("a digest key opens", async () => {
  const path = sample("gate-digest-key.txt");
  expect(await readDigestKey(path)).toBe(readFileSync(path, "utf8").trim());
});

test.each(["gate-history.json", "gate-history-folded.json"])(
  "%s opens whole, with its turn judged",
  (name) => {
    const loadConfig = () => ({ config: { ...DEFAULT_CONFIG, mode: "enforce", provider: "none" } });
    const ports = { sessionId: () => "one", loadConfig, getKey: () => undefined, record() {} };
    const gate = openGate({ ports, saved: sampleJson(name) });
    const write = (id) => gate.checkCall({ id, name: "write", input: {} }).kind;
    expect([gate.save(), write("first")]).toMatchObject([sampleJson(name), "allow"]);
    gate.endRun();
    expect(write("second")).toBe("block");
  },
);

test("the router's records can be explained", () => {
  expect(readJsonLines(sample("router-records.jsonl")).map(explainRecord).join()).toContain(
    "changed with the order",
  );
});

async function aRouterOver({ rows = [], preferences }) {
  const router = createRouter({
    host: CLAUDE_CODE,
    ports: {
      openReader: () => Promise.reject(new Error("none")),
      notify() {},
      history: { read: () => rows, append() {} },
      preferences: { read: () => preferences, write() {} },
    },
  });
  await router.start();
  return router;
}

const ROWS = readJsonLines(sample("router-rows.jsonl"));

test.each([
  ["its rows", ROWS],
  ["one saved history", [{ ...sampleJson("router-history.json"), essentials: ROWS.at(-1).essentials }]],
])("a router's conversation opens whole from %s", async (_, rows) => {
  const router = await aRouterOver({ rows });
  expect(router.session.state).toMatchObject({ mode: "builtin", muted: ["delegate"], owed: ["security"] });
  // The essentials alone would give that much. Only the whole history has the first message and the stuck check.
  expect(router.ledger().join("\n")).toMatch(/effort[\s\S]*scout[\s\S]*stuck[\s\S]*internal-error/);
});

test("standing choices still hold", async () => {
  const router = await aRouterOver({ preferences: sampleJson("cockpit-choices.json") });
  await router.runCommand("on", "terminal");
  expect(await router.runCommand("offers", "terminal")).toMatch(/effort.*always.*\nreview.*never/);
});

test.each([
  ["recorded-answers.jsonl", []],
  ["recorded-answers-v2.jsonl", ["--key-file", sample("recorded-answers-v2-key.txt")]],
])("%s still replays against its rows", async (name, flags) => {
  const { stdout, stderr } = await runCli([
    "eval",
    sample("recorded-rows.jsonl"),
    "--replay",
    sample(name),
    ...flags,
    "--json",
  ]);
  expect([JSON.parse(stdout), stderr]).toMatchObject([
    { accuracy: { count: 3, of: 3 }, readings: { count: 3, discarded: { count: 0 } } },
    "",
  ]);
});
