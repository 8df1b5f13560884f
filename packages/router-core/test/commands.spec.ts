import { expect, test } from "vitest";
import { completeRouterCommand, OMP } from "../src/index.ts";
import { aRouter, HARD_BUG, ORDINARY } from "./a-router.ts";

test.each([
  "wyh",
  "off now",
  "router bultin",
  "mute stuk",
  "offers effort alway",
  "offers effort review",
  "auto maybe",
])("%s is said to have changed nothing", async (words) => {
  const { command, kept } = await aRouter();
  expect([await command(words), kept.preferences]).toEqual([
    expect.stringMatching(/^That was not understood, so nothing changed/),
    undefined,
  ]);
});

test.each([
  ["", /read by a small word model/],
  ["status", /^Router: BUILTIN/],
  ["help", /waive: clear an owed review/],
  ["help", /The gate.*\/jev-gate help/],
  ["off", /lasts for this session, until \/clear/],
  ["mute", /^Name a route/],
  ["offers stuck review", /always a review, from now on/],
])("%j is answered", async (words, reply) => {
  expect(await (await aRouter()).command(words)).toMatch(reply);
});

test("why still explains the task's first message after a follow-up", async () => {
  const made = await aRouter();
  for (const text of [ORDINARY, HARD_BUG, "go ahead"]) await made.turn(text);
  expect(await made.command("why")).toMatch(
    /^The message that began this task:\ntask: effort[\s\S]*Your last message:\ncontinuation/,
  );
});

test("a ledger row names its message, without a credential, and by its number alone after a resume", async () => {
  const made = await aRouter();
  for (const text of [ORDINARY, "password=correct-horse-42 is the one to use for the staging database"])
    await made.turn(text);
  expect(made.router.ledger().join("\n")).toMatch(/#1 Make the heading on the….*\n.*#2 password=/);
  expect(made.router.ledger().join()).not.toContain("correct");
  expect((await aRouter({ kept: made.kept })).router.ledger()[3]).toContain("#1 task");
});

test("a ledger too narrow for its table keeps each reason", async () => {
  const made = await aRouter();
  await made.begin(ORDINARY);
  await made.getStuck();
  expect(made.router.ledger(200)[2]).toMatch(/^time +message/);
  expect(made.router.ledger(40).at(-1)).toMatch(
    /^[\d:]+ · #1 · advice · stuck: the same failure came 3 times$/,
  );
});

test.each([
  ["off", ["/clear put the router in builtin, which is its start mode. Go back with /cockpit router off."]],
  ["on", []],
])("after %s, clearing says whether the router came back on", async (words, notices) => {
  const made = await aRouter();
  await made.command(words);
  await made.router.clear();
  expect(made.seen.notices).toEqual(notices);
});

test.each([
  ["o", ["on", "off", "offers"]],
  ["router h", ["router host"]],
  ["mute a", ["mute architect"]],
  ["offers stuck ", ["ask", "always", "never", "review"].map((word) => `offers stuck ${word}`)],
  ["why ", []],
])("%j is completed in the host's own names, with words that are understood", async (typed, values) => {
  expect(completeRouterCommand(typed, OMP).map(({ value }) => value)).toEqual(values);
  const { command } = await aRouter({ host: OMP });
  for (const value of values) expect(await command(value)).not.toContain("not understood");
});
