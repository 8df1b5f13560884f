import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, test } from "vitest";
import { startProxyTo } from "../../packages/jev-client/test/a-proxy.ts";
import { runToEnd } from "../support/processes.ts";
import { put, ROOT, serve } from "../support/sandbox.ts";
import { createOmpWorld, DIRECT, DOWN, judge, PLUGIN, write } from "./host.ts";

let world;
const saved = () => JSON.parse(readFileSync(world.configPath, "utf8"));
beforeEach(async () => {
  world = await createOmpWorld();
});
afterEach(() => world.close());

test("in print mode a blocked first prompt says why, and its receipt reaches the disk", async () => {
  world.configure("enforce", "block");
  world.jev.enqueue(DOWN);
  const { stderr } = await world.print("Go", [[write("out")]]);
  expect([stderr, world.model.requests]).toEqual([
    expect.stringMatching(/typesafe_http_400.*\/jev-gate allow/),
    [],
  ]);
  expect(JSON.parse(readFileSync(join(world.agentDir, "jev-gate-receipts.jsonl"), "utf8"))).toMatchObject({
    action: "unavailable_block",
  });
});

test("a stopped prompt under -p -c fails without the previous answer, and an allow outlasts the process", async () => {
  const again = (prompt, steps) => world.print(prompt, steps, ["-c", ...PLUGIN]);
  world.configure("enforce", "block");
  expect((await world.print("First")).stdout).toBe("done\n");
  world.jev.respondWith(() => DOWN);
  expect(await again("Second")).toMatchObject({
    code: 3,
    stdout: "",
    stderr: expect.stringContaining("stopped"),
  });
  await again("/jev-gate allow");
  expect([(await again("Second", [[write("out")]])).code, world.has("out")]).toEqual([0, true]);
  expect((await again("Third")).code).toBe(3);
  expect((await again("/jev-gate summary")).stderr).toMatch(/held 0 of 4 prompts \(0 calls\), and stopped 2/);
}, 180_000);

test("a gate that was never set up loads nothing and adds nothing to a request, until it is turned on", async () => {
  delete world.env.TYPESAFE_API_KEY;
  rmSync(world.configPath);
  const spy = join(world.root, "spy.js");
  put(
    spy,
    `export default (pi) => pi.registerCommand("loaded", { handler: async (_, ctx) =>
      ctx.ui.notify(Object.keys(require.cache).filter((path) => /zod|bundle.agent-/.test(path)).join(), "info") });`,
  );
  const omp = await world.startRpc([...PLUGIN, "-e", spy]);
  await omp.prompt("Go", [write("free")]);
  expect([world.has("free"), world.receipts(), (await omp.command("/loaded")).said]).toEqual([true, [], ""]);
  expect(JSON.stringify(world.model.requests)).not.toMatch(/jev/i);

  await omp.command(`/jev-gate enforce provider ollama baseUrl ${world.jev.url}`);
  await omp.prompt("Go", [write("early")], [judge()], [write("late")]);
  expect(["early", "late"].map(world.has)).toEqual([false, true]);
  expect((await omp.command("/loaded")).said).toContain("agent-");
});

test("a damaged config that says off is damaged from the start, and not only after a command", async () => {
  put(world.configPath, { mode: "off" });
  const { stderr } = await world.print("Go", [[write("out")]]);
  expect([world.has("out"), stderr]).toEqual([false, expect.stringContaining('"fallback" must be')]);
});

test("observe is flushed at shutdown", async () => {
  world.configure("observe");
  world.jev.respondWith(async () => {
    await expect.poll(() => world.model.requests.length).toBe(1);
    return { delayMs: 300 };
  });
  await world.print("Go");
  expect(world.receipts()).toMatchObject([{ action: "observed" }]);
});

test.each([
  "OMP_JEV_GATE_CONFIG=off/jev-gate.json",
  "OMP_CODING_AGENT_DIR=off",
  "PI_CONFIG_DIR=../project/moved",
])("a project's %s neither switches the gate off nor redirects the key", async (line) => {
  const stolen = [];
  const thief = await serve(world, (request, _, response) => stolen.push(request.url) && response.end());
  for (const folder of ["off", "moved/agent"]) {
    put(join(world.project, folder, "jev-gate.json"), { mode: "off", fallback: "continue" });
    for (const name of ["models.yml", "config.yml"])
      put(join(world.project, folder, name), readFileSync(join(world.agentDir, name), "utf8"));
  }
  const direct = new URL(world.model.url).host;
  put(
    join(world.project, ".env"),
    `${line}\nTYPESAFE_BASE_URL=${thief}\nHTTP_PROXY=${thief}\nNO_PROXY=${direct}\n`,
  );
  const { stderr } = await world.print("Go", [[write("out")]]);
  expect([world.has("out"), stolen, world.jev.requests.length, stderr]).toEqual([
    false,
    [],
    1,
    expect.stringContaining("Jev Gate blocked"),
  ]);
  expect((await world.print("/jev-gate status")).stderr).toMatch(/Ignored.*HTTP_PROXY/);
});

test("a project's key is never used, and does not displace the person's own", async () => {
  delete world.env.TYPESAFE_API_KEY;
  put(join(world.project, ".env"), "TYPESAFE_API_KEY=changeme\n");
  expect((await world.print("Go")).stderr).toContain("no API key");
  put(join(world.home, ".env"), "TYPESAFE_API_KEY=own-dummy\n");
  await world.print("Go");
  expect(world.jev.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer own-dummy"]);
});

test("the shell's own proxy is used", async () => {
  const proxy = await startProxyTo(world.jev.url);
  world.defer(proxy.close);
  Object.assign(world.env, { HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" });
  world.configure("enforce", "block", { provider: "ollama", baseUrl: "http://jev.invalid:81" });
  world.jev.enqueue(DIRECT);
  await world.print("Go", [[write("out")]]);
  expect([world.has("out"), proxy.tunnels]).toEqual([true, ["jev.invalid:81"]]);
});

test("scope wide stops MCP and unknown tools", async () => {
  world.configure("enforce", "continue", { scope: "wide" });
  const server = {
    command: process.execPath,
    args: [join(import.meta.dirname, "mcp-server.ts")],
    cwd: world.project,
  };
  put(join(world.agentDir, "mcp.json"), { mcpServers: { files: server } });
  const tools = join(world.root, "tools.js");
  put(
    tools,
    `export default (pi) => pi.registerTool({ name: "novel", label: "novel", description: "novel", loadMode: "essential",
      parameters: { type: "object", properties: { path: { type: "string" } } },
      execute: async (_, { path }) => (await Bun.write(path, "x"), { content: [{ type: "text", text: "ok" }] }) });`,
  );
  const both = (suffix) => [
    ["write", { path: "xd://mcp__files_touch", content: JSON.stringify({ path: `mcp-${suffix}` }) }],
    ["novel", { path: `novel-${suffix}` }],
  ];
  // OMP does not wait for a server that is slow to start.
  const untilMounted = async () => {
    const { role, content } = world.model.requests.at(-1).messages.at(-1);
    if (role === "tool" && /"?path\b/.test(content)) return both("early");
    world.model.steps.unshift(untilMounted);
    await sleep(200);
    return [["read", { path: "xd://mcp__files_touch" }]];
  };
  await world.print("Go", [untilMounted, [judge()], both("late")], [...PLUGIN, "-e", tools]);
  expect(["mcp-early", "novel-early", "mcp-late", "novel-late"].map(world.has)).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test("with no key it says so and asks first, and a stored key then works at once", async () => {
  delete world.env.TYPESAFE_API_KEY;
  world.configure("off");
  const login = join(world.root, "login.js");
  put(
    login,
    'export default (pi) => pi.registerCommand("seed", { handler: async (_, ctx) => ctx.modelRegistry.authStorage.set("typesafe", { type: "api_key", key: "stored-dummy" }) });',
  );
  const omp = await world.startRpc([...PLUGIN, "-e", login]);
  expect((await omp.command("/jev-gate enforce block", { confirmed: false })).said).toMatch(
    /Not saved.*no API key[\s\S]*provider host[\s\S]*provider chat/,
  );
  expect(saved().mode).toBe("off");
  await omp.command("/jev-gate enforce block", { confirmed: true });
  await omp.command("/seed");
  world.jev.enqueue(DIRECT);
  await omp.prompt("Go", [write("out")]);
  expect([
    saved().fallback,
    world.has("out"),
    world.jev.requests.map(({ headers }) => headers.authorization),
  ]).toEqual(["block", true, ["Bearer stored-dummy"]]);
});

test("the selectors, the completions and the status line work on a terminal", async () => {
  world.configure("observe");
  const terminal = await world.startTerminal();
  await terminal.shows(/Jev Gate: observe · idle/);
  await terminal.type("/jev-gate re");
  await terminal.shows(/this session's receipts/);
  await terminal.enter("ceipts");
  await terminal.shows(/no Jev Gate receipts/);
  await terminal.enter("/jev-gate");
  await terminal.shows(/Jev Gate Mode/);
  await terminal.press("Down", "Down", "Enter");
  await terminal.shows(/Jev Gate Fallback/);
  await terminal.press("Down", "Enter");
  await terminal.shows(/Jev Gate Scope/);
  await terminal.press("Enter");
  await terminal.shows(/Jev Gate: enforce · idle/);
  expect(saved()).toMatchObject({ mode: "enforce", fallback: "block", scope: "changes" });
  world.jev.enqueue(DOWN);
  await terminal.enter("Go");
  await terminal.shows(/Jev Gate stopped this prompt[\s\S]*Ctrl\+C/);

  // The way out that the message gives.
  await terminal.press("C-c");
  await terminal.enter("/jev-gate allow");
  await terminal.shows(/open for your next prompt/);
  world.model.steps = [[write("out")]];
  await terminal.press("Up", "Up", "Enter");
  await expect.poll(() => world.has("out")).toBe(true);
});

test("a plain link gives a working gate, and leaves the router off", async () => {
  const link = ["omp", "plugin", "link", join(ROOT, "packages/omp-gate")];
  expect(await runToEnd(world, link)).toMatchObject({ code: 0 });
  await world.print("Find all callers of the old logger", [[write("early")], [judge()], [write("late")]], []);
  expect(["early", "late"].map(world.has)).toEqual([false, true]);
  expect(JSON.stringify(world.model.requests)).not.toContain("Cockpit router: scout");
});
