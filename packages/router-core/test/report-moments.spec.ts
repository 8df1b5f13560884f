import { expect, test } from "vitest";
import { saidAt } from "../src/report/moments.ts";
import { createSeen } from "../src/report/seen.ts";

const place = () => ({ prompt: "A task" });
const observed = { type: "observed", record: { signal: "complaint" } };
const line = (route, text) => ({ type: "say", speech: { effect: "advice", route, text } });

test("a route and a signal at one entry are two things said, and a muted signal is none", () => {
  const effects = [{ type: "decided" }, line("scout", "Scout."), observed, line("effort", "Reproduce it.")];
  expect(saidAt({ effects }, place)).toMatchObject([
    { topic: "scout", lines: [{ to: "agent", text: "Scout." }] },
    { topic: "complaint", lines: [{ to: "agent", text: "Reproduce it." }] },
  ]);
  expect(saidAt({ effects: [observed] }, place)).toEqual([]);
});

test("of 300,000 similar ids, none passes for another and none is forgotten", () => {
  const meet = createSeen();
  const things = Array.from({ length: 300_000 }, (_, index) => ({ id: `toolu_${index}` }));
  expect([1, 2].map(() => things.filter((thing) => meet(thing)).length)).toEqual([0, things.length]);
});
