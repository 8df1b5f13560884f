import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { createRouter, NEUTRAL_HOST } from "../src/index.ts";
import { aRouter, FAILING, ORDINARY } from "./a-router.ts";
import { aReader, OPEN_TASK } from "./readers.ts";

const COMPLAINT = "The heading is cut off on my phone now";
/** Reads like a task of its own. */
const SECOND = "Fix the pricing page, the heading overlaps the menu after your change";
const LINE = expect.stringMatching(
  /^Cockpit router: complaint\. .*Reproduce the problem first.*or say plainly/,
);

/** A conversation whose reader finds a complaint in those two messages, once `world.answered` has settled. */
async function aConversation(mode = "nobodywho", more = {}) {
  const world = { answered: Promise.resolve() };
  const reader = aReader(async ({ feature }, state) => {
    await world.answered;
    if (feature === "search") return state.includes("cart") ? "yes" : "no";
    return feature === "complaint" && /cut off|overlaps/.test(state) ? "yes" : "no";
  });
  const made = await aRouter({ reader, options: { startMode: mode }, ...more });
  const isRead = () => expect.poll(() => made.router.session.state.pending).toBeNull();
  return Object.assign(world, made, {
    asked: reader.asked,
    isRead,
    /** A turn that changes code. Resolves to its effort. */
    async change(text, diff = "+h1 { font-size: 4rem }") {
      const effort = await made.begin(text);
      await isRead();
      made.seen.lines.push(...(await made.write("page.css", diff)));
      await made.router.onTurnEnd("Done.");
      return effort;
    },
  });
}
const keysOf = ({ router }) => router.offer?.choices.map(({ key }) => key).join("");

describe.each(["nobodywho", "haiku"])("in %s", (mode) => {
  test("the first complaint gets the line and an offer of effort, and the second an offer of a review", async () => {
    const made = await aConversation(mode);
    await made.change(ORDINARY);
    expect([made.seen.lines, made.router.offer]).toEqual([[], undefined]);
    await made.change(COMPLAINT);
    expect([made.seen.lines, keysOf(made), await made.router.requestArchitect("a")]).toEqual([
      [LINE],
      "6",
      expect.stringContaining("no ground"),
    ]);
    await made.change(SECOND);
    expect([made.seen.lines, keysOf(made), made.router.offer.title]).toEqual([
      [LINE],
      "67",
      "Stuck? 2 tries have not worked.",
    ]);
    await made.begin("yes");
    expect([made.seen.lines, made.seen.dialogs]).toEqual([
      [expect.stringMatching(/^Cockpit router: opus/)],
      [],
    ]);
  });

  test("with automatic effort the prompt waits for the reading, and its turn starts high", async () => {
    const made = await aConversation(mode);
    await made.command("auto");
    const efforts = [await made.change(ORDINARY)];
    for (const text of [COMPLAINT, SECOND]) {
      made.answered = sleep(20);
      efforts.push(await made.change(text));
    }
    expect([efforts, keysOf(made)]).toEqual([["medium", "high", "high"], "7"]);
    expect(await made.change("Add a footer with the company's address to every page")).toBe("medium");
  });
});

test("a message that is no complaint ends the run, and none counts unless code changed", async () => {
  const made = await aConversation();
  await made.turn(ORDINARY);
  await made.change(COMPLAINT);
  expect(made.seen.lines).toEqual([]);
  for (const text of [COMPLAINT, "Good, now make it blue too", SECOND]) await made.change(text);
  expect([made.seen.lines, keysOf(made)]).toEqual([[LINE], "6"]);
});

test("at high effort the line is still given, and a muted complaint gives nothing", async () => {
  const made = await aConversation();
  await made.change(ORDINARY);
  await made.begin(COMPLAINT, "high");
  expect([made.seen.lines, made.router.offer]).toEqual([[LINE], undefined]);
  await made.command("mute complaint");
  await made.write("page.css");
  await made.router.onTurnEnd("Done.");
  await made.begin(SECOND);
  expect([made.seen.lines, made.router.offer, await made.command("why")]).toEqual([
    [],
    undefined,
    expect.stringContaining("2 complaints in a row"),
  ]);
});

test("the reviewer gets every try's diff and the failing output, which no line, row or record holds", async () => {
  const made = await aConversation();
  await made.change(ORDINARY, "+first try\n+```\n+password = 'correct-horse-42'");
  await made.change(COMPLAINT, "+second try");
  await made.begin(SECOND);
  const lines = [...made.seen.lines, ...(await made.check(FAILING))];
  expect(made.router.offer.title).toMatch(/2 tries have not worked, and .*adds the tax/);
  await made.router.answerOffer("review");
  await made.router.onTurnEnd("Done.");
  expect(made.router.briefing()).toMatch(
    /````\n=== page.css\n\+first try[\s\S]*\+second try\n````[\s\S]*expected 100 to be 120/,
  );
  expect(made.router.briefing()).not.toContain("correct-horse");
  expect(
    JSON.stringify([lines, made.seen.told, made.kept, made.router.session.state.workRecords]),
  ).not.toMatch(/ try\b|adds the tax|100 to be|heading/);
  expect((await aRouter({ kept: made.kept })).router.briefing()).toContain("page.css");
});

test.each([".env", "api/.env.local", "infra/prod.tfvars"])(
  "the reviewer is not given the text of %s",
  async (name) => {
    const made = await aConversation();
    await made.write(name, "+colour = zebra");
    expect([made.router.briefing().includes(name), made.router.briefing().includes("zebra")]).toEqual([
      true,
      false,
    ]);
  },
);

test("the reviewer's share of a huge task is its latest edits", async () => {
  const made = await aConversation();
  for (let index = 0; index < 60; index++)
    await made.write("page.css", `+edit ${index}\n${"+a b c\n".repeat(9000)}`);
  expect(made.router.briefing()).toMatch(/earlier changes are left out[\s\S]*edit 59/);
  expect(made.router.briefing().length).toBeLessThan(26_000);
});

describe("a reading in the background", () => {
  async function aSlowReading(text) {
    const made = await aConversation("haiku");
    await made.change(ORDINARY);
    const { promise, resolve } = Promise.withResolvers();
    made.answered = promise;
    await made.begin(text);
    return { ...made, answer: () => resolve() ?? made.isRead() };
  }

  test("does not hold the prompt, and rides the main agent's next tool result, once", async () => {
    const made = await aSlowReading(COMPLAINT);
    expect([made.seen.lines, await made.pass(), await made.command("why")]).toEqual([
      [],
      [],
      expect.stringContaining("still being read"),
    ]);
    await made.answer();
    const ofSubagent = await made.router.onToolResult({ tool: "Read", input: {}, agent: "a" });
    expect([ofSubagent, await made.pass(), await made.pass(), keysOf(made)]).toEqual([[], [LINE], [], "6"]);
  });

  test("does not hold what the rules have settled", async () => {
    const made = await aSlowReading("Find all callers of the old logger");
    expect(made.seen.lines).toEqual([expect.stringContaining("scout")]);
    await made.answer();
    expect([await made.pass(), made.router.session.state.total.advice]).toEqual([[], 1]);
  });

  test.each([
    [COMPLAINT, "after the turn", (made) => made.router.onTurnEnd("Done.").then(made.answer)],
    [
      COMPLAINT,
      "during the last request",
      (made) => made.answer().then(() => made.router.onTurnEnd("Done.")),
    ],
    [OPEN_TASK, "after the turn", (made) => made.router.onTurnEnd("Done.").then(made.answer)],
    [
      OPEN_TASK,
      "during the last request",
      (made) => made.answer().then(() => made.router.onTurnEnd("Done.")),
    ],
  ])("of %j that comes %s is dropped, and says so", async (text, _, finish) => {
    const made = await aSlowReading(text);
    await finish(made);
    expect(await made.command("why")).toMatch(/came too late|was dropped/);
    await made.begin("thanks, carry on");
    expect([made.seen.lines, await made.pass(), made.seen.told]).toEqual([[], [], []]);
  });

  test("that the next message overtakes says nothing about that one", async () => {
    const made = await aSlowReading(OPEN_TASK);
    await made.begin("no wait, leave it");
    await made.answer();
    expect([await made.pass(), made.router.session.state.log[1].record.reason]).toEqual([[], "late"]);
  });

  test.each([
    ["the next message", (made) => made.begin("no wait, leave it")],
    ["a switch", (made) => made.command("builtin")],
  ])("whose line %s overtakes is not recorded as given", async (_, overtake) => {
    const made = await aSlowReading(OPEN_TASK);
    await made.answer();
    await overtake(made);
    const { log, total } = made.router.session.state;
    expect([await made.pass(), log[1].record.reason, total.advice]).toEqual([[], "late", 0]);
  });

  test("sends nothing at the start, or once the router is off", async () => {
    const made = await aConversation("haiku");
    await made.begin(OPEN_TASK);
    await made.command("off");
    await sleep(100);
    expect(made.asked).toEqual([]);
  });
});

describe("what was checked", () => {
  test("the status shows the turn's facts and never the mode", async () => {
    const made = await aRouter();
    const statuses = [made.seen.status];
    await made.begin(ORDINARY);
    for (const act of [() => made.write("a.ts"), () => made.check(FAILING), made.pass]) {
      await act();
      statuses.push(made.seen.status);
    }
    await made.router.onTurnEnd("Done.");
    await made.begin("What else is left to do on this page?");
    expect([...statuses, made.seen.status]).toEqual([
      undefined,
      "1 file changed and nothing ran",
      expect.stringMatching(/^1 test failing: .*adds the tax/),
      "tests passed after the last edit",
      undefined,
    ]);
  });

  test("a turn that ends on a failing check gets one line, once, and the agent is not sent back", async () => {
    const made = await aRouter();
    await made.begin(ORDINARY);
    await made.check(FAILING);
    expect(await made.router.onTurnEnd("All tests pass.")).toMatch(/1 test failing.*src\/cart.spec.ts/);
    await made.router.onPrompt({ text: "A job has finished.", sender: "other" });
    expect([await made.router.onTurnEnd("Noted."), made.seen.told]).toEqual([undefined, []]);
  });

  test.each([
    ["no tools", {}, { command: "npm test" }, FAILING],
    ["a shell tool with no command", { run: { does: "shell" } }, { script: "npm test" }, FAILING],
    [
      "an object as output",
      { run: { does: "shell", command: "line" } },
      { line: "npm test" },
      { stdout: FAILING, exitCode: 1 },
    ],
  ])("a program's own host with %s is followed", async (_, tools, input, output) => {
    const ports = { openReader: () => Promise.reject(new Error("none")), notify() {} };
    const router = createRouter({
      host: { ...NEUTRAL_HOST, tools },
      settings: { startMode: "builtin" },
      ports,
    });
    await router.start();
    const run = () => router.onToolResult({ tool: "run", input, output });
    expect([await run(), await run(), await run()]).toEqual([[], [], [expect.stringContaining("stuck")]]);
  });
});
