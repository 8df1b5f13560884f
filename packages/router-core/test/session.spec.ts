import { describe, expect, test } from "vitest";
import { createSession, explainRecord, heldGrounds, labelOf, MODES } from "../src/index.ts";
import { affirming, aReader, firstOption, OPEN_TASK } from "./readers.ts";

const PERSON = { isByPerson: true };
const profile = "SONNET_LED";

async function aSession(choose = affirming()) {
  const world = { now: 0, choose };
  const reader = aReader((question) => world.choose(question));
  const session = createSession({
    readerFor: () => reader,
    clock: { now: () => world.now, after: () => () => {} },
  });
  await session.select("jev", PERSON);
  reader.asked.length = 0;
  const said = (effects) => effects.filter(({ type }) => type === "say").map(({ speech }) => speech.text);
  return Object.assign(world, {
    session,
    asked: reader.asked,
    say: async (prompt, situation) => said(await session.route(prompt, situation)),
    tell: (type, more) => said(session.dispatch({ type, profile, ...more })),
    label: () => labelOf(session.state.mode, session.state.link),
    admit: (id) =>
      session
        .dispatch({ type: "architect-requested", id, profile })
        .map(({ type, reason }) => reason ?? type)[0],
    finish: (id, hasAnswered = true) => session.dispatch({ type: "architect-finished", id, hasAnswered }),
  });
}

describe("modes", () => {
  test("off reads, tracks and polices nothing", async () => {
    const { session, say, tell, admit, asked } = await aSession();
    await session.select("off", PERSON);
    expect([
      await say("Fix the XSS, then ask Opus"),
      tell("file-changed", { path: "auth.ts" }),
      admit("a"),
      asked,
    ]).toEqual([[], [], "admit", []]);
    expect(session.state).toMatchObject({ records: [], owed: [] });
  });

  test.each(MODES.filter((mode) => mode !== "jev"))(
    "a switch to %s raises the epoch and clears the tallies",
    async (mode) => {
      const { session, say } = await aSession();
      await say(OPEN_TASK);
      await session.select(mode, PERSON);
      expect(session.state).toMatchObject({
        mode,
        epoch: 2,
        last: null,
        sinceSwitch: { asked: 0 },
        total: { asked: 1 },
      });
    },
  );

  test("the same mode again, or anyone but a person, changes nothing", async () => {
    const { session, asked, say, tell } = await aSession();
    await say("Cut the release now");
    const before = session.state;
    await session.select("jev", PERSON);
    await session.select("off", { isByPerson: false });
    tell("waive", { isByPerson: false });
    tell("mute", { route: "opus", isMuted: true, isByPerson: false });
    expect([session.state === before, asked]).toEqual([true, []]);
  });

  test.each([
    ["a switch", (session) => session.select("off", PERSON).then(() => session.select("jev", PERSON))],
    ["a reset", (session) => session.dispatch({ type: "reset" })],
  ])("a reading is dropped after %s", async (_, interrupt) => {
    const world = await aSession();
    const { promise, resolve } = Promise.withResolvers();
    world.choose = (question) => promise.then(() => affirming("search")(question));
    const late = world.say(OPEN_TASK);
    await expect.poll(() => world.asked.length).toBe(1);
    world.choose = affirming();
    await interrupt(world.session);
    resolve();
    expect([await late, world.session.state.records]).toEqual([[], []]);
  });

  test("nothing is sent after a switch that came first", async () => {
    const { session, say, asked } = await aSession();
    await Promise.all([say(OPEN_TASK), session.select("off", PERSON)]);
    expect(asked).toEqual([]);
  });

  test("a reader that cannot load leaves the rules in charge", async () => {
    const session = createSession({ readerFor: () => Promise.reject(new Error("no weights")) });
    await session.select("builtin", PERSON);
    expect(labelOf("builtin", session.state.link)).toBe("BUILTIN · UNAVAILABLE (load_failed)");
    expect((await session.route("Find all callers of the logger")).at(-1).speech.route).toBe("scout");
  });
});

describe("health", () => {
  const fail = () => Promise.reject(new Error("down"));

  test("three failures pause the reader for a minute, and the label shows each step", async () => {
    const world = await aSession();
    const labels = [world.label()];
    world.choose = fail;
    for (let prompt = 0; prompt < 4; prompt++) labels.push((await world.say(OPEN_TASK)) && world.label());
    expect(labels.map((label) => label.split(" ")[2])).toEqual([
      "CONNECTED",
      "FAILING",
      "FAILING",
      "UNAVAILABLE",
      "UNAVAILABLE",
    ]);
    expect([world.asked.length, world.session.state.last]).toMatchObject([
      3,
      { reason: "paused", outcome: "fallback" },
    ]);
    Object.assign(world, { now: 60_000, choose: affirming() });
    await world.say(OPEN_TASK);
    expect(world.label()).toBe("JEV · CONNECTED (test)");
  });

  test("a withheld prompt is a fallback with no receipt, and leaves the link alone", async () => {
    const { session, say, label, asked } = await aSession();
    await say("Deploy it with password=correct-horse-42 today");
    expect([asked, label(), session.state.last]).toMatchObject([
      [],
      "JEV · CONNECTED (test)",
      { outcome: "fallback", reason: "withheld", reading: null },
    ]);
  });
});

describe("tasks and notices", () => {
  test("a continuation keeps the task's grounds, and a new task drops them", async () => {
    const { session, say, asked } = await aSession();
    await say("Fix the XSS in the comment form");
    await say("Yes, go ahead with that plan");
    await say(OPEN_TASK, { isPlanOpen: true });
    expect([heldGrounds(session.state), asked]).toEqual([["security"], []]);
    await say(OPEN_TASK);
    expect([heldGrounds(session.state), asked.length]).toEqual([[], 1]);
  });

  test("a notice is shown once a task, and never once muted", async () => {
    const { session, say, tell } = await aSession();
    expect(await say("Fix the XSS in the comment form")).toHaveLength(1);
    expect([await say("Also fix the CSRF", { isPlanOpen: true }), session.state.last.reason]).toEqual([
      [],
      "already-said",
    ]);
    tell("mute", { route: "opus", isMuted: true, ...PERSON });
    expect([await say("Fix the XSS in the search form"), session.state.last.reason]).toEqual([[], "muted"]);
    expect(await say("ask Opus")).toEqual([expect.stringContaining("cockpit:architect")]);
  });

  test.each([
    [false, 1, "reader"],
    [true, 0, "effort-already-high"],
  ])("an effort notice can wait until the effort is known (high: %s)", async (isHigh, notices, reason) => {
    const { session, say, tell } = await aSession(affirming("debugging"));
    expect(await say(OPEN_TASK, { isEffortHigh: "later" })).toEqual([]);
    expect([...tell("effort-observed", { isHigh }), ...tell("effort-observed", { isHigh })]).toHaveLength(
      notices,
    );
    expect(session.state).toMatchObject({ last: { reason }, total: { notices } });
  });

  test("a check that keeps failing is mentioned once, and only its own success ends the streak", async () => {
    const { session, tell } = await aSession();
    const run = (check, hasFailed) => tell("check-finished", { check, hasFailed }).length;
    expect([
      run("a", true),
      run("b", false),
      run("c", true),
      run("a", true),
      run("a", true),
      run("a", true),
    ]).toEqual([0, 0, 0, 0, 1, 0]);
    expect(heldGrounds(session.state)).toEqual(["repeated-failure"]);
    run("a", false);
    expect(heldGrounds(session.state)).toEqual([]);
  });

  test("sixteen records are kept, and say whether advice was followed", async () => {
    const { session, say, tell } = await aSession(affirming("search"));
    for (let prompt = 0; prompt < 20; prompt++) await say(OPEN_TASK);
    tell("subagent-started", { model: "opus", isArchitect: true });
    tell("subagent-started", { model: "haiku" });
    tell("subagent-started", { model: "sonnet" });
    expect(session.state.records.map(({ followedOn }) => followedOn)).toEqual([
      ...Array(15).fill(null),
      "haiku",
    ]);
    expect(session.state.total).toMatchObject({ advice: 20, followed: 1 });
  });

  test("a silence can be explained from its record", async () => {
    const { session, say } = await aSession(firstOption);
    await say(OPEN_TASK);
    expect(explainRecord(session.state.last)).toMatch(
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
    const { session, tell } = await aSession();
    expect([tell("file-changed", { path }).length, session.state.owed]).toEqual([owed.length, owed]);
  });

  test("a wide change is a ground, but owes no review", async () => {
    const { session, tell } = await aSession();
    for (const path of ["a/1.ts", "b/1.ts", "c/1.ts"]) tell("file-changed", { path });
    expect([heldGrounds(session.state), session.state.owed]).toEqual([["architecture"], []]);
  });

  test("the architect needs a ground, runs alone, and runs three times a task", async () => {
    const { say, admit, finish } = await aSession(affirming("security"));
    await say(OPEN_TASK);
    expect(admit("a")).toBe("no-ground");
    await say("ask Opus");
    expect([admit("a"), admit("b")]).toEqual(["admit", "one-at-a-time"]);
    expect(["b", "c", "d"].map((id, index) => finish("abc"[index]) && admit(id))).toEqual([
      "admit",
      "admit",
      "task-limit",
    ]);
  });

  test("an owed review survives new tasks and failures, and falls to an answer", async () => {
    const { session, say, admit, finish } = await aSession();
    await say("Cut the release now");
    await say(OPEN_TASK);
    admit("a");
    finish("stranger");
    finish("a", false);
    expect(session.state.owed).toEqual(["release"]);
    admit("b");
    finish("b");
    expect(session.state.owed).toEqual([]);
  });

  test("an answer clears nothing that arose after its admission; a waiver does", async () => {
    const { session, say, tell, admit, finish } = await aSession();
    await say("ask Opus");
    admit("a");
    tell("file-changed", { path: "auth.ts" });
    finish("a");
    expect(session.state.owed).toEqual(["security"]);
    tell("waive", PERSON);
    expect(session.state.owed).toEqual([]);
  });
});
