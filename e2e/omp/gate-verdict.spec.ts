// A "no" holds, and `protect` costs nothing: headless and on a terminal.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { put, ROOT } from "../support/sandbox.ts";
import { createOmpWorld, judge, PLUGIN, write } from "./host.ts";

const NO = { answers: { decision: 0.05 } };
const RESET = ["bash", { command: "git reset --hard" }];
const WITH_FEATURE = [...PLUGIN, "-e", join(ROOT, "packages/omp-gate/bundle/protect-feature.js")];

let world;
const notes = () => readFileSync(join(world.project, "notes.txt"), "utf8");
const offersTool = () => world.model.requests.at(-1).tools.some((tool) => tool.function.name === "jev-judge");
beforeEach(async () => {
  world = await createOmpWorld();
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
  world.jev.enqueue({}, NO, NO);
  const again = judge({ question: "Would it lose anything?", proceedIf: "no" });
  const { stderr } = await world.print("Go", [[judge()], [write("a")], [again], [write("b")]]);
  expect([["a", "b"].filter(world.has), stderr]).toEqual([
    ["b"],
    expect.stringContaining("said not to go on"),
  ]);
  expect(world.receipts().flatMap(({ proceedIf, action }) => (proceedIf ? action : []))).toEqual([
    "said_no",
    "judged",
  ]);
});

test("on a terminal, a no shows in the status line, and the person may allow", async () => {
  const terminal = await world.startTerminal();
  await terminal.shows(/Jev Gate: enforce · idle/);
  world.jev.enqueue({}, NO);
  const allowing = async () => {
    await terminal.shows(/the judge said no/);
    await terminal.interject("/jev-gate allow");
    await terminal.shows(/open for this turn/);
    return [write("b")];
  };
  world.model.steps = [[judge()], [write("a")], allowing];
  await terminal.enter("Go");
  await expect.poll(() => ["a", "b"].filter(world.has)).toEqual(["b"]);
});

test("headless, the protect feature needs no file and no key, adds nothing to a request, and refuses a loss", async () => {
  rmSync(world.configPath);
  delete world.env.TYPESAFE_API_KEY;
  const { stderr } = await world.print(
    "Go",
    [[write("a")], [["bash", { command: "rm a" }]], [RESET]],
    WITH_FEATURE,
  );
  expect(stderr).toMatch(/nobody could be asked[\s\S]*notes\.txt/);
  expect([notes(), world.has("a"), JSON.stringify(world.model.requests[0]).match(/jev/gi)]).toEqual([
    "edited",
    false,
    null,
  ]);
});

test("the tool comes and goes with the mode, and observe records what it would have asked", async () => {
  const omp = await world.startRpc();
  const offered = [];
  for (const mode of ["enforce", "protect", "observe"]) {
    await omp.command(`/jev-gate ${mode}`);
    await omp.prompt("Go", ...(mode === "observe" ? [[RESET]] : []));
    offered.push(offersTool());
  }
  expect([offered, notes()]).toEqual([[true, false, true], "committed"]);
  expect((await omp.command("/jev-gate receipts")).said).toMatch(/would_ask +bash loses_work/);
});

test("on a terminal, protect is offered first, and then asks: Enter and Esc refuse, and Yes runs", async () => {
  rmSync(world.configPath);
  delete world.env.TYPESAFE_API_KEY;
  const terminal = await world.startTerminal();
  await terminal.enter("/jev-gate");
  await terminal.shows(/Jev Gate Mode/);
  await terminal.press("Enter");
  await terminal.shows(/nothing leaves this machine[\s\S]*Jev Gate: protect/);
  for (const keys of [["Enter"], ["Escape"], ["Down", "Enter"]]) {
    expect(notes()).toBe("edited");
    const before = world.model.requests.length;
    world.model.steps = [[RESET]];
    await terminal.enter("Go");
    await terminal.shows(/notes\.txt[\s\S]*Let this call run[\s\S]*run this one call/);
    await terminal.press(...keys);
    await expect.poll(() => world.model.requests.length).toBe(before + 2);
  }
  expect([notes(), JSON.stringify(world.model.requests.at(-1)).match(/user said no/g)]).toEqual([
    "committed",
    ["user said no", "user said no"],
  ]);
});
