import { expect, onTestFinished, test } from "vitest";
import { PIPED_CHECKS, putFailingTest, reportIn, SEARCH_TASK, STUCK_TASK } from "../support/report.ts";
import { createOmpWorld, withThinkingModels } from "./host.ts";

const bash = (command) => [["bash", { command }]];
/** What the scripted model reports for each request. */
const TOKENS = 15;

test("report reads what OMP wrote, and its fork", async () => {
  const world = await createOmpWorld();
  onTestFinished(() => world.close());
  putFailingTest(world);
  const flags = ["--no-extensions"];
  await world.print(STUCK_TASK, [...PIPED_CHECKS.map(bash), bash("git --version")], flags);
  const errand = [
    "task",
    { context: "An errand", tasks: [{ name: "Errand", agent: "task", task: "Look." }] },
  ];
  const poll = bash("sleep 1; echo pending");
  const onceErrandIsDone = async () => {
    await expect.poll(() => world.model.requests.some(({ isSubagent }) => isSubagent)).toBe(true);
    return poll;
  };
  await world.print(SEARCH_TASK, [[errand], onceErrandIsDone, ...Array(4).fill(poll)], [...flags, "-c"]);

  const { requests } = world.model;
  const stuck = [
    { prompt: STUCK_TASK, command: PIPED_CHECKS[2], after: { requests: 2, tokens: 2 * TOKENS } },
  ];
  expect(await reportIn(world)).toMatchObject({
    transcripts: { OMP: 2 },
    tasks: 2,
    messages: 2,
    subagents: { started: 1, read: 1 },
    stuck,
    said: [{ topic: "stuck-check" }, { topic: "scout", prompt: SEARCH_TASK }],
    tokens: { total: requests.length * TOKENS, parts: { subagents: TOKENS } },
    repeatedEntries: 0,
    skipped: { lines: 0 },
  });

  const [original] = (await reportIn(world)).stuck;
  await world.print("Add a CSV export to the orders table", [], [...flags, "--fork", original.file]);
  const withFork = await reportIn(world);
  expect(withFork).toMatchObject({
    tasks: 3,
    stuck,
    said: { length: 2 },
    tokens: { total: requests.length * TOKENS },
  });
  expect(withFork.repeatedEntries).toBeGreaterThan(10);
});

test("a patch of several files is a change of code", async () => {
  const world = await createOmpWorld();
  onTestFinished(() => world.close());
  withThinkingModels(world, { edit: { mode: "apply_patch" } });
  const input =
    "*** Begin Patch\n*** Add File: notes.md\n+Notes\n*** Add File: jwt.ts\n+let a;\n*** End Patch\n";
  await world.print(STUCK_TASK, [[["apply_patch", { input }]]], ["--no-extensions"]);
  await world.print("go ahead", [], ["--no-extensions", "-c"]);
  expect(world.has("jwt.ts")).toBe(true);
  expect(await reportIn(world)).toMatchObject({ rework: { turns: 1 }, spoken: { "sensitive-change": 1 } });
});
