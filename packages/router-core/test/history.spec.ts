import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readJsonLines } from "../../../scripts/json-lines.ts";
import { answerRecord, observationRecord, routerRecord } from "../src/router/record-formats.ts";
import { aRouter, FAILING, HARD_BUG } from "./a-router.ts";
import { affirming, aReader, OPEN_TASK } from "./readers.ts";

const clock = { now: () => 1000, after: () => () => {} };
const reader = aReader(affirming("search", "complaint"));
const PROMPTS = [
  OPEN_TASK,
  HARD_BUG,
  "ask Opus",
  "still broken",
  "Fix the XSS in the form",
  "Cut the release now",
  "/x",
];
const act = (...choices) => fc.constantFrom(...choices);
const anyAct = fc.oneof(
  {
    arbitrary: fc.tuple(act(...PROMPTS), act("low", "high")).map(
      ([text, effort]) =>
        (made) =>
          made.begin(`${text} zebra`, effort),
    ),
    weight: 5,
  },
  {
    arbitrary: act("a/auth.ts", "b/x.ts", "c/y.ts").map((path) => (made) => made.write(path, "+zebra")),
    weight: 3,
  },
  {
    arbitrary: act(
      (made) => made.check(FAILING),
      (made) => made.pass(),
    ),
    weight: 3,
  },
  {
    arbitrary: act("Done.", "Shall I?", undefined).map((answer) => (made) => made.router.onTurnEnd(answer)),
    weight: 3,
  },
  act("effort", "review", "always", "never").map((answer) => (made) => made.router.answerOffer(answer)),
  act("waive", "mute scout", "mute stuck", "auto", "builtin", "nobodywho").map(
    (words) => (made) => made.command(words),
  ),
  act(
    ({ router }) => router.requestArchitect("a"),
    ({ router }) => router.finishArchitect("a", "It passes."),
    ({ router }) => router.onSubagentStarted({ model: "haiku", isArchitect: false }),
  ),
);

const summaryOf = ({
  session: {
    state: { log, workRecords, total, owed, standing, complaints, task, mode },
  },
}) => [
  log.map(({ record }) => record),
  workRecords,
  total,
  owed,
  standing,
  complaints,
  task.raised,
  task.changedPaths,
  mode,
];

test("any conversation resumes as it was, from valid records and rows that hold none of its words", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(anyAct, { maxLength: 30, size: "max" }), async (acts) => {
      const made = await aRouter({ reader, clock });
      for (const each of acts) await each(made);
      await made.router.onTurnEnd("Done.");
      const resumed = await aRouter({ reader, clock, kept: JSON.parse(JSON.stringify(made.kept)) });
      expect(summaryOf(resumed.router)).toEqual(summaryOf(made.router));
      expect(JSON.stringify(made.kept)).not.toMatch(/zebra|cart|xss|tax/i);
      const { log, workRecords } = made.router.session.state;
      for (const { record } of log) expect(routerRecord.read(record).ok).toBe(true);
      for (const record of workRecords)
        expect(("signal" in record ? observationRecord : answerRecord).read(record).ok).toBe(true);
    }),
    { seed: 11, numRuns: 150 },
  );
});

test("a history of events and hints that are no longer written opens, as a row with no essentials too", async () => {
  const profile = "SONNET_LED";
  const entries = [
    { type: "select", mode: "builtin", isByPerson: true },
    { type: "mute-hint", hint: "fresh-start", isMuted: false, isByPerson: true },
    { type: "check-finished", check: "a", hasFailed: true, profile },
    { type: "file-changed", path: "src/login.ts", profile },
    { type: "agent-asked" },
    { type: "mute", route: "scout", isMuted: true, isByPerson: true },
  ].map((event, index) => ({ id: index + 1, event }));
  const { router } = await aRouter({
    options: {},
    kept: { rows: [{ format: "router-history", v: 1, entries }] },
  });
  expect(router.session.state).toMatchObject({
    mode: "builtin",
    owed: ["security"],
    muted: ["scout"],
    mutedHints: { "fresh-start": false },
    workRecords: [{ signal: "sensitive-change" }],
  });
});

test.each([
  ["observation-records.jsonl", observationRecord],
  ["answer-records.jsonl", answerRecord],
])("the frozen %s opens whole", (name, format) => {
  const rows = readJsonLines(new URL(`../../../test/compatibility/samples/${name}`, import.meta.url));
  expect(rows.length).toBeGreaterThan(1);
  expect(rows.map((row) => format.read(row).record)).toEqual(rows);
});
