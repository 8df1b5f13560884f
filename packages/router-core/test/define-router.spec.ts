import { createJevClient, openJudge } from "@evenhand/jev-client";
import { startJevServer } from "@evenhand/jev-client/testing";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { defineRouter } from "../src/index.ts";

const routerOf = (names, more) =>
  defineRouter({
    routes: Object.fromEntries(names.map((name) => [name, `${name}?`])),
    fallback: "human",
    ...more,
  });
const some = (count) => Array.from({ length: count }, (_, index) => `r${index}`);

/** A bare judge. `pick(name, labels)` gives each answer. */
function aJudge(pick) {
  const states = [];
  return {
    states,
    async ask({ state, questions }) {
      states.push(state);
      const answers = Object.entries(questions).map(([id, { instructions, options }]) => [
        id,
        {
          choice: pick(
            instructions.slice(0, -1),
            options.map(({ label }) => label),
          ),
        },
      ]);
      return { answers: Object.fromEntries(answers) };
    },
  };
}
const affirming = (...names) => aJudge((name) => (names.includes(name) ? "yes" : "no"));

test.each([
  [["billing"], { route: "billing", source: "reader", reason: "reader" }],
  [["billing", "outage"], { route: "outage", source: "reader", reason: "reader" }],
  [[], { route: "human", source: "reader", reason: "no-feature", confidence: null }],
])("a yes to %j", async (names, expected) => {
  expect(
    await routerOf(["outage", "billing"]).route("A ticket", { judge: affirming(...names) }),
  ).toMatchObject(expected);
});

test.each([
  [1, 0, 1],
  [2, 0, 2],
  [3, 0, 2],
  [5, 1, 3],
  [7, 1, 5],
  [10, 2, 6],
])("of %i questions, %i may flip and %i may get a yes", async (count, flips, cap) => {
  const names = some(count);
  const reasonOf = async (judge) => (await routerOf(names).route("A ticket", { judge })).reason;
  const flipping = (many) => aJudge((name, [first]) => (names.indexOf(name) < many ? first : "no"));
  expect(await reasonOf(flipping(flips))).toBe(flips > 0 ? "unsure" : "no-feature");
  expect(await reasonOf(flipping(flips + 1))).toBe("orders-disagree");
  expect(await reasonOf(affirming(...some(cap)))).toBe("reader");
  expect(await reasonOf(affirming(...some(cap + 1)))).toBe(cap < count ? "affirms-too-much" : "reader");
});

test("a judge that follows position never gives a route", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(0, 1), { minLength: 1, maxLength: 12 }), async (places) => {
      const judge = aJudge((name, labels) => labels[places[name.slice(1)]]);
      expect((await routerOf(some(places.length)).route("A ticket", { judge })).route).toBe("human");
    }),
    { seed: 7, numRuns: 50 },
  ));

test("rules go first, every time, and send nothing", async () => {
  const judge = affirming("outage");
  const rules = { human: (text) => text.includes("lawyer"), billing: /refund/g };
  const router = routerOf(["outage", "billing"], { rules });
  const routed = await Promise.all(
    ["refund", "refund", "refund, or my lawyer"].map((text) => router.route(text, { judge })),
  );
  expect(routed.map(({ route, source }) => `${route} ${source}`)).toEqual([
    "billing rules",
    "billing rules",
    "human rules",
  ]);
  expect(judge.states).toEqual([]);
});

test("any name can be a route", async () => {
  const names = ["Needs a call", "complaint", "x_a", "constructor", "退款"];
  for (const name of names)
    expect((await routerOf(names).route("A ticket", { judge: affirming(name) })).route).toBe(name);
  expect((await routerOf(["x", "x_a"]).route("A ticket", { judge: affirming("x_a") })).route).toBe("x_a");
});

test("a long text is read whole, and one with a credential not at all", async () => {
  const judge = affirming("outage");
  const long = `${"Hello. ".repeat(200)}It is down. ${"Thanks. ".repeat(200)}`;
  const route = (text) => routerOf(["outage"]).route(text, { judge });
  expect(await route("It is down. DB_PASSWORD=swordfish")).toMatchObject({
    route: "human",
    reason: "withheld",
  });
  expect([(await route(" ")).reason, (await route(long)).route]).toEqual(["empty", "outage"]);
  expect(judge.states).toEqual([long, long]);
});

test.each([
  ["throws", { ask: () => Promise.reject(new Error("boom")) }],
  ["hangs", openJudge({ judge: { ask: () => new Promise(() => {}) }, timeoutMs: 5 })],
  ["answers off the list", aJudge(() => "outage")],
])("a judge that %s gives the fallback, and the cause", async (_, judge) => {
  expect(await routerOf(["outage"]).route("A ticket", { judge })).toMatchObject({
    route: "human",
    source: "none",
    reason: "reader-failed",
    reading: { failure: expect.any(String) },
  });
});

test("a cancelled call rejects, and is not taken for a route", async () => {
  const routing = routerOf(["outage"]).route("A ticket", {
    judge: affirming("outage"),
    signal: AbortSignal.abort(),
  });
  await expect(routing).rejects.toMatchObject({ name: "AbortError" });
});

test("a Jev client takes one request, and a general model two", async () => {
  const server = await startJevServer({
    respond: ({ questions }) => ({
      answers: Object.fromEntries(questions.map(({ id }) => [id, id.startsWith("billing") ? "yes" : "no"])),
    }),
  });
  onTestFinished(() => server.close());
  const router = routerOf(["outage", "billing"]);
  const jev = createJevClient({ baseUrl: server.url, apiKey: "test" });
  expect(await router.route("A ticket", { judge: jev })).toMatchObject({
    route: "billing",
    confidence: expect.any(Number),
  });
  expect(server.requests).toHaveLength(1);
  const general = openJudge({ complete: async () => ({ text: '{"outage": "no", "billing": "yes"}' }) });
  expect(await router.route("A ticket", { judge: general })).toMatchObject({
    route: "billing",
    confidence: null,
    reading: { calls: 2 },
  });
});

test.each([
  [{ routes: {} }, "at least one question"],
  [{ fallback: undefined }, "fallback"],
  [{ routes: { b: "B?", 2: "Two?" } }, "lose its priority"],
  [{ routes: { a: { question: "A?" } } }, '"a" needs a question'],
  [{ rules: { biling: /x/ } }, "names no route"],
  [{ rules: { billing: "refund" } }, "regular expression or a function"],
])("%j is refused when it is defined", (more, message) => {
  expect(() => routerOf(["billing"], more)).toThrow(message);
});
