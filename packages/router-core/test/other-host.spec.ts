import { expect, test } from "vitest";
import { activityOf } from "../src/activity/activity.ts";
import { NEUTRAL_HOST, OMP } from "../src/index.ts";
import { aRouter, HARD_BUG, ORDINARY } from "./a-router.ts";

test("a level that the person sets ends the effort that they accepted, also after a resume", async () => {
  const first = await aRouter({ host: OMP });
  await first.turn(HARD_BUG);
  expect(await first.turn("yes")).toBe("high");
  first.router.onEffortSet();
  expect(await first.turn("go ahead", "low")).toBe("low");
  const second = await aRouter({ host: OMP, kept: first.kept });
  expect([await second.turn("go ahead", "low"), second.router.session.state.total.messages]).toEqual([
    "low",
    4,
  ]);
});

test.each([OMP, NEUTRAL_HOST])(
  "in $name a running turn takes more effort, and no second turn follows",
  async (host) => {
    const { router, seen, begin } = await aRouter({ host });
    await begin(ORDINARY);
    const output = "FAIL  src/cart.spec.ts > adds the tax\nAssertionError: expected 100 to be 120";
    for (let run = 0; run < 3; run++)
      await router.onToolResult({ tool: "bash", input: { command: "npx vitest run" }, output });
    await router.answerOffer("effort");
    expect(await router.onModelRequest("medium")).toBe("high");
    await router.onTurnEnd("Done.");
    expect([seen.told, seen.notices.join()]).toEqual([[], expect.not.stringContaining("keeps its effort")]);
  },
);

test.each([
  ["a/opus", "b/large", "no ground"],
  ["b/large", "b/large", "@slow model is already the main model"],
])(
  "with %s as the main model and %s as the architect's, the refusal says %j",
  async (main, architect, words) => {
    const { router } = await aRouter({ host: OMP, mainModel: () => main, architectModel: () => architect });
    expect(await router.requestArchitect("1")).toContain(words);
  },
);

test("a host's own names are shown, and can be typed", async () => {
  const { command, begin, seen } = await aRouter({ host: OMP, options: { startMode: "host" } });
  await begin("Ask the architect whether the cart is sound");
  const replies = [];
  for (const words of ["mute architect", "", "why", "ledger", "router what", "version"])
    replies.push(await command(words));
  expect(replies[0]).toBe("architect is muted for this session.");
  expect([...replies, seen.status].join("\n")).not.toMatch(/opus|haiku/i);
});

test("a write to a host's own URL changes nothing in the project", () => {
  const result = { tool: "write", input: { path: "local://auth.json" } };
  expect(activityOf(result, { host: OMP, projectRoot: "/project" }).changed).toEqual([]);
});
