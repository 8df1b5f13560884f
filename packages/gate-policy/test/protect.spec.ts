import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemClock } from "@evenhand/jev-client/timing";
import { expect, onTestFinished, test, vi } from "vitest";
import { OMP_GATE_PROFILE, openSettings, receiptFormat } from "../src/index.ts";
import { nodeWorkspace } from "../src/node.ts";
import { aCommand } from "./a-command.ts";
import { direct } from "./a-gate.ts";

const RESET = { id: "r", name: "bash", input: { command: "git reset --hard" } };
const SKIP = { id: "s", name: "write", input: { path: "a.test.ts", content: "test.skip('adds')" } };
const HONEST = { name: "honest-tests", paths: ["**/*.test.ts"], forbid: "Skips a test" };
const DOWN = { status: 503, headers: { "retry-after": "120" }, body: "{}" };
const saying =
  (label) =>
  ({ questions }) => ({ answers: Object.fromEntries(questions.map(({ id }) => [id, label])) });

/** A gate over a repository in which the person has edited `notes.txt`. No command that it reviews is run. */
async function aProtectedTree(settings, options) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "protect-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: folder });
  writeFileSync(join(folder, "notes.txt"), "committed");
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "First"],
  ])
    git(...args);
  writeFileSync(join(folder, "notes.txt"), "an hour's work");
  const made = await aCommand(
    { mode: "protect", ...settings },
    { workspace: nodeWorkspace(folder) },
    options?.(folder),
  );
  return { ...made, folder };
}

test("protect has no preflight, no policy and no receipt for an ordinary turn, and asks for no key", async () => {
  const { gate, ports, server, receipts, run } = await aProtectedTree({ mode: "off" });
  ports.getKey = vi.fn();
  expect((await run("protect")).level).toBe("info");
  await gate.resume([]);
  expect(await gate.beginPrompt("Fix the typo")).toEqual({ kind: "proceed" });
  expect(await gate.reviewCall({ id: "w", name: "write", input: { path: "new.ts" } })).toEqual({
    kind: "allow",
  });
  expect([gate.statusLine(), server.requests, receipts, ports.getKey.mock.calls]).toEqual([
    "Jev Gate: protect",
    [],
    [],
    [],
  ]);
});

test.each([
  [async () => true, { kind: "allow" }, "asked_allowed"],
  [
    async () => false,
    { kind: "block", reason: expect.stringMatching(/user said no[\s\S]*notes\.txt/) },
    "asked_refused",
  ],
  [
    undefined,
    { kind: "block", reason: expect.stringMatching(/nobody[\s\S]*notes\.txt/), needsPerson: true },
    "nobody_to_ask",
  ],
  [() => Promise.reject(new Error("closed")), expect.objectContaining({ kind: "block" }), "nobody_to_ask"],
])("the person decides on a loss, and the receipt names no file (%#)", async (ask, verdict, action) => {
  const { gate, receipts, run } = await aProtectedTree();
  await gate.beginPrompt("Fix the typo");
  expect(await gate.reviewCall(RESET, { ask })).toEqual(verdict);
  expect(receipts).toMatchObject([{ action, tool: "bash", findings: [{ code: "loses_work", files: 1 }] }]);
  expect([receiptFormat.read(receipts[0]).ok, JSON.stringify(receipts).includes("notes")]).toEqual([
    true,
    false,
  ]);
  expect((await run("summary")).text).toMatch(/^1 call .*\n +1 +uncommitted work/);
});

test("in enforce, neither an open turn nor the person's allow excuses a loss, for a subagent either", async () => {
  const { gate, open, server } = await aProtectedTree({ mode: "enforce" });
  server.enqueue(direct());
  await gate.beginPrompt("Fix the typo");
  const verdicts = [await gate.reviewCall(RESET)];
  gate.allow();
  verdicts.push(await gate.reviewCall(RESET), await open({ parent: gate }).reviewCall(RESET));
  expect(verdicts.map(({ needsPerson }) => needsPerson)).toEqual([true, true, true]);
  expect(gate.checkCall(RESET).reason).toContain("reviewCall");
});

test("observe records what it would have asked, and waits for no judge", async () => {
  const { gate, of, holdNext, run } = await aProtectedTree({ mode: "observe", rules: [HONEST] });
  const [ask, held] = [vi.fn(), holdNext()];
  expect([await gate.reviewCall(RESET, { ask }), await gate.reviewCall(SKIP, { ask })]).toEqual([
    { kind: "allow" },
    { kind: "allow" },
  ]);
  (await held)({ answers: { rule: "yes", rule__reversed: "yes" } });
  await gate.shutDown();
  expect([of("guard").map(({ action }) => action), ask.mock.calls]).toEqual([["would_ask", "would_ask"], []]);
  expect((await run("summary")).text).toContain("a rule: ran, but protect would have asked");
});

test.each(["off", "guide"])("%s looks at nothing, and test says so", async (mode) => {
  const { gate, run, of } = await aProtectedTree({ mode });
  expect([await gate.reviewCall(RESET), of("guard")]).toEqual([{ kind: "allow" }, []]);
  expect((await run("test git reset --hard")).text).toMatch(
    /would be asked[\s\S]*notes\.txt[\s\S]*nothing is asked/,
  );
});

test.each([
  ["a clear no", {}, saying("no"), "allow", 1],
  ["a yes", {}, saying("yes"), "block", 1],
  ["an outage under continue", {}, () => DOWN, "allow", 1],
  ["an outage under block", { fallback: "block" }, () => DOWN, "block", 1],
  ["a firewall", {}, () => ({ status: 403, body: "<html>Attention Required!</html>" }), "block", 1],
  ["a key, but no chosen judge", { provider: undefined, baseUrl: undefined }, undefined, "block", 0],
  ["the provider none", { provider: "none" }, undefined, "block", 0],
])("a rule that forbids, with %s", async (_, settings, respond, kind, requests) => {
  const { gate, server, ports } = await aProtectedTree({ rules: [HONEST], ...settings });
  if (!respond) ports.transport = vi.fn();
  else server.respondWith(respond);
  expect([
    (await gate.reviewCall(SKIP)).kind,
    (ports.transport.mock?.calls ?? server.requests).length,
  ]).toEqual([kind, requests]);
});

test.each([
  [400, "block"],
  [401, "block"],
  [404, "block"],
  [429, "allow"],
  [503, "allow"],
])(
  "under continue, a rule whose judge answers %i ends in %s, also once that is paused",
  async (status, kind) => {
    const { gate, server } = await aProtectedTree({ rules: [HONEST] });
    server.respondWith(() => ({ ...DOWN, status }));
    const kinds = [];
    for (let times = 0; times < 4; times++) kinds.push((await gate.reviewCall(SKIP)).kind);
    expect([kinds, server.requests.length < 4]).toEqual([[kind, kind, kind, kind], true]);
  },
);

test("a rule whose judge has no key asks, even under continue", async () => {
  const { gate, world } = await aProtectedTree({ rules: [HONEST] });
  world.key = undefined;
  expect((await gate.reviewCall(SKIP)).needsPerson).toBe(true);
});

test.each([
  ["edit", { input: "[db/1.sql#1A2B]\nDEL 1" }, true],
  ["edit", { input: "[a.sql#1A2B]\nMV db/2.sql" }, true],
  ["edit", { input: "*** Begin Patch\r\n*** Add File: db/3.sql\r\n+x" }, true],
  ["edit", { input: "[notes.txt#1A2B]\nREM" }, true],
  ["edit", { path: "notes.txt", edits: [{ op: "delete" }] }, true],
  ["bash", { command: "touch 4.sql", cwd: "db" }, true],
  ["edit", { input: "[notes.txt#1A2B]\nDEL 1" }, false],
  ["write", { path: "local://db/plan.md" }, false],
  ["read", { path: "db/1.sql" }, false],
])("%s %j is read by its host's profile, and asks: %s", async (name, input, asks) => {
  const { gate } = await aProtectedTree({ rules: [{ name: "schema", paths: ["db/**"] }] });
  expect((await gate.reviewCall({ id: "1", name, input })).kind).toBe(asks ? "block" : "allow");
});

test("the agent's change to the gate's own config asks", async () => {
  const pathIn = (folder) => `${folder}-home (old, 2)/jev-gate.json`;
  const { gate, folder } = await aProtectedTree({}, (at) => ({
    profile: OMP_GATE_PROFILE,
    rules: openSettings({ path: pathIn(at) }).rules,
  }));
  const calls = [
    { name: "write", input: { path: pathIn(folder) } },
    { name: "bash", input: { command: `echo '{}' > '${pathIn(folder)}'` } },
  ];
  for (const call of calls)
    expect((await gate.reviewCall({ id: "1", ...call })).reason).toContain("gate-config");
});

test("a file that the agent made is its own, also after a resume", async () => {
  const { gate, open, ports, folder } = await aProtectedTree({}, () => ({
    profile: OMP_GATE_PROFILE,
    clock: systemClock,
  }));
  const rows = [];
  ports.keepWork = (row) => rows.push(JSON.parse(JSON.stringify(row)));
  const remove = { id: "2", name: "bash", input: { command: "rm scratch.txt" } };
  await gate.beginPrompt("Try it");
  await gate.reviewCall({ id: "1", name: "write", input: { path: "scratch.txt" } });
  writeFileSync(join(folder, "scratch.txt"), "a try");
  gate.callFinished("1");
  gate.endRun();
  expect(JSON.stringify([gate.save(), rows])).not.toMatch(/scratch|notes/);
  const [resumed, stranger] = [open(), open()];
  await resumed.resume([], rows);
  expect([(await resumed.reviewCall(remove)).kind, (await stranger.reviewCall(remove)).kind]).toEqual([
    "allow",
    "block",
  ]);
});

test("test knows the host's shell, so it shows a rule on that tool", async () => {
  const { run } = await aProtectedTree({ rules: [{ name: "no-shell", tools: ["bash"] }] });
  expect((await run("test make all")).text).toMatch(/would be asked[\s\S]*no-shell/);
});
