import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { keyedDigest } from "../../packages/ledger/src/index.ts";
import { put } from "../support/sandbox.ts";
import { CHOICE, createOmpWorld, DIRECT, DOWN, judge, PLUGIN, write } from "./host.ts";

let world;
let omp;
const actions = () => world.receipts().map(({ action, status }) => action ?? status);
const isNotice = ({ method }) => method === "notify";

beforeAll(async () => {
  world = await createOmpWorld();
  const neighbour = join(world.root, "neighbour.js");
  put(
    neighbour,
    'export default (pi) => pi.on("before_agent_start", (e) => ({ systemPrompt: [...e.systemPrompt, "NEIGHBOUR RULE"] }));',
  );
  omp = await world.startRpc(["-e", neighbour, ...PLUGIN]);
});
afterAll(() => world.close());
beforeEach(async () => {
  world.configure("enforce");
  world.jev.respondWith(() => ({}));
  // The probe also ends a pause that an earlier test began.
  await omp.command("/jev-gate enforce");
  await omp.call("new_session");
  world.jev.requests.length = 0;
  world.model.requests.length = 0;
});

test.each([
  ["off", "continue", "up", true, 0],
  ["off", "block", "down", true, 0],
  ["observe", "continue", "up", true, 1],
  ["observe", "block", "down", true, 1],
  ["guide", "continue", "up", true, 1],
  ["guide", "block", "down", true, 1],
  ["enforce", "continue", "up", false, 1],
  ["enforce", "block", "up", false, 1],
  ["enforce", "continue", "down", true, 1],
])("%s %s with the service %s: written is %s", async (mode, fallback, service, isWritten, requests) => {
  world.configure(mode, fallback);
  if (service === "down") world.jev.respondWith(() => DOWN);
  const name = `${mode}-${fallback}-${service}`;
  await omp.prompt("Write it", [write(name)]);
  expect(world.has(name)).toBe(isWritten);
  await expect.poll(() => world.jev.requests.length).toBe(requests);
  const system = world.model.requests[0].messages[0].content;
  expect([system.includes("# Jev Gate"), system.includes("NEIGHBOUR RULE")]).toEqual([
    ["guide", "enforce"].includes(mode),
    true,
  ]);
});

test("a judgment opens the turn and no other, and the system prompt stays the same", async () => {
  const [blocked, judged] = await omp.prompt(
    "A private prompt",
    [write("early")],
    [judge()],
    [write("late")],
  );
  world.jev.enqueue({ answers: { decision_mode: "clarify_user" } });
  await omp.prompt("Another", [write("next")]);
  expect(["early", "late", "next"].map(world.has)).toEqual([false, true, false]);
  expect([blocked, judged]).toEqual([
    expect.stringContaining("jev-judge"),
    expect.stringContaining("The gate is open."),
  ]);
  expect(new Set(world.model.requests.map(({ messages }) => messages[0].content)).size).toBe(1);
  expect(JSON.stringify(world.model.requests.at(-1).messages.slice(1))).toContain("clarify_user");
  expect(JSON.stringify(world.receipts())).not.toMatch(/private|one-line|dummy/);
  const key = readFileSync(join(world.agentDir, "jev-gate-digest.key"), "utf8").trim();
  expect(JSON.stringify(world.receipts())).toContain(keyedDigest("A private prompt", key));
  expect((await omp.command("/jev-gate receipts")).said).toMatch(
    /tokens[\s\S]*preflight[\s\S]*judgment +judged +\d+ +\d+/,
  );
  expect(omp.frames.map(({ statusText }) => statusText)).toContain("Jev Gate: enforce · judged");
});

test("a write beside a judgment is told to retry, and a weak answer closes a direct turn", async () => {
  world.jev.enqueue(DIRECT, { answers: { decision: { value: "a", confidence: 0.2 } } });
  const results = await omp.prompt(
    "Go",
    [write("direct")],
    [judge(CHOICE), write("beside")],
    [write("weak")],
  );
  expect(["direct", "beside", "weak"].map(world.has)).toEqual([true, false, false]);
  expect(results.join("\n")).toMatch(/retry this call in your next message/);
  expect(actions()).toContain("low_confidence");
});

test("a failed judgment under block is an error, and the gate stays closed", async () => {
  world.configure("enforce", "block");
  world.jev.enqueue({}, DOWN);
  expect((await omp.prompt("Go", [judge()], [write("failed")]))[0]).toContain("typesafe_http_400");
  expect(world.has("failed")).toBe(false);
});

test("ast_edit is held before it stages, and never kills the run", async () => {
  const source = join(world.project, "code.ts");
  put(source, "before(1);\n");
  const rewrite = [
    "write",
    {
      path: "xd://ast_edit",
      content: JSON.stringify({ ops: [{ pat: "before($A)", out: "after($A)" }], paths: ["code.ts"] }),
    },
  ];
  const resolve = ["write", { path: "xd://resolve", content: "apply" }];
  const [held] = await omp.prompt(
    "Rewrite",
    [rewrite],
    [["ast_edit", JSON.parse(rewrite[1].content)]],
    [resolve],
  );
  expect([held, readFileSync(source, "utf8")]).toEqual([
    expect.stringContaining("Jev Gate blocked"),
    "before(1);\n",
  ]);
  await omp.prompt("Rewrite", [judge()], [rewrite], [resolve]);
  expect(readFileSync(source, "utf8")).toBe("after(1);\n");
});

test.each([
  ["core", true],
  ["wide", false],
])(
  "scope %s: eval and hub write is %s, and plan notes and read-only devices stay free",
  async (scope, isWritten) => {
    world.configure("enforce", "continue", { scope });
    const results = await omp.prompt(
      "Go",
      [["write", { path: "local://plan.md", content: "notes" }]],
      [["write", { path: "xd://lsp", content: '{"action":"status"}' }]],
      [["eval", { language: "js", code: `await Bun.write("eval-${scope}", "x")` }]],
      [["hub", { op: "start", name: scope, application: "touch", args: [`hub-${scope}`] }]],
    );
    expect(results.map((text) => text.includes("Jev Gate blocked"))).toEqual([
      false,
      false,
      !isWritten,
      !isWritten,
    ]);
    await expect.poll(() => [`eval-${scope}`, `hub-${scope}`].map(world.has)).toEqual([isWritten, isWritten]);
    expect((await omp.command("/jev-gate status")).said).toMatch(
      isWritten ? /Not guarded: eval/ : /Guarded: .*eval/,
    );
  },
);

test("a background job, a retry and a model change keep the disposition", async () => {
  // OMP's HTTP client retries by itself first, so the model stays down until the session has to retry.
  const overloaded = () => {
    if (omp.frames.some(({ type }) => type === "auto_retry_start")) return [["read", { path: "." }]];
    world.model.steps.unshift(overloaded);
    return 503;
  };
  const changeModel = async () => {
    await omp.call("set_model", { provider: "mock", modelId: "other" });
    return [["bash", { command: "until [ -e job-may-end ]; do sleep 0.05; done", async: true }]];
  };
  const endTurnAndJob = () => {
    put(join(world.project, "job-may-end"), "");
    return [];
  };
  await omp.prompt("Go", [judge()], overloaded, changeModel, endTurnAndJob, [write("resumed")]);
  expect([world.has("resumed"), world.jev.requests.length, world.model.requests.at(-1).model]).toEqual([
    true,
    2,
    "other",
  ]);
});

test("the same words as a follow-up are a new turn", async () => {
  const followUp = async () => {
    await omp.call("follow_up", { message: "continue" });
    return [];
  };
  await omp.prompt("continue", [judge()], followUp, [write("inherited")]);
  expect(world.has("inherited")).toBe(false);
});

test("a damaged config blocks writes, not reads, and naming a mode mends a wrong one", async () => {
  put(join(world.project, "notes.txt"), "readable");
  put(world.configPath, {
    mode: "enfroce",
    fallback: "continue",
    provider: "typesafe",
    baseUrl: world.jev.url,
  });
  const results = await omp.prompt("Go", [["read", { path: "notes.txt" }]], [write("damaged")]);
  expect([results, world.has("damaged")]).toEqual([
    [expect.stringContaining("readable"), expect.stringContaining('"mode" must be')],
    false,
  ]);
  expect((await omp.command("/jev-gate guide")).said).toContain("mode: guide; fallback: continue");
  await omp.prompt("Go", [write("repaired")]);
  expect([world.has("repaired"), statSync(world.configPath).mode & 0o777]).toEqual([true, 0o600]);
});

test("a firewall's refusal is explained, and the person can open one turn", async () => {
  world.configure("enforce", "block");
  world.jev.enqueue({ status: 403, body: "<html>Attention Required!</html>" });
  const frames = await omp.exchange({ type: "prompt", message: "Run curl" }, isNotice);
  expect([frames.find(isNotice).message, world.model.requests]).toEqual([
    expect.stringMatching(/firewall.*\/jev-gate allow/),
    [],
  ]);
  await omp.command("/jev-gate allow");
  await omp.prompt("Run curl", [write("allowed")]);
  await omp.prompt("Again", [write("not-allowed")]);
  expect([world.has("allowed"), world.has("not-allowed"), actions().includes("user_allowed")]).toEqual([
    true,
    false,
    true,
  ]);
});

test("observe lets the prompt finish while the service is still silent", async () => {
  world.configure("observe");
  const { promise, resolve } = Promise.withResolvers();
  world.jev.respondWith(() => promise);
  await omp.prompt("Go", [write("unwaited")]);
  expect([world.has("unwaited"), (await omp.command("/jev-gate receipts")).said]).toEqual([
    true,
    expect.stringContaining("no Jev Gate receipts"),
  ]);
  resolve({});
  await expect.poll(async () => (await omp.command("/jev-gate receipts")).said).toContain("observed");
});

test.each(["preflight", "judgment"])("cancelling a %s is recorded and opens nothing", async (kind) => {
  world.jev.enqueue(...(kind === "judgment" ? [{}] : []), { fault: "hang" });
  world.model.steps = [[judge()], [write("cancelled")]];
  omp.send({ type: "prompt", message: "Go" });
  await expect.poll(() => world.jev.requests.length).toBe(kind === "judgment" ? 2 : 1);
  await omp.call("abort");
  await expect
    .poll(async () => (await omp.command("/jev-gate receipts")).said)
    .toMatch(new RegExp(`${kind} +cancelled`));
  expect(world.has("cancelled")).toBe(false);
});

test("a session switch forgets an allowance, and gets no receipt of the old session", async () => {
  world.configure("observe");
  const { promise, resolve } = Promise.withResolvers();
  world.jev.respondWith(() => promise);
  await omp.prompt("Old");
  await omp.command("/jev-gate allow");
  await omp.call("new_session");
  resolve({});
  world.configure("enforce");
  await omp.prompt("New", [write("switched")]);
  expect([world.has("switched"), (await omp.command("/jev-gate receipts")).said]).toEqual([
    false,
    expect.not.stringContaining("observe"),
  ]);
});

test("a subagent has a gate of its own, and cannot run the command", async () => {
  const task = (text) => [
    ["task", { context: "A test.", tasks: [{ name: "Child", agent: "task", task: text }] }],
  ];
  const awaitChild = async () => {
    await expect.poll(() => world.model.subagentSteps).toEqual([]);
    return [["hub", { op: "wait" }]];
  };
  world.model.subagentSteps = [[write("child-early")], [judge()], [write("child-late")]];
  await omp.prompt("Delegate", [judge()], task("/jev-gate off"), awaitChild);
  await expect.poll(() => ["child-early", "child-late"].map(world.has)).toEqual([false, true]);
  expect(JSON.parse(readFileSync(world.configPath, "utf8")).mode).toBe("enforce");
});

test("a wrong word gives the usage and saves nothing", async () => {
  const before = readFileSync(world.configPath, "utf8");
  expect((await omp.command("/jev-gate enforce jev")).frames.find(isNotice)).toMatchObject({
    notifyType: "error",
    message: expect.stringContaining("Usage"),
  });
  await omp.command("/jev-gate", { value: "off" }, { cancelled: true });
  expect(readFileSync(world.configPath, "utf8")).toBe(before);
});
