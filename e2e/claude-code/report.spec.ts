import { expect, onTestFinished, test } from "vitest";
import { runToEnd } from "../support/processes.ts";
import { PIPED_CHECKS, putFailingTest, reportIn, SEARCH_TASK, STUCK_TASK } from "../support/report.ts";
import { createClaudeWorld } from "./host.ts";
import { agent } from "./model.ts";

const bash = (command) => [["Bash", { command, description: "A check" }]];
/** What the scripted model reports for each request. */
const TOKENS = 15;

test.each(["claude-code", "claude-code-oldest"])("report reads what %s wrote, and its fork", async (host) => {
  const world = await createClaudeWorld(host);
  onTestFinished(() => world.close());
  putFailingTest(world);
  const claude = world.start({ plugins: [] });
  await claude.say(STUCK_TASK, ...PIPED_CHECKS.map(bash), [agent("Explore")]);
  await claude.say(SEARCH_TASK, ...Array(5).fill(bash("echo pending")));
  await claude.end();

  const requests = () => world.model.requests.length + world.model.subagentRequests.length;
  const stuck = [
    { prompt: STUCK_TASK, command: PIPED_CHECKS[2], after: { requests: 3, tokens: 3 * TOKENS } },
  ];
  const report = await reportIn(world);
  expect(report).toMatchObject({
    transcripts: { "Claude Code": 2 },
    tasks: 2,
    messages: 2,
    subagents: { started: 1, read: 1 },
    stuck,
    said: [{ topic: "stuck-check" }, { topic: "scout", prompt: SEARCH_TASK }],
    tokens: { total: requests() * TOKENS, parts: { subagents: TOKENS } },
    repeatedEntries: 0,
    skipped: { lines: 0 },
  });

  await runToEnd(world, [
    "claude",
    "-p",
    "--continue",
    "--fork-session",
    "Add a CSV export to the orders table",
  ]);
  const withFork = await reportIn(world);
  expect(withFork).toMatchObject({
    tasks: 3,
    stuck,
    said: { length: 2 },
    tokens: { total: requests() * TOKENS },
  });
  expect(withFork.repeatedEntries).toBeGreaterThan(10);
});

test("a compaction's tokens count once, through a resume and a fork", async () => {
  const world = await createClaudeWorld();
  onTestFinished(() => world.close());
  const claude = world.start({ plugins: [] });
  await claude.say(SEARCH_TASK, [agent("Explore")]);
  await claude.say("/compact");
  await claude.end();
  for (const flags of [["--continue"], ["--continue", "--fork-session"]])
    await runToEnd(world, ["claude", "-p", ...flags, STUCK_TASK]);
  const requests = world.model.requests.length + world.model.subagentRequests.length;
  const { total, parts, uncountedCompactions } = (await reportIn(world)).tokens;
  expect([total, parts.sideCalls > 0, uncountedCompactions]).toEqual([requests * TOKENS, true, 0]);
});
