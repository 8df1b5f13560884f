import { globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { installFakeDecision } from "../../packages/router-core/test/fake-decision.ts";
import { runToEnd } from "../support/processes.ts";
import { serveRegistry } from "../support/registry.ts";
import { pack, serveRepository } from "../support/repository.ts";
import { put, ROOT, serve } from "../support/sandbox.ts";
import { createOmpWorld, DOWN, judge, withThinkingModels, write } from "./host.ts";

// The folder, since OMP looks for agents only in a package.
const PLUGIN = ["--no-extensions", "-e", join(ROOT, "packages/omp-gate")];
const ORDINARY = "Make the heading on the pricing page bigger";
const HARD_BUG = "There is a race condition in the job queue, find it";
const SEARCH = "Find all callers of the old logger";
const bash = (command) => [["bash", { command }]];
const FAILURES = [
  "npm test 2>&1 | tail -40",
  "node --test cart.test.js | head -60",
  "node --test 2>&1 | cat",
].map(bash);
const send = (...agents) => [
  ["task", { context: "The shop.", tasks: agents.map((agent) => ({ agent, task: "Look at the cart." })) }],
];
const ARCHITECT = send("cockpit-architect");

let world;
const optionsPath = () => join(world.agentDir, "cockpit.json");
const setOptions = (options) => put(optionsPath(), options);
const requests = (isSubagent = false) =>
  world.model.requests.filter((each) => each.isSubagent === isSubagent);
const efforts = () => requests().map((request) => request.reasoning_effort);
const linesIn = (request) => JSON.stringify(request.messages).match(/Cockpit router: \w+/g) ?? [];
const start = (...flags) => world.startRpc([...PLUGIN, ...flags]);
const said = async (omp, words) => (await omp.command(`/cockpit ${words}`)).said;
const levelOf = async (omp) => (await omp.call("get_state")).data.thinkingLevel;
const noticesOf = (omp) =>
  omp.frames.filter(({ method }) => method === "notify").map(({ message }) => message);

/** A step that the model holds until it is released. */
function aPause() {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const step = () => {
    reached.resolve();
    return released.promise;
  };
  return { step, reached: reached.promise, release: (calls = []) => released.resolve(calls) };
}

beforeEach(async () => {
  world = await createOmpWorld();
  world.configure("off");
  withThinkingModels(world, { async: { enabled: false } });
  setOptions({ startMode: "builtin" });
  put(join(world.project, "package.json"), { scripts: { test: "node --test" } });
  put(
    join(world.project, "cart.test.js"),
    'require("node:test")("adds the tax", () => require("node:assert").equal(100, 120));',
  );
});
afterEach(() => world.close());

describe("advice", () => {
  test("is off by default, and then loads none of its core and stores nothing", async () => {
    rmSync(optionsPath());
    const spy = join(world.root, "spy.js");
    put(
      spy,
      'export default (pi) => pi.registerCommand("loaded", { handler: async (_, ctx) => ctx.ui.notify(Object.keys(require.cache).join(), "info") });',
    );
    const omp = await start("-e", spy);
    const isLoaded = async () => /bundle\/cockpit-/.test((await omp.command("/loaded")).said);
    await omp.prompt(SEARCH, ...FAILURES);
    const [file] = globSync(join(world.agentDir, "sessions/*/*.jsonl"));
    expect(readFileSync(file, "utf8")).not.toContain('"cockpit-');
    expect([await isLoaded(), requests().flatMap(linesIn)]).toEqual([false, []]);
    expect(await said(omp, "on")).toContain("BUILTIN · LOCAL");
    expect(await isLoaded()).toBe(true);
  });

  test("names OMP's own agents, and sees that it was followed", async () => {
    const omp = await start();
    await omp.prompt(SEARCH, send("scout"));
    expect(JSON.stringify(requests()[0].messages)).toMatch(/Cockpit router: scout\..{0,70}`scout` agent/);
    expect(requests(true).flatMap(linesIn)).toEqual([]);
    expect(await said(omp, "ledger")).toMatch(/advice given 1, followed 1/);
  });

  test("a piped failure under three commands puts one line into the next request, and five polls put none", async () => {
    const omp = await start();
    await omp.prompt(ORDINARY, ...Array(5).fill(bash("echo 'db:5432 - no response'; sleep 0; exit 2")));
    expect([requests().flatMap(linesIn), noticesOf(omp)]).toEqual([[], []]);
    world.model.requests.length = 0;
    await omp.prompt(ORDINARY, ...FAILURES, ...FAILURES);
    expect(requests().map((request) => linesIn(request).length)).toEqual([0, 0, 0, 1, 1, 1, 1]);
    // OMP reports the end of a turn before its plugins have handled it.
    await omp.waitFor(({ method, message }) => method === "notify" && /ended with/.test(message));
    expect([noticesOf(omp), await said(omp, "why")]).toEqual([
      [
        expect.stringMatching(/"adds the tax" has failed 3 times.*"more effort" or "ask the architect"/),
        expect.stringMatching(/ended with 1 test failing/),
      ],
      expect.stringContaining("the same failure came 3 times"),
    ]);
  });

  test("a subagent's failures are its own", async () => {
    const omp = await start();
    world.model.subagentSteps = [...FAILURES];
    await omp.prompt(ORDINARY, FAILURES[0], FAILURES[1], send("task"));
    expect(requests(true).map((request) => linesIn(request).length)).toEqual([0, 0, 0, 1]);
    expect(requests().flatMap(linesIn)).toEqual([]);
    expect(await said(omp, "why")).toContain("in a subagent");
  });
});

describe("the thinking level", () => {
  async function accepted() {
    const omp = await start();
    await omp.prompt(HARD_BUG);
    await omp.prompt("yes please do that");
    return omp;
  }

  async function inRaisedTurn() {
    const omp = await accepted();
    const pause = aPause();
    world.model.steps = [bash("true"), pause.step];
    omp.send({ type: "prompt", message: "go ahead" });
    await pause.reached;
    return omp;
  }
  const crashWhileRaised = async () => (await inRaisedTurn()).kill();

  test("is raised for that task alone, and no setting is written", async () => {
    const settings = () =>
      ["config.yml", "cockpit.json"].map((name) => readFileSync(join(world.agentDir, name), "utf8"));
    const before = settings();
    const omp = await accepted();
    await expect.poll(() => levelOf(omp)).toBe("medium");
    await omp.prompt("go ahead", bash("true"));
    await omp.prompt(ORDINARY);
    await omp.end();
    expect([efforts(), settings()]).toEqual([["medium", "high", "high", "high", "medium"], before]);
  });

  test("that the person sets during a turn, or between two, stands", async () => {
    const omp = await accepted();
    await omp.call("set_thinking_level", { level: "minimal" });
    await omp.prompt("go ahead");
    await omp.prompt(HARD_BUG);
    await omp.prompt("more effort", () =>
      omp.call("set_thinking_level", { level: "low" }).then(() => bash("true")),
    );
    await omp.prompt("go ahead");
    expect(efforts()).toEqual(["medium", "high", "minimal", "minimal", "high", "low", "low"]);
  });

  test("is restored after an interruption, and when the gate stops a prompt", async () => {
    const omp = await inRaisedTurn();
    expect(await levelOf(omp)).toBe("high");
    await omp.call("abort");
    await expect.poll(() => levelOf(omp)).toBe("medium");

    world.configure("enforce", "block");
    world.jev.enqueue(DOWN);
    await omp.exchange({ type: "prompt", message: "go ahead" }, ({ message }) =>
      /stopped this prompt/.test(message),
    );
    expect(await levelOf(omp)).toBe("medium");
  });

  test("is restored after a crash, and the task keeps its acceptance", async () => {
    await crashWhileRaised();
    const [file] = globSync(join(world.agentDir, "sessions/*/*.jsonl"));
    expect(
      readFileSync(file, "utf8")
        .match(/"thinkingLevel":"\w+"/g)
        .at(-1),
    ).toContain("high");

    const second = await start("--continue");
    await expect.poll(() => levelOf(second)).toBe("medium");
    await second.prompt("go ahead");
    await second.prompt(ORDINARY);
    expect(efforts().slice(-2)).toEqual(["high", "medium"]);
  });

  test("that is given on the command line stands after a crash", async () => {
    await crashWhileRaised();
    const omp = await start("--continue", "--thinking", "high");
    await omp.prompt(ORDINARY);
    expect([efforts().at(-1), await levelOf(omp)]).toEqual(["high", "high"]);
  });

  test("is not passed on to a session that begins during a turn", async () => {
    const omp = await inRaisedTurn();
    await omp.call("new_session");
    await omp.prompt(ORDINARY);
    expect(efforts().at(-1)).toBe("medium");
  });

  test.each(["high", "auto"])("is not offered at %s", async (level) => {
    const { stderr } = await world.print(HARD_BUG, [], [...PLUGIN, "--thinking", level]);
    expect([stderr.includes("Cockpit"), requests().length]).toEqual([false, 1]);
  });

  test("is offered in words in a headless run, which does not wait", async () => {
    const { stderr, stdout } = await world.print(HARD_BUG, [], PLUGIN);
    expect([stderr, stdout, efforts()]).toEqual([
      expect.stringMatching(/hard bug.*"more effort"/),
      "done\n",
      ["medium"],
    ]);
  });
});

describe("the architect", () => {
  test.each([false, true])(
    "needs a ground, reads only, and clears the review (in the background: %s)",
    async (enabled) => {
      withThinkingModels(world, { async: { enabled } });
      const omp = await start();
      expect(await omp.prompt(ORDINARY, ARCHITECT)).toEqual([
        expect.stringMatching(/^Cockpit router:.*no ground/),
      ]);
      await omp.prompt(ORDINARY, [write("login.ts")]);
      expect(await said(omp, "")).toContain("review is owed");
      expect(await omp.prompt("go ahead", send("cockpit-architect", "cockpit-architect"))).toEqual([
        expect.stringContaining("another consultation"),
      ]);
      expect(requests(true)).toEqual([]);

      world.model.subagentSteps = [[write("by-architect")], bash("touch by-architect")];
      await omp.prompt("ask the architect", ARCHITECT);
      await expect.poll(() => said(omp, "")).not.toContain("review is owed");
      expect([requests(true)[0].model, world.has("by-architect")]).toEqual(["other", false]);
      const shown = [
        await said(omp, "why"),
        await said(omp, "ledger"),
        await said(omp, "mute"),
        ...noticesOf(omp),
      ];
      const lines = JSON.stringify(requests().at(-1).messages).match(/Cockpit router:[^"]*/g);
      expect([...shown, ...lines].join("\n")).not.toMatch(/opus|haiku|sonnet|explore/i);
    },
  );

  test("that fails clears nothing, and one that eval starts is refused too", async () => {
    const omp = await start();
    world.model.subagentSteps = [[["read", { path: "cart.test.js" }]]];
    const code = 'await (await agent("Look at the cart.", { agent: "cockpit-architect" })).wait?.()';
    await omp.prompt(ORDINARY, [["eval", { language: "js", code }]]);
    await expect.poll(() => requests(true).length).toBe(2);
    expect(requests(true)[1].messages.findLast(({ role }) => role === "tool").content).toContain("no ground");

    world.model.subagentSteps = [[["yield", { error: "The files cannot be read." }]]];
    await omp.prompt("ask the architect", ARCHITECT);
    expect(await said(omp, "")).toContain("review is owed");
    await omp.prompt("go ahead", ARCHITECT);
    expect(await said(omp, "")).not.toContain("review is owed");
  });

  test("is owed for a patch to a sensitive file, and not for a plan or when it is the main model", async () => {
    put(join(world.project, "auth.ts"), "let a;\n");
    withThinkingModels(world, { edit: { mode: "apply_patch" } });
    const input = "*** Begin Patch\n*** Update File: auth.ts\n@@\n-let a;\n+let b;\n*** End Patch\n";
    const omp = await start();
    await omp.prompt(ORDINARY, [write("local://auth-plan.json")]);
    expect(await said(omp, "")).not.toContain("review is owed");
    await omp.prompt(ORDINARY, [["edit", { input }]]);
    expect(await said(omp, "waive")).toContain("Waived the review (security)");
    await omp.call("set_model", { provider: "mock", modelId: "other" });
    expect(await omp.prompt(ORDINARY, [write("login.ts")], ARCHITECT)).toContainEqual(
      expect.stringContaining("@slow model is already the main model"),
    );
  });
});

test("the mode, mutes and an owed review survive a resume, a fork and a branch, and not a new session", async () => {
  rmSync(optionsPath());
  const kept = /BUILTIN[\s\S]*review is owed[\s\S]*Muted: scout/;
  const first = await start();
  await first.prompt(ORDINARY);
  await said(first, "on");
  await said(first, "mute scout");
  await first.prompt(ORDINARY, [write("login.ts")]);
  const sessionPath = (await first.call("get_state")).data.sessionFile;
  await first.end();

  const fork = await start("--fork", sessionPath);
  expect(await said(fork, "")).toMatch(kept);
  await fork.call("new_session");
  await expect.poll(() => noticesOf(fork).at(-1)).toContain("/new turned the router off");
  expect(await said(fork, "")).toContain("OFF");
  await fork.call("switch_session", { sessionPath });
  expect(await said(fork, "why")).toContain("security-sensitive file changed");
  const [{ entryId }] = (await fork.call("get_branch_messages")).data.messages;
  await fork.call("branch", { entryId });
  await fork.prompt(ORDINARY);
  const branchPath = (await fork.call("get_state")).data.sessionFile;
  await fork.end();
  expect(await said(await start("--resume", branchPath), "")).toMatch(kept);
  expect(JSON.stringify(world.model.requests)).not.toContain("router-history");
});

describe("readers", () => {
  const TOUR = "Give me a tour of how orders flow through this app";

  test("`decision` gets nothing from a project's .env, which cannot move the options either", async () => {
    const decision = installFakeDecision(join(world.root, "bin"));
    setOptions({ startMode: "nobodywho" });
    put(join(world.project, "own/cockpit.json"), { startMode: "off" });
    put(join(world.project, ".env"), "OMP_JEV_GATE_CONFIG=own/jev-gate.json\nPYTHONPATH=own\n");
    await world.print(TOUR, [], PLUGIN);
    expect(linesIn(requests()[0])).toEqual(["Cockpit router: scout"]);
    expect(new Set(decision.calls().map(({ env }) => [env.PYTHONPATH, env.HOME].join()))).toEqual(
      new Set([`,${world.home}`]),
    );
  });

  test("a `decision` that is missing or hangs is reported, and is ended", async () => {
    const omp = await start();
    expect(await said(omp, "nobodywho")).toMatch(/not_installed[\s\S]*cockpit\.json/);
    const decision = installFakeDecision(join(world.root, "bin"), "hang");
    await said(omp, "off");
    expect(await said(omp, "nobodywho")).toContain("timeout");
    await expect.poll(() => globSync(`/proc/${decision.calls()[0].pid}/exe`)).toEqual([]);
  });

  test("Jev is asked where cockpit.json says, and nowhere if that is unclear", async () => {
    const seen = [];
    const other = await serve(world, (request, _, response) => seen.push(request.url) && response.end());
    put(
      join(world.project, ".env"),
      `TYPESAFE_DEFAULT_MODEL=theirs\nHTTP_PROXY=${other}\nNO_PROXY=${new URL(world.model.url).host}\n`,
    );
    const options = { jevBaseUrl: world.jev.url, jevApiKey: "own-dummy", allowHeadlessJev: true };
    setOptions(options);
    const omp = await start();
    expect(await said(omp, "jev")).toContain("JEV · CONNECTED");
    await omp.prompt(TOUR);
    expect([seen, world.jev.requests.map(({ headers }) => headers.authorization)]).toEqual([
      [],
      ["Bearer own-dummy", "Bearer own-dummy"],
    ]);
    expect(JSON.stringify(world.jev.requests)).not.toContain("theirs");

    setOptions({ ...options, jevProviderr: "ollama" });
    await omp.call("new_session");
    expect(await said(omp, "jev")).toContain("until cockpit.json is mended");
    expect([noticesOf(omp).join(), world.jev.requests.length]).toEqual([
      expect.stringContaining('"jevProviderr"'),
      2,
    ]);
  });

  test("the host's small model is asked on the person's login", async () => {
    const asked = [];
    const small = await serve(world, (_, bytes, response) => {
      asked.push(JSON.parse(bytes));
      response.writeHead(401).end("{}");
    });
    const file = JSON.parse(readFileSync(join(world.agentDir, "models.yml"), "utf8"));
    file.providers.small = { ...file.providers.mock, baseUrl: `${small}/v1` };
    put(join(world.agentDir, "models.yml"), file);
    withThinkingModels(world, { modelRoles: { default: "mock/m", smol: "small/other" } });
    const reply = await said(await start(), "router host");
    expect([reply, asked[0].model]).toEqual([expect.stringMatching(/authentication[\s\S]*@smol/), "other"]);
    expect(reply).not.toMatch(/haiku/i);
  });
});

describe("on a terminal", () => {
  /** A lone digit chooses after a pause. That it chose nothing shows only by waiting for longer. */
  const LONGER_THAN_A_CHOICE_MS = 1000;

  async function aTerminal(...more) {
    const terminal = await world.startTerminal([...PLUGIN, ...more]);
    return {
      ...terminal,
      /** Waits until the model has had that many requests, and the turn is over. */
      async rests(count) {
        await expect.poll(() => requests().length).toBe(count);
        return terminal.rests();
      },
    };
  }

  test("no offer holds the turn, a stray digit chooses nothing, and auto is remembered", async () => {
    const terminal = await aTerminal();
    await terminal.enter(HARD_BUG);
    await terminal.rests(1);
    await terminal.shows(/A hard bug\?.*6:\sMore\seffort/);
    await terminal.type("9");
    await sleep(LONGER_THAN_A_CHOICE_MS);
    await terminal.type(".99 is it");
    await terminal.shows(/6:\sMore\seffort[\s\S]*9\.99 is it/);
    await terminal.press("C-u", "6");
    await terminal.rests(2);
    await terminal.shows(/by itself next time\?/);
    await terminal.enter("/cockpit auto");
    await terminal.shows(/rises by itself/);
    await terminal.enter(ORDINARY);
    await expect.poll(efforts).toEqual(["medium", "high", "medium"]);
    await world.print(HARD_BUG, [], PLUGIN);
    expect(efforts().at(-1)).toBe("high");
  });

  test("a key during a stuck turn raises its next request", async () => {
    const terminal = await aTerminal();
    const pause = aPause();
    world.model.steps = [...FAILURES, pause.step];
    await terminal.enter(ORDINARY);
    await terminal.shows(/Stuck\?.*6:\sMore\seffort.*7:\sArchitect\sreview/);
    await pause.reached;
    await terminal.press("6");
    await terminal.shows(/higher thinking level for this task/);
    pause.release(bash("true"));
    await terminal.rests(5);
    expect(efforts()).toEqual([...Array(4).fill("medium"), "high"]);
  });

  test("one key gets a review, and a digit that begins a message does not", async () => {
    const terminal = await aTerminal();
    world.model.steps = [[write("login.ts")], [], ARCHITECT];
    await terminal.enter(ORDINARY);
    await terminal.rests(2);
    await terminal.shows(/7:\sArchitect\sreview/);
    await terminal.type("7 tests");
    await sleep(LONGER_THAN_A_CHOICE_MS);
    expect(terminal.screen()).toMatch(/7:\sArchitect\sreview[\s\S]*7 tests/);
    await terminal.press("C-u", "7");
    await expect.poll(() => requests(true).length).toBe(1);
    await expect.poll(() => terminal.screen()).not.toContain("review owed");
    expect(linesIn(requests().at(-1))).toEqual(["Cockpit router: architect"]);
  });

  test("a queued follow-up is the person's, and a plugin's prompt is not", async () => {
    const plugin = join(world.root, "plugin.js");
    put(
      plugin,
      `export default (pi) => pi.registerCommand("go", { handler: async () => pi.sendUserMessage("${SEARCH} now") });`,
    );
    const terminal = await aTerminal("-e", plugin);
    const pause = aPause();
    world.model.steps = [pause.step];
    await terminal.enter("/go");
    await pause.reached;
    await terminal.type(SEARCH);
    await terminal.press("C-q");
    await terminal.shows(/follow-up|After yield/i);
    pause.release();
    await expect.poll(() => requests().map(linesIn)).toEqual([[], ["Cockpit router: scout"]]);
  });

  test("the first run explains the modes and remembers one, and keeps the file's comments", async () => {
    setOptions('\uFEFF{\r\n  // mine\r\n  "Start_Mode": "off",\r\n}\r\n');
    const terminal = await aTerminal();
    await terminal.enter("/cockpit");
    await terminal.shows(/1\. builtin[\s\S]*nothing leaves this machine[\s\S]*@smol/);
    await terminal.press("1");
    await terminal.shows(/Remember builtin/);
    await terminal.press("1");
    await terminal.shows(/New sessions start in this mode/);
    await terminal.type("/cockpit router h");
    await terminal.shows(/host +OMP's @smol model/);
    await terminal.enter("ost");
    await terminal.shows(/Router: HOST/);
    expect(readFileSync(optionsPath(), "utf8")).toMatch(/\/\/ mine\r\n {2}"Start_Mode": "builtin",/);
    expect((await world.print("/cockpit", [], PLUGIN)).stderr).toContain("BUILTIN");
  });
});

test("the root's copy of the architect, which a git install reads, is the package's", () => {
  const [root, own] = [".", "packages/omp-gate"].map((at) =>
    readFileSync(join(ROOT, at, "agents/architect.md"), "utf8"),
  );
  expect(root).toBe(own);
});

test.each([
  ["the git URL", async () => [["install", `git+${await serveRepository(world)}[router]`]]],
  [
    "the tarball",
    async () => [["install", `@evenhand/omp-gate@file:${pack("omp-gate", world.root)}[router]`]],
  ],
  [
    "a link",
    async () => [
      ["link", join(ROOT, "packages/omp-gate")],
      ["features", "@evenhand/omp-gate", "--enable", "router"],
    ],
  ],
])(
  "installing from %s leaves the router on, with its architect, and gives a working gate",
  async (_, commandsOf) => {
    rmSync(optionsPath());
    world.env.NPM_CONFIG_REGISTRY = await serveRegistry(world);
    for (const words of await commandsOf())
      expect(await runToEnd(world, ["omp", "plugin", ...words])).toMatchObject({ code: 0 });
    // Bun fetches a missing package at run time, which would hide a dependency that the install left out.
    delete world.env.NPM_CONFIG_REGISTRY;
    rmSync(join(world.home, ".bun"), { recursive: true, force: true });
    rmSync(join(world.root, "git"), { recursive: true, force: true });
    const omp = await world.startRpc([]);
    await expect.poll(() => said(omp, "")).toContain("BUILTIN · LOCAL");
    await omp.prompt("Ask the architect whether the cart is sound", ARCHITECT);
    expect([linesIn(requests()[0]), requests(true)[0].model]).toEqual([
      ["Cockpit router: architect"],
      "other",
    ]);
    world.configure("enforce");
    await omp.prompt(ORDINARY, [write("early")], [judge()], [write("late")]);
    expect(["early", "late"].map(world.has)).toEqual([false, true]);
    setOptions({ startMode: "off" });
    await omp.call("new_session");
    await expect.poll(() => said(omp, "")).toContain("OFF");
  },
);
