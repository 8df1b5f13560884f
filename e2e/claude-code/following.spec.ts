import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, test } from "vitest";
import { runToEnd } from "../support/processes.ts";
import { put } from "../support/sandbox.ts";
import { bash, createClaudeWorld, TASKS } from "./host.ts";
import { agent } from "./model.ts";

let world;
beforeEach(async () => {
  world = await createClaudeWorld();
  put(join(world.project, "package.json"), { scripts: { test: "node --test" } });
  put(
    join(world.project, "cart.test.js"),
    'require("node:test")("adds the tax", () => require("node:assert").equal(100, 120));',
  );
});
afterEach(() => world.close());

const ON = { options: { startMode: "builtin" } };
const HARD_BUG = "There is a race condition in the job queue, find it";
const PIPED_FAILURES = [
  "npm test 2>&1 | tail -40",
  "node --test cart.test.js | head -60",
  "cd . && node --test 2>&1 | cat",
].map((command) => [bash(command)]);
const efforts = () => world.model.requests.map(({ output_config }) => output_config.effort);
const linesIn = (request) => JSON.stringify(request.messages).match(/Cockpit router: \w+/g) ?? [];
const write = (name) => [["Write", { file_path: join(world.project, name), content: "x" }]];
const settingsFiles = () =>
  readdirSync(world.root, { recursive: true })
    .filter((name) => /settings(?:\.local)?\.json$/.test(name))
    .map((name) => [name, readFileSync(join(world.root, name), "utf8")]);

async function aTerminal(setUp = ON) {
  const terminal = world.startTerminal(setUp);
  await terminal.rests();
  return terminal;
}

test("a piped failure under three commands puts one line into the next request, and five polls put none", async () => {
  const claude = world.start(ON);
  const poll = [bash("echo 'db:5432 - no response'; sleep 0; exit 2")];
  expect(await claude.say(TASKS.ordinary, ...Array(5).fill(poll))).toMatchObject({ lines: [], notices: [] });
  world.model.requests.length = 0;

  const { notices } = await claude.say(TASKS.ordinary, ...PIPED_FAILURES, ...PIPED_FAILURES);
  expect(world.model.requests.map((request) => linesIn(request).length)).toEqual([0, 0, 0, 1, 1, 1, 1]);
  expect([notices, await claude.command("why"), await claude.command("ledger")]).toEqual([
    [expect.stringMatching(/"adds the tax" has failed 3 times.*"more effort" or "ask Opus"/)],
    expect.stringContaining("the same failure came 3 times"),
    expect.stringMatching(/time +message +route[\s\S]*advice +stuck/),
  ]);
});

test("a yes raises the effort for that task alone, and writes no setting", async () => {
  put(join(world.home, ".claude/settings.json"), '{ "effortLevel": "medium" }\n');
  put(join(world.project, ".claude/settings.json"), "{}\n");
  const before = settingsFiles();
  const claude = world.start({ ...ON, main: "opus" });
  expect((await claude.say(HARD_BUG)).notices).toEqual([expect.stringContaining("hard bug")]);
  expect((await claude.say("yes please do that", [bash("true")])).lines).toEqual(["Cockpit router: effort"]);
  await claude.say("go ahead");
  await claude.say(TASKS.ordinary);
  await claude.end();
  expect([efforts(), settingsFiles()]).toEqual([["medium", "high", "high", "high", "medium"], before]);
});

test("a yes to the agent's own question takes no offer", async () => {
  const claude = world.start(ON);
  world.model.answer = "Shall I add a lock?";
  await claude.say(HARD_BUG);
  await claude.say("yes");
  expect(efforts()).toEqual(["medium", "medium"]);
});

test("a shell edit owes a review, which a resumed conversation keeps with its mode and mutes", async () => {
  put(join(world.project, "auth.ts"), "let a;\n");
  const first = world.start();
  await first.command("builtin");
  await first.command("mute scout");
  await first.say(TASKS.ordinary, [bash("sed -i s/let/const/ auth.ts")]);
  await first.end();

  const second = world.start({ flags: ["--continue"] });
  expect(await second.command("")).toMatch(/BUILTIN[\s\S]*review is owed[\s\S]*Muted: scout/);
  expect(await second.command("why")).toContain("security-sensitive file changed");
  await second.say("/compact");
  await second.end();

  const third = world.start({ flags: ["--continue"] });
  expect(await third.command("")).toMatch(/BUILTIN[\s\S]*review is owed[\s\S]*Muted: scout/);
  expect(JSON.stringify(world.model.requests)).not.toContain("router-history");
  expect((await third.say("/clear")).notices).toEqual([expect.stringContaining("turned the router off")]);
});

test.each([
  ["That didn't work, it is still broken and I get the same error", ["Cockpit router: complaint"]],
  ["Thanks, that looks good", []],
])("a change in one headless run is known to the next, in which %j gives %j", async (text, lines) => {
  const print = (prompt, ...flags) => runToEnd(world, [...world.commandLine({ ...ON, flags }), "-p", prompt]);
  world.model.steps = [write("heading.ts")];
  await print(TASKS.ordinary);
  await print(text, "--continue");
  expect(linesIn(world.model.requests.at(-1))).toEqual(lines);
});

test("on a terminal, no offer holds the turn, a stray digit chooses nothing, and auto is remembered", async () => {
  const terminal = await aTerminal();
  expect(terminal.screen()).not.toMatch(/⚠|BUILTIN/);
  await terminal.enter(HARD_BUG);
  await terminal.shows(/done[\s\S]*A hard bug\?.*6: More effort/);
  for (const digit of ["9", "0", "8"]) {
    await terminal.type(digit);
    // A lone digit chooses after a pause. That it chose nothing shows only by waiting for longer.
    await sleep(1000);
    await terminal.type(".5");
    await terminal.shows(new RegExp(`❯\\s${digit}\\.5`));
    await terminal.press("C-u");
  }
  await terminal.press("6");
  await terminal.shows(/Go on[\s\S]*done[\s\S]*by itself next time\?/);
  expect(terminal.screen()).not.toMatch(/❯\smore effort/);
  await terminal.enter("/cockpit auto");
  await terminal.shows(/rises by itself/);
  await terminal.enter(TASKS.ordinary);
  await expect.poll(efforts).toEqual(["medium", "high", "medium"]);

  await world.start(ON).say(HARD_BUG);
  expect([efforts().at(-1), settingsFiles()]).toEqual(["high", []]);
});

test("on a terminal, a key during a stuck turn gives it another with more effort", async () => {
  const terminal = await aTerminal();
  world.model.steps = [...PIPED_FAILURES, () => terminal.shows(/keeps its effort/).then(() => [])];
  await terminal.enter(TASKS.ordinary);
  await terminal.shows(/Stuck\?.*6: More effort.*7: Architect review/);
  await terminal.press("6");
  await expect.poll(efforts).toEqual([...Array(4).fill("medium"), "high"]);
});

test("on a terminal, a key during a turn that has steps left raises its next request, and loses no result", async () => {
  const terminal = await aTerminal();
  world.model.steps = [
    () => terminal.shows(/keeps its effort/).then(() => [bash("echo seen-$((6*7))")]),
    [bash("true")],
  ];
  await terminal.enter(HARD_BUG);
  await terminal.shows(/6: More effort/);
  await terminal.press("6");
  await terminal.shows(/● done/);
  expect([efforts(), JSON.stringify(world.model.requests[1].messages)]).toEqual([
    ["medium", "high", "high"],
    expect.stringContaining("seen-42"),
  ]);
});

test("on a terminal with Opus as the main model, one key gets a review", async () => {
  const terminal = await aTerminal({ ...ON, main: "opus", effort: "high" });
  world.model.steps = [write("login.ts"), [], [agent("cockpit:architect")]];
  await terminal.enter(TASKS.ordinary);
  await terminal.shows(/done[\s\S]*7: Architect review/);
  await terminal.press("7");
  await expect.poll(() => world.model.subagentRequests.length).toBe(1);
  expect(linesIn(world.model.requests.at(-1))).toEqual(["Cockpit router: opus"]);
});

test("on a terminal, the first run explains the modes and remembers one, and /resume finds a conversation's", async () => {
  const terminal = await aTerminal({ options: null });
  await terminal.enter("/cockpit");
  await terminal.shows(/builtin: .*nothing leaves this machine[\s\S]*haiku: Haiku, on your login/);
  await terminal.press("1");
  await terminal.shows(/Remember builtin/);
  await terminal.press("1");
  await terminal.shows(/New sessions start in this mode/);
  expect(await world.start({ options: null }).command("")).toContain("BUILTIN");

  world.model.steps = [write("login.ts")];
  await terminal.enter(TASKS.ordinary);
  await terminal.shows(/done[\s\S]*review owed/);
  await terminal.enter("/clear");
  await expect.poll(() => terminal.screen()).not.toContain("review owed");
  await terminal.enter("/resume");
  await terminal.shows(/Resume session[\s\S]*❯ Make the heading/);
  await terminal.press("Enter");
  await terminal.shows(/review owed/);
});

test("on a terminal, /effort ends more effort, and the pane keeps its reasons", async () => {
  const terminal = await aTerminal();
  world.model.steps = [...PIPED_FAILURES];
  await terminal.enter(TASKS.ordinary);
  await terminal.shows(/done[\s\S]*6: More effort/);
  await terminal.press("6");
  await terminal.shows(/Go on[\s\S]*done[\s\S]*more effort for this task/);
  await terminal.enter("/effort medium");
  await terminal.shows(/Set effort level/);
  await terminal.enter("go ahead");
  await expect.poll(() => efforts().slice(-2)).toEqual(["high", "medium"]);
  await terminal.enter("/cockpit ledger");
  await terminal.shows(/│.*#1 Make the heading[\s\S]*stuck: the same failure/);
});
