import { expect, test } from "vitest";
import { aRouter, FAILING, HARD_BUG, ORDINARY } from "./a-router.ts";

test.each([
  ["effort", ["high", "medium", "medium"], true],
  ["dismiss", ["medium", "medium", "medium"], true],
  ["always", ["high", "medium", "high"], false],
  ["never", ["medium", "medium", "medium"], false],
])("%s to more effort holds for the task, or for later conversations", async (answer, efforts, isOffered) => {
  const first = await aRouter();
  expect(await first.turn(HARD_BUG)).toBe("medium");
  await first.router.answerOffer(answer);
  const used = [await first.turn("go ahead"), await first.turn(ORDINARY)];
  const next = await aRouter({ kept: { rows: [], preferences: first.kept.preferences } });
  expect([...used, await next.turn(HARD_BUG)]).toEqual(efforts);
  expect([Boolean(next.router.offer), first.seen.dialogs, next.seen.dialogs]).toEqual([isOffered, [], []]);
});

test("after the first accepted offer it asks once about automatic effort, in words that no key answers", async () => {
  const accept = async (made) => {
    await made.turn(HARD_BUG);
    await made.router.answerOffer("effort");
    return made.router.offer;
  };
  const first = await aRouter();
  expect(await accept(first)).toEqual({ title: expect.stringContaining("/cockpit auto"), choices: [] });
  expect(await accept(first)).toBeUndefined();
  const second = await aRouter({ kept: { rows: [], preferences: first.kept.preferences } });
  expect(await accept(second)).toBeUndefined();

  await second.command("auto");
  const third = await aRouter({ kept: { rows: [], preferences: second.kept.preferences } });
  expect(await third.turn(HARD_BUG)).toBe("high");
  await third.command("auto off");
  expect(await third.turn(HARD_BUG)).toBe("medium");
});

test("the question does not undo what another conversation has chosen, and a headless run is not asked", async () => {
  const made = await aRouter();
  made.kept.preferences = { offers: { effort: "always" } };
  const headless = await aRouter({ isInteractive: () => false });
  for (const each of [made, headless]) for (const text of [HARD_BUG, "yes"]) await each.turn(text);
  expect([made.kept.preferences.offers, headless.kept.preferences]).toEqual([
    { effort: "always" },
    undefined,
  ]);
});

test.each(["high", "max", undefined])(
  "nothing is offered at the effort %s, nor ever recorded as offered",
  async (effort) => {
    const { router, seen } = await aRouter();
    await router.onPrompt({ text: HARD_BUG, sender: "terminal" });
    expect(router.session.state.log).toEqual([]);
    expect([router.offer, await router.onModelRequest(effort), router.offer, seen.notices]).toEqual([
      undefined,
      undefined,
      undefined,
      [],
    ]);
    expect(router.session.state).toMatchObject({
      log: [{ record: { reason: "effort-already-high" } }],
      total: { notice: 0 },
    });
  },
);

test.each([
  ["ok thanks", "medium"],
  ["Sounds good, thanks!", "medium"],
  ["yes, thanks", "high"],
  ["ok do it, thanks", "high"],
])("after an offer, %j leaves the effort at %s", async (reply, effort) => {
  const made = await aRouter({ isInteractive: () => false });
  await made.turn(HARD_BUG);
  await made.router.onTurnEnd("Done.");
  expect(await made.turn(reply)).toBe(effort);
});

test("a headless run is not asked, and only a person's yes counts", async () => {
  const made = await aRouter({ isInteractive: () => false });
  await made.turn(HARD_BUG);
  await made.router.onPrompt({ text: "yes please do that", sender: "other" });
  expect([await made.router.onModelRequest("low"), made.seen.dialogs]).toEqual([undefined, []]);
  await made.router.onTurnEnd("Done.");
  expect(await made.turn("yes please do that")).toBe("high");
});

test.each([
  ["still stuck", (made) => made.router.onTurnEnd("Done."), 1],
  ["solved", (made) => made.pass().then(() => made.router.onTurnEnd("Done.")), 0],
  ["interrupted", (made) => made.router.onTurnEnd(), 0],
])("effort taken during a turn that ends %s starts %$ more", async (_, endTurn, turns) => {
  const made = await aRouter();
  await made.begin(ORDINARY);
  await made.getStuck();
  await made.router.answerOffer("effort");
  expect(made.seen.told).toEqual([]);
  await endTurn(made);
  expect(made.seen.told).toHaveLength(turns);
});

test("a stuck offer lapses when the check passes, and its key then does nothing", async () => {
  const made = await aRouter();
  await made.begin(ORDINARY);
  await made.getStuck();
  expect(made.router.offer).toMatchObject({
    title: expect.stringMatching(/^Stuck\? .*adds the tax.* 3 times/),
    choices: [{ key: "6" }, { key: "7" }],
  });
  await made.check(FAILING);
  expect(made.router.offer.title).toContain("4 times");
  await made.pass();
  await made.router.answerOffer("review");
  expect([made.router.offer, made.seen.told, made.router.session.state.owed]).toEqual([undefined, [], []]);
});

test.each([
  [
    "skipped",
    '@@ -3,1 +3,1 @@\n-test("adds the tax", () => {\n+test.skip("adds the tax", () => {',
    " Tests  4 passed | 1 skipped (5)",
  ],
  [
    "deleted",
    '@@ -3,3 +3,0 @@\n-test("adds the tax", () => {\n-  expect(total()).toBe(120);\n-});',
    " Tests  4 passed (4)",
  ],
])(
  "a stuck offer stays when the failing test is %s, and the turn's last line says so",
  async (how, diff, output) => {
    const made = await aRouter();
    await made.begin(ORDINARY);
    await made.getStuck();
    await made.write("src/cart.spec.ts", diff);
    await made.check(` Test Files  1 passed (1)\n${output}`);
    expect([await made.router.onTurnEnd("All green."), made.router.offer.title]).toEqual([
      expect.stringMatching(new RegExp(`${how} .*src/cart.spec.ts`)),
      expect.stringContaining("Stuck?"),
    ]);
  },
);

test("two messages that it is still broken with no change between offer a review", async () => {
  const made = await aRouter();
  for (const text of [ORDINARY, "still broken", "it still doesn't work"]) await made.turn(text);
  expect(made.seen.lines).toEqual([expect.stringMatching(/^Cockpit router: stuck/)]);
  await made.router.answerOffer("review");
  expect(made.seen.told).toEqual([expect.stringMatching(/^Cockpit router: opus/)]);
  expect(await made.router.requestArchitect("a")).toBeUndefined();
});

test.each([
  ["terminal", "from now on", { offers: { stuck: "never" }, mutedHints: { complaint: true } }],
  ["headless", "for this session", undefined],
  ["other", "Only the person", undefined],
])("standing choices from %s hold %s", async (sender, reply, preferences) => {
  const { command, kept } = await aRouter();
  expect([await command("offers stuck never", sender), await command("mute complaint", sender)]).toEqual(
    Array(2).fill(expect.stringContaining(reply)),
  );
  expect(kept.preferences).toEqual(preferences);
});

test("preferences keep what a later release stored, and a failed write is told", async () => {
  const kept = { rows: [], preferences: { later: 1, offers: { later: "x", effort: "sideways" } } };
  await (await aRouter({ kept })).command("offers review never");
  expect(kept.preferences).toMatchObject({ later: 1, offers: { later: "x", review: "never" } });

  const broken = () => Promise.reject(new Error("disk"));
  const made = await aRouter({ preferences: { read: broken, write: broken } });
  expect([await made.command("offers review never"), made.seen.notices]).toEqual([
    expect.stringContaining("for this session"),
    [expect.stringContaining("could not be saved")],
  ]);
});

test.each([
  ["medium", "high", "effort"],
  ["high", "medium", "review"],
])(
  "always on a stuck task at %s effort is no consent to the other action at %s",
  async (chosenAt, later, action) => {
    const stuckAt = async (effort, preferences) => {
      const made = await aRouter({ kept: { rows: [], preferences } });
      await made.begin(ORDINARY, effort);
      await made.getStuck();
      return made;
    };
    const taken = ({ router }) => router.session.state.workRecords.flatMap(({ answer }) => answer ?? []);
    const first = await stuckAt(chosenAt);
    await first.router.answerOffer("always");
    expect(taken(await stuckAt(chosenAt, first.kept.preferences))).toEqual([action]);
    expect(taken(await stuckAt(later, first.kept.preferences))).not.toContain(
      action === "effort" ? "review" : "effort",
    );
  },
);

test("a level that the person sets ends more effort, unless they set it before accepting", async () => {
  const made = await aRouter();
  await made.turn(HARD_BUG);
  const used = [await made.turn("yes"), await made.turn("go ahead", "low")];
  expect([used, made.seen.status]).toEqual([["high", "low"], undefined]);

  await made.command("offers effort always");
  expect([await made.turn(HARD_BUG, "low"), await made.turn(HARD_BUG, "medium")]).toEqual(["high", "high"]);
});

test("a request that names no level keeps the offer and the accepted effort, and an unknown answer is refused", async () => {
  const made = await aRouter();
  const { router } = made;
  await made.turn(HARD_BUG);
  await router.onModelRequest();
  await expect(router.answerOffer("accept")).rejects.toThrow(/takes one of: effort, review/);
  await router.answerOffer("effort");
  expect([
    await router.onModelRequest("low"),
    await router.onModelRequest(),
    await router.onModelRequest("low"),
  ]).toEqual(Array(3).fill("high"));
});

test("more effort can be asked for when no offer is open, by the person alone", async () => {
  const made = await aRouter();
  await made.turn(ORDINARY);
  await made.router.onPrompt({ text: "more effort", sender: "other" });
  const used = [];
  for (const text of ["yes", "more effort please", ORDINARY]) used.push(await made.turn(text));
  expect(used).toEqual(["medium", "high", "medium"]);
});

test.each([
  ["dismiss", "sonnet", true],
  ["never", "sonnet", true],
  ["review", "sonnet", false],
  ["dismiss", "opus", false],
])("%s to a review under %s says how to clear an owed one: %s", async (answer, model, isSaid) => {
  const made = await aRouter({ mainModel: () => model });
  await made.begin(ORDINARY);
  await made.write("login.ts");
  await made.router.answerOffer(answer);
  expect(made.seen.notices.at(-1).includes("/cockpit waive")).toBe(isSaid);
});

test.each([
  ["OPUS_LED", 1],
  ["SONNET_LED", 2],
])(
  "under %s, a security task that then edits a sensitive file gives %i notices",
  async (profile, notices) => {
    const made = await aRouter({ options: { startMode: "builtin", profile } });
    await made.begin("Fix the XSS in the comment form");
    await made.write("login.ts");
    expect(made.seen.notices).toHaveLength(notices);
  },
);
