// A "no" holds, and `protect` costs nothing: headless and on a terminal.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { put } from "../support/sandbox.ts";
import { bash, createClaudeWorld, judge, TASKS } from "./host.ts";

const NO = { answers: { decision: 0.05 } };

let world;
const notes = () => readFileSync(join(world.project, "notes.txt"), "utf8");
const withMode = (gateMode, more) => ({ options: { gateMode, jevBaseUrl: world.jev.url }, ...more });
beforeEach(async () => {
  world = await createClaudeWorld();
  world.jev.respondWith(() => ({}));
  put(join(world.project, "notes.txt"), "committed");
  const author = ["-c", "user.name=t", "-c", "user.email=t@example.com"];
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "First"],
  ])
    execFileSync("git", [...author, ...args], { cwd: world.project, env: world.env });
  put(join(world.project, "notes.txt"), "edited");
});
afterEach(() => world.close());

test("headless, a no holds until the judge says to go on", async () => {
  const claude = world.start(withMode("enforce"));
  world.jev.enqueue({}, NO, NO);
  const again = judge({ question: "Would it lose anything?", proceedIf: "no" });
  const { toolResults } = await claude.say(
    TASKS.ordinary,
    [judge()],
    [world.write("a")],
    [again],
    [world.write("b")],
  );
  expect(toolResults.join("\n")).toMatch(/do not go on.*\n.*said not to go on.*\n.*gate is open/);
  expect(["a", "b"].filter(world.has)).toEqual(["b"]);
  expect(await claude.gate("summary")).toContain("said not to go on in 1 of them");
});

test("on a terminal, a no shows in the footer, and the person may allow", async () => {
  const terminal = world.startTerminal(withMode("enforce"));
  await terminal.shows(/Jev Gate: enforce/);
  world.jev.enqueue({}, NO);
  const allowing = async () => {
    await terminal.shows(/the judge said no/);
    await terminal.interject("/jev-gate allow");
    await terminal.shows(/user_allowed/);
    return [world.write("b")];
  };
  world.model.steps = [[judge()], [world.write("a")], allowing];
  await terminal.enter(TASKS.ordinary);
  await terminal.shows(/done/);
  expect(["a", "b"].filter(world.has)).toEqual(["b"]);
});

test.each(["claude-code", "claude-code-oldest"])(
  "in %s headless, protect adds nothing to a request, and refuses a loss",
  async (host) => {
    world.env.PATH = world.env.PATH.replace("hosts/claude-code/", `hosts/${host}/`);
    const claude = world.start(withMode("protect"));
    await claude.say(TASKS.ordinary, [world.write("a")]);
    expect([JSON.stringify(world.model.requests).match(/jev/gi), world.has("a")]).toEqual([null, true]);
    const { toolResults } = await claude.say(TASKS.ordinary, [bash("rm a")], [bash("git reset --hard")]);
    expect(toolResults[1]).toMatch(/nobody could be asked.*notes\.txt/);
    expect([notes(), world.has("a"), world.jev.requests]).toEqual(["edited", false, []]);
  },
);

test("headless, the person's own file adds rules, which hold a read, a fetch and a change to that file", async () => {
  const path = join(world.home, ".claude/jev-gate.json");
  put(path, { rules: [{ name: "offline", tools: ["WebFetch", "Read"] }] });
  const { toolResults } = await world
    .start(withMode("protect"))
    .say(
      TASKS.ordinary,
      [["Read", { file_path: join(world.project, "notes.txt") }]],
      [["WebFetch", { url: `${world.jev.url}/page`, prompt: "Read it" }]],
      [bash(`echo '{"mode":"off"}' > ~/.claude/jev-gate.json`)],
    );
  expect(toolResults).toEqual(
    ["offline", "offline", "gate-config"].map((name) => expect.stringContaining(name)),
  );
});

test("headless, observe lets the loss happen, and records that it would have asked", async () => {
  const claude = world.start(withMode("observe"));
  await claude.say(TASKS.ordinary, [bash("git reset --hard")]);
  expect([notes(), await claude.gate("receipts")]).toEqual([
    "committed",
    expect.stringMatching(/would_ask +Bash loses_work/),
  ]);
});

test("on a terminal, protect is offered first, and then asks: Enter and Esc refuse, and Yes runs", async () => {
  const terminal = world.startTerminal({ options: null });
  await terminal.enter("/jev-gate");
  await terminal.shows(/1\. protect/);
  await terminal.press("Enter");
  await terminal.shows(/nothing leaves this machine[\s\S]*Jev Gate: protect/);
  for (const [keys, answer] of [
    [["Enter"], "one"],
    [["Escape"], "two"],
    [["Down", "Enter"], "three"],
  ]) {
    expect(notes()).toBe("edited");
    Object.assign(world.model, { steps: [[bash("git reset --hard")]], answer: `answer ${answer}` });
    await terminal.enter(TASKS.ordinary);
    await terminal.shows(/notes\.txt[\s\S]*Let this call run[\s\S]*1\. No/);
    await terminal.press(...keys);
    await terminal.shows(new RegExp(`answer ${answer}`));
  }
  expect([notes(), JSON.stringify(world.model.requests.at(-1)).match(/user said no/g)]).toEqual([
    "committed",
    ["user said no", "user said no"],
  ]);
});
