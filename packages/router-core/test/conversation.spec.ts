import { describe, expect, test } from "vitest";
import { aRouter } from "./a-router.ts";
import { affirming, aReader, firstOption, OPEN_TASK } from "./readers.ts";

async function aConversation(choose = affirming()) {
  const world = { now: 0, choose, isPlanOpen: false };
  const reader = aReader((question) => world.choose(question));
  const clock = { now: () => world.now, after: () => () => {} };
  const made = await aRouter({ reader, clock, options: {}, isPlanOpen: () => world.isPlanOpen });
  const { router, seen, command } = made;
  await command("jev");
  reader.asked.length = 0;
  return Object.assign(world, made, {
    asked: reader.asked,
    /** All that a message made the router say, to the agent and to the person. */
    async say(prompt, isPlanOpen = false) {
      world.isPlanOpen = isPlanOpen;
      seen.notices.length = 0;
      await made.turn(prompt);
      return [...seen.lines, ...seen.notices];
    },
    last: () => router.session.state.log.at(-1).record,
    label: async () => (await command("version")).split("Router: ")[1],
    admit: async (id) => (await router.requestArchitect(id)) ?? "admitted",
  });
}

describe("modes", () => {
  test("off reads, tracks and polices nothing", async () => {
    const { router, command, say, write, admit, asked, seen } = await aConversation();
    await command("off");
    expect([
      await say("Fix the XSS, then ask Opus"),
      await write("auth.ts"),
      await admit("a"),
      asked,
    ]).toEqual([[], [], "admitted", []]);
    expect([router.session.state, seen.status, router.briefing()]).toMatchObject([
      { log: [], owed: [] },
      undefined,
      undefined,
    ]);
  });

  test.each(["off", "builtin", "nobodywho", "haiku"])(
    "a switch to %s raises the epoch and clears the tallies",
    async (mode) => {
      const { router, command, say } = await aConversation();
      await say(OPEN_TASK);
      await command(mode);
      expect(router.session.state).toMatchObject({ mode, epoch: 2, total: { asked: 1 } });
      expect(await command("status")).toMatch(/Messages read: 0|Turn it on/);
    },
  );

  test("the same mode again, or anyone but a person, changes nothing", async () => {
    const { router, command, asked, say } = await aConversation();
    await say("Cut the release now");
    const before = router.session.state;
    await command("jev");
    for (const words of ["off", "waive", "mute opus", "auto"]) await command(words, "other");
    expect([router.session.state === before, asked]).toEqual([true, []]);
  });

  test.each([
    ["a switch", ({ command }) => command("off").then(() => command("jev"))],
    ["a new conversation", ({ router }) => router.clear()],
  ])("a reading is dropped after %s", async (_, interrupt) => {
    const world = await aConversation();
    const { promise, resolve } = Promise.withResolvers();
    world.choose = (question) => promise.then(() => affirming("search")(question));
    const late = world.router.onPrompt({ text: OPEN_TASK, sender: "terminal" });
    await expect.poll(() => world.asked.length).toBe(1);
    world.choose = affirming();
    await interrupt(world);
    resolve();
    expect([await late, world.router.session.state.log]).toEqual([[], []]);
  });

  test("nothing is sent after a switch that came first", async () => {
    const { command, say, asked } = await aConversation();
    await Promise.all([say(OPEN_TASK), command("off")]);
    expect(asked).toEqual([]);
  });

  test("a reader that cannot load leaves the rules in charge, and shows in the status", async () => {
    const made = await aRouter({ reader: null });
    await made.turn("Find all callers of the logger");
    expect(made.seen).toMatchObject({
      status: "BUILTIN · UNAVAILABLE (load_failed), see /cockpit",
      lines: [expect.stringContaining("scout")],
    });
  });
});

describe("health", () => {
  test("three failures pause the reader for a minute, and the label shows each step", async () => {
    const world = await aConversation();
    const labels = [await world.label()];
    world.choose = () => Promise.reject(new Error("down"));
    for (let prompt = 0; prompt < 4; prompt++)
      labels.push((await world.say(OPEN_TASK)) && (await world.label()));
    expect(labels.map((label) => label.split(" ")[2])).toEqual([
      "CONNECTED",
      "FAILING",
      "FAILING",
      "UNAVAILABLE",
      "UNAVAILABLE",
    ]);
    expect([world.asked.length, world.last()]).toMatchObject([3, { reason: "paused", outcome: "fallback" }]);
    Object.assign(world, { now: 60_000, choose: affirming() });
    await world.say(OPEN_TASK);
    expect([await world.label(), world.seen.status]).toEqual(["JEV · CONNECTED (test)", undefined]);
  });

  test("a withheld prompt is a fallback with no receipt, and leaves the link alone", async () => {
    const { say, label, asked, last } = await aConversation();
    await say("Deploy it with password=correct-horse-42 today");
    expect([asked, await label(), last()]).toMatchObject([
      [],
      "JEV · CONNECTED (test)",
      { outcome: "fallback", reason: "withheld", reading: null },
    ]);
  });
});

describe("tasks and notices", () => {
  test("a continuation keeps the task's grounds, and a new task drops them", async () => {
    const { router, say, asked } = await aConversation();
    await say("Fix the XSS in the comment form");
    await say("Yes, go ahead with that plan");
    await say(OPEN_TASK, true);
    expect([router.session.state.task.grounds, asked]).toEqual([["security"], []]);
    await say(OPEN_TASK);
    expect([router.session.state.task.grounds, asked.length]).toEqual([[], 1]);
  });

  test("a notice is shown once a task, and never once muted", async () => {
    const { say, command, last } = await aConversation();
    expect(await say("Fix the XSS in the comment form")).toHaveLength(1);
    expect([await say("Also fix the CSRF", true), last().reason]).toEqual([[], "already-said"]);
    await command("mute opus");
    expect([await say("Fix the XSS in the search form"), last().reason]).toEqual([[], "muted"]);
    expect(await say("ask Opus")).toEqual([expect.stringContaining("cockpit:architect")]);
  });

  test("sixteen records are kept, and say whether advice was followed", async () => {
    const { router, say } = await aConversation(affirming("search"));
    for (let prompt = 0; prompt < 20; prompt++) await say(OPEN_TASK);
    for (const model of ["opus", "haiku", "sonnet"])
      router.onSubagentStarted({ model, isArchitect: model === "opus" });
    expect(router.session.state.log.map(({ record }) => record.followedOn)).toEqual([
      ...Array(15).fill(null),
      "haiku",
    ]);
    expect(router.session.state.total).toMatchObject({ advice: 20, followed: 1 });
  });

  test("a silence can be explained from its record", async () => {
    const { say, command } = await aConversation(firstOption);
    await say(OPEN_TASK);
    expect(await command("why")).toMatch(
      /changed with the order[\s\S]*security: undecided \(yes first: yes, no first: no\)/,
    );
  });
});

describe("reviews", () => {
  test.each([
    ["src/auth/session.ts", ["security"]],
    ["src\\AuthGuard.ts", ["security"]],
    [".env.production", ["security"]],
    ["deploy/key.pem", ["security"]],
    ["src/author.ts", []],
    [".env.example", []],
    ["test/auth.ts", []],
    ["src/auth.spec.ts", []],
    ["docs/security.md", []],
  ])("a change to %s owes %j", async (path, owed) => {
    const { router, write, seen } = await aConversation();
    await write(path);
    expect([seen.notices.length, router.session.state.owed]).toEqual([owed.length, owed]);
  });

  test("a wide change is a ground, but owes no review", async () => {
    const { router, write, admit } = await aConversation();
    for (const path of ["a/1.ts", "b/1.ts", "c/1.ts"]) await write(path);
    expect([await admit("a"), router.session.state.owed]).toEqual(["admitted", []]);
  });

  test("the architect needs a ground, runs alone, and runs three times a task", async () => {
    const { router, say, admit } = await aConversation(affirming("security"));
    await say(OPEN_TASK);
    expect(await admit("a")).toContain("no ground");
    await say("ask Opus");
    expect([await admit("a"), await admit("b")]).toEqual([
      "admitted",
      expect.stringContaining("still running"),
    ]);
    const verdicts = [];
    for (const [finished, id] of ["ab", "bc", "cd"]) {
      router.finishArchitect(finished, "It passes.");
      verdicts.push(await admit(id));
    }
    expect(verdicts).toEqual(["admitted", "admitted", expect.stringContaining("three consultations")]);
  });

  test("an owed review survives new tasks and failures, and falls to an answer", async () => {
    const { router, say, admit } = await aConversation();
    await say("Cut the release now");
    await say(OPEN_TASK);
    await admit("a");
    router.finishArchitect("stranger", "It passes.");
    router.finishArchitect("a");
    expect(router.session.state.owed).toEqual(["release"]);
    await admit("b");
    router.finishArchitect("b", "It passes.");
    expect(router.session.state.owed).toEqual([]);
  });

  test("an answer clears nothing that arose after its admission; a waiver does", async () => {
    const { router, say, write, admit, command } = await aConversation();
    await say("ask Opus");
    await admit("a");
    await write("auth.ts");
    router.finishArchitect("a", "It passes.");
    expect(router.session.state.owed).toEqual(["security"]);
    await command("waive");
    expect(router.session.state.owed).toEqual([]);
  });
});
