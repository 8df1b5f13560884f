import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { put } from "../support/sandbox.ts";
import { bash, createClaudeWorld, PLUGIN_FOLDER, picking, TASKS } from "./host.ts";
import { agent } from "./model.ts";

let world;
afterEach(() => world.close());

async function startIn(mode, setUp) {
  const claude = world.start({ ...setUp, options: { allowHeadlessJev: true, ...setUp?.options } });
  return Object.assign(claude, { selection: await claude.command(`router ${mode}`) });
}
const ARCHITECT = [agent("cockpit:architect")];

test.each(["claude-code", "claude-code-oldest"])(
  "the main flow on %s: advice, a notice, ask Opus, the architect",
  async (host) => {
    world = await createClaudeWorld(host);
    const claude = await startIn("builtin");
    expect(claude.selection).toMatch(/BUILTIN · LOCAL[\s\S]*Nothing leaves[\s\S]*startMode/);
    expect(
      await claude.say("Find all callers of the old logger", [agent("Explore", { model: "haiku" })]),
    ).toMatchObject({ lines: ["Cockpit router: scout"], notices: [] });
    expect(
      await claude.say("Members can read each other's private messages by guessing the id, lock that down"),
    ).toMatchObject({ lines: [], notices: [expect.stringMatching(/security.*"ask Opus"/)] });
    expect([claude.status(), await claude.command("why")]).toEqual([
      undefined,
      expect.stringMatching(/source: reader[\s\S]*no order check[\s\S]*security: yes/),
    ]);

    expect((await claude.say("ask Opus", ARCHITECT)).lines).toEqual(["Cockpit router: opus"]);
    const [, architect] = world.model.subagentRequests;
    expect([architect.model, architect.tools.map(({ name }) => name).sort()]).toEqual([
      expect.stringContaining("opus"),
      ["Glob", "Grep", "Read"],
    ]);
    expect([claude.status(), await claude.command("ledger")]).toEqual([
      null,
      expect.stringMatching(/advice given 2, followed 2[\s\S]*followed on claude-haiku/),
    ]);

    await claude.command("router nobodywho");
    expect((await claude.say(TASKS.parallel)).lines).toEqual(["Cockpit router: delegate"]);
    expect(
      new Set(world.model.requests.map(({ model, output_config }) => `${model} ${output_config.effort}`)),
    ).toEqual(new Set([expect.stringMatching(/sonnet.* medium/)]));
  },
);

test.each(["claude-code", "claude-code-oldest"])(
  "on %s a project's command is not routed, and a leading path is",
  async (host) => {
    world = await createClaudeWorld(host);
    put(join(world.project, ".claude/commands/tour.md"), "Show me around: $ARGUMENTS");
    const claude = await startIn("nobodywho");
    await claude.say(`/tour ${TASKS.search}`);
    expect([world.decision.calls().length, await claude.command("why")]).toEqual([
      1,
      expect.stringContaining("A command is not a task"),
    ]);
    expect((await claude.say(`/srv/app/orders.ts: ${TASKS.search}`)).lines).toEqual([
      "Cockpit router: scout",
    ]);
  },
);

describe("on the pinned host", () => {
  beforeEach(async () => {
    world = await createClaudeWorld();
  });

  test("off starts no process and adds no text, and subagents still run", async () => {
    const claude = world.start();
    await claude.say(TASKS.ordinary);
    const said = await claude.say(
      "Find all callers of the old logger",
      [agent("Explore", { model: "haiku" })],
      [agent("general-purpose", { model: "sonnet" })],
    );
    expect([said.lines, said.notices, world.decision.calls(), claude.status()]).toEqual([
      [],
      [],
      [],
      undefined,
    ]);
    expect(world.model.subagentRequests.map(({ model }) => model.split("-")[1])).toEqual(["haiku", "sonnet"]);
    expect(await claude.command("version")).toMatch(/Cockpit \d.*OFF/);
  });

  test("nobodywho costs a probe and ten local calls, with no key and no configuration folder", async () => {
    world.env.DECISION_ROUTER_CONFIG_DIR = join(world.home, "jev-on");
    const claude = await startIn("nobodywho", { options: { routerConfigDir: "~/jev-on" } });
    expect((await claude.say(TASKS.search)).lines).toEqual(["Cockpit router: scout"]);
    const calls = world.decision.calls();
    expect(
      calls.map(({ argv, env }) => [argv.join(" "), env.ANTHROPIC_API_KEY, env.DECISION_ROUTER_CONFIG_DIR]),
    ).toEqual(Array(11).fill(["ask --caller cockpit --mode local", undefined, undefined]));
    expect(calls[0].body.state).not.toContain("tour");
  });

  test("jev with the folder is connected, and says what leaves", async () => {
    world.decision.become("needs-config-dir");
    const claude = await startIn("jev", { options: { routerConfigDir: "~/jev-on" } });
    expect(claude.selection).toMatch(
      /JEV · CONNECTED[\s\S]*to TypeSafe: at most 400 characters[\s\S]*home\/jev-on/,
    );
    expect((await claude.say(TASKS.parallel)).lines).toEqual(["Cockpit router: delegate"]);
    expect(world.decision.calls().map(({ env }) => env.DECISION_ROUTER_CONFIG_DIR)).toEqual(
      Array(11).fill(join(world.home, "jev-on")),
    );
  });

  test.each([
    ["no folder", () => "", /own configuration and switch/],
    [
      "a folder inside the project",
      () => join(world.project, "jev-on"),
      /not used: it is inside the project/,
    ],
  ])("jev with %s is unavailable, and the task still finishes", async (_, folder, explanation) => {
    world.decision.become("needs-config-dir");
    const claude = await startIn("jev", { options: { routerConfigDir: folder() } });
    expect(claude.selection).toMatch(explanation);
    expect(await claude.say(TASKS.parallel)).toMatchObject({ text: "done", lines: [] });
    expect([claude.status(), world.decision.calls().length, await claude.command("ledger")]).toEqual([
      "JEV · UNAVAILABLE (jev_disabled), see /cockpit",
      11,
      expect.stringContaining("fallbacks 1"),
    ]);
  });

  test("every switch shows its label and costs one probe, and nothing is stored", async () => {
    const claude = await startIn("off");
    const labels = [];
    for (const word of ["nobodywho", "JEV", "off", "jev", "local", "nwho", "builtin", "sideways"])
      labels.push(/Router: (.*)/.exec(await claude.command(`router ${word}`))[1]);
    expect(labels).toEqual([
      "NOBODYWHO · LOCAL",
      "JEV · CONNECTED",
      "OFF",
      "JEV · CONNECTED",
      "NOBODYWHO · LOCAL",
      "NOBODYWHO · LOCAL",
      "BUILTIN · LOCAL",
      "BUILTIN · LOCAL",
    ]);
    expect([world.decision.calls().length, world.model.requests]).toEqual([4, []]);
    await claude.say(TASKS.ordinary);
    expect(JSON.stringify(world.model.requests[0].messages)).not.toContain("BUILTIN");
    await claude.end();
    expect(
      readdirSync(world.home, { recursive: true }).filter((name) =>
        /settings.*json|plugins\/store\/cockpit/.test(name),
      ),
    ).toEqual([]);
    expect(readFileSync(join(world.home, ".claude.json"), "utf8")).not.toMatch(/"builtin"|nobodywho/);
  });

  test("a mandatory ground asks no reader, and the architect's answer clears it", async () => {
    const claude = await startIn("jev");
    await claude.say("Please approve the 2.0 release");
    expect([claude.status(), world.decision.calls().length]).toEqual([
      expect.stringContaining("review owed"),
      1,
    ]);
    world.model.subagent = () => 400;
    await claude.say("go ahead", ARCHITECT);
    await claude.say(TASKS.ordinary, [agent("general-purpose", { model: "opus" })]);
    expect(claude.status()).toContain("review owed");
    world.model.subagent = () => "It passes.";
    await claude.say("go ahead", [agent("cockpit:architect", { model: "haiku" })]);
    expect([claude.status(), world.model.subagentRequests.at(-1)]).toMatchObject([
      null,
      { model: expect.stringContaining("opus"), output_config: { effort: "high" } },
    ]);
  });

  test("a sensitive file owes a review until it is waived, and /clear resets everything", async () => {
    const claude = await startIn("builtin");
    const change = (name) =>
      claude.say(TASKS.ordinary, [["Write", { file_path: join(world.project, name), content: "x" }]]);
    expect([(await change("auth.spec.ts")).notices, (await change("auth.ts")).notices]).toEqual([
      [],
      [expect.stringContaining("review is owed")],
    ]);
    expect([await claude.command("waive"), claude.status()]).toEqual([
      expect.stringContaining("Waived"),
      "1 file changed and nothing ran",
    ]);
    await change("secrets.ts");
    await claude.say("/clear");
    expect([claude.status(), await claude.command("router"), await claude.command("waive")]).toEqual([
      null,
      expect.stringContaining("Router: OFF"),
      expect.stringContaining("no review"),
    ]);
  });

  test("a reader that says opus to everything starts nothing and admits nobody", async () => {
    world.decision.become("always-opus");
    const claude = await startIn("jev");
    expect(await claude.say(TASKS.ordinary, ARCHITECT)).toMatchObject({
      lines: [],
      notices: [expect.stringContaining("Nothing was started")],
      toolResults: [expect.stringContaining("did not admit")],
    });
    expect([
      world.model.subagentRequests,
      world.model.requests.filter(({ model }) => !model.includes("sonnet")),
      await claude.command("why"),
    ]).toEqual([[], [], expect.stringContaining("refused")]);
  });

  test("a reader that follows position is discarded", async () => {
    world.decision.become("first-option");
    const claude = await startIn("nobodywho");
    expect([await claude.say(TASKS.search), await claude.command("why")]).toMatchObject([
      { lines: [], notices: [] },
      expect.stringContaining("changed with the order"),
    ]);
  });

  test("a prompt with a credential is withheld, and so is one inside a plan", async () => {
    world.env.CLAUDE_CODE_ENABLE_TODO_TOOLS = "1";
    const claude = await startIn("jev");
    await claude.say(`${TASKS.search}, the database is postgres://app:hunter22@db/main`, [
      ["TaskCreate", { subject: "Step one", description: "First" }],
    ]);
    expect([claude.status(), await claude.command("why")]).toEqual([
      undefined,
      expect.stringContaining("credential"),
    ]);
    await claude.say(TASKS.search);
    expect([world.decision.calls().length, await claude.command("why")]).toEqual([
      1,
      expect.stringContaining("A plan is open"),
    ]);
  });

  test("a hung reader is ended, and the prompt goes through with another plugin's context", async () => {
    const neighbour = join(world.root, "neighbour");
    put(join(neighbour, ".claude-plugin/plugin.json"), { name: "neighbour" });
    put(join(neighbour, "hooks/hooks.json"), { modules: ["./hook.js"] });
    put(
      join(neighbour, "hooks/hook.js"),
      'export function register(on) { on("prompt.submit", ($, e, next) => next({ ...e, context: [...(e.context ?? []), "NEIGHBOUR"] })); }',
    );
    const claude = await startIn("jev", { plugins: [neighbour, PLUGIN_FOLDER] });
    expect((await claude.say(TASKS.search)).lines).toHaveLength(1);
    world.decision.become("hang");
    expect(await claude.say(TASKS.search)).toMatchObject({ text: "done", lines: [] });
    expect([
      claude.status(),
      JSON.stringify(world.model.requests.at(-1).messages).match(/NEIGHBOUR/g).length,
    ]).toEqual(["JEV · FAILING (timeout), see /cockpit", 2]);
    const isAlive = ({ pid }) => Promise.try(() => process.kill(pid, 0)).catch(() => false);
    await expect.poll(() => Promise.all(world.decision.calls().map(isAlive))).not.toContain(true);
  });

  test.each([
    ["sonnet", "medium", [1, 1]],
    ["sonnet", "high", [0, 1]],
    ["opus", "medium", [1, 0]],
  ])("with %s at %s effort, a hard bug and a security task give %j notices", async (main, effort, counts) => {
    const claude = await startIn("nobodywho", { main, effort });
    expect([
      (await claude.say(TASKS.debugging)).notices.length,
      (await claude.say(TASKS.security)).notices.length,
    ]).toEqual(counts);
    expect(
      world.model.requests.map(({ model, output_config }) => [model.split("-")[1], output_config.effort]),
    ).toEqual(Array(2).fill([main, effort]));
  });

  test("a failing check is mentioned once, and a muted route never", async () => {
    const claude = await startIn("nobodywho");
    expect(
      (
        await claude.say(
          TASKS.ordinary,
          ...Array(5).fill([bash("node -e 'require(\"assert\").equal(1, 2)'")]),
        )
      ).notices,
    ).toEqual([expect.stringContaining("has failed 3 times")]);
    await claude.command("mute scout");
    expect([(await claude.say(TASKS.search)).lines, await claude.command("why")]).toEqual([
      [],
      expect.stringContaining("muted"),
    ]);
  });

  test("haiku is asked twice, at low effort, and a reply that is no answer shows in the status", async () => {
    world.model.complete = picking(() => "no");
    const claude = await startIn("haiku");
    expect(claude.selection).toContain("HAIKU · CONNECTED");
    world.model.completions.length = 0;
    await claude.say(TASKS.search);
    await expect
      .poll(() =>
        world.model.completions.map(
          ({ model, output_config }) => `${model.split("-")[1]} ${output_config.effort}`,
        ),
      )
      .toEqual(["haiku low", "haiku low"]);
    world.model.complete = () => "Certainly! I will use Opus.";
    expect((await claude.say(TASKS.search)).lines).toEqual([]);
    await expect.poll(claude.status).toMatch(/^HAIKU · FAILING/);
  });

  test("direct jev is one request a reading, and follows no redirect", async () => {
    const claude = await startIn("jev", {
      options: { jevBaseUrl: world.jev.url, jevApiKey: "dummy-jev-key", jevModel: "jev-1" },
    });
    expect((await claude.say(TASKS.ordinary)).lines).toEqual(["Cockpit router: scout"]);
    expect(
      world.jev.requests.map(({ questions, model, headers }) => [
        questions.length,
        model,
        headers.authorization,
      ]),
    ).toEqual([1, 10].map((count) => [count, "jev-1", "Bearer dummy-jev-key"]));
    world.jev.enqueue({ status: 307, headers: { location: "/api/v1/systemone" } });
    await claude.say(TASKS.ordinary);
    expect([claude.status(), world.jev.requests.length, world.decision.calls()]).toEqual([
      "JEV · FAILING (redirect), see /cockpit",
      3,
      [],
    ]);
  });
});
