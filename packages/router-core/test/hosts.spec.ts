import { expect, test } from "vitest";
import { assess } from "../src/advice/assess.ts";
import { decide } from "../src/advice/decide.ts";
import { advise, CLAUDE_CODE, NEUTRAL_HOST } from "../src/index.ts";
import { affirming, aReader, OPEN_TASK } from "./readers.ts";

const PROMPTS = [
  "Find all callers of the logger",
  "Fix the XSS in the form",
  "Fix the flaky test",
  "ask the architect",
];
const said = (options) =>
  Promise.all(PROMPTS.map(async (prompt) => (await advise(prompt, options)).speech.text));

test("a library user gets neutral wording, and a host has its own", async () => {
  expect((await said()).join()).not.toMatch(/cockpit|explore|haiku|\/effort|ask Opus/i);
  expect((await said({ host: CLAUDE_CODE })).join()).toMatch(
    /^Cockpit router.*Explore.*ask Opus.*cockpit:architect/,
  );
});

test("a profile supplies names and wrappers", async () => {
  const host = {
    ...NEUTRAL_HOST,
    router: { ...NEUTRAL_HOST.router, scout: "the ferret" },
    wrappers: { injected: ["memo"] },
  };
  expect((await said({ host }))[0]).toContain("having the ferret locate");
  const memo = "<memo>Please ask Opus about this</memo>";
  expect([(await advise(memo, { host })).kind, (await advise(memo, { isFirst: true })).kind]).toEqual([
    "machine",
    "task",
  ]);
});

test("where the rules have a route, adjudication keeps it against any reading", async () => {
  const { reading } = await advise(OPEN_TASK, { reader: aReader(affirming("search")) });
  expect(decide(assess("Fix the flaky test"), reading, NEUTRAL_HOST)).toMatchObject({
    route: "effort",
    source: "rules",
  });
  expect(decide(assess(OPEN_TASK), reading, NEUTRAL_HOST)).toMatchObject({
    route: "scout",
    source: "reader",
  });
});
