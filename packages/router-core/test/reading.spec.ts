import { openJudge } from "@evenhand/jev-client";
import { describe, expect, test } from "vitest";
import { advise, CLAUDE_CODE } from "../src/index.ts";
import { FEATURES } from "../src/model/route.ts";
import { openReader } from "../src/readers/index.ts";
import { affirming, aReader, firstOption, OPEN_TASK } from "./readers.ts";

const read = (reader, situation) => advise(OPEN_TASK, { reader, host: CLAUDE_CODE, ...situation });
const wavering =
  (...features) =>
  (question) =>
    features.includes(question.feature) ? firstOption(question) : affirming("search")(question);

test("each feature is asked in both orders", async () => {
  const seen = [];
  await read(aReader(({ feature, options }) => seen.push(`${feature} ${options}`) && "no"));
  expect(seen).toEqual(FEATURES.flatMap((feature) => [`${feature} yes,no`, `${feature} no,yes`]));
});

test("a task that the rules settle reaches no reader", async () => {
  const reader = aReader(affirming("parallel"));
  expect([(await advise("Find all callers of the old logger", { reader })).route, reader.asked]).toEqual([
    "scout",
    [],
  ]);
});

test.each([
  [[], "direct", "silent", undefined],
  [["parallel"], "delegate", "advice", /^Cockpit router: delegate\..*general-purpose.*sonnet/],
  [["search", "parallel"], "scout", "advice", /^Cockpit router: scout\..*Explore.*haiku/],
  [["debugging", "search", "parallel"], "effort", "notice", /More effort may help/],
  [["architecture", "debugging"], "opus", "notice", /architecture.*Nothing was started.*"ask Opus"/],
  [["security"], "opus", "notice", /security/],
])("affirming %j gives %s", async (features, route, effect, text) => {
  const decision = await read(aReader(affirming(...features)));
  expect(decision).toMatchObject({
    route,
    effect,
    source: "reader",
    grounds: [],
    speech: text ? { text: expect.stringMatching(text) } : null,
  });
});

test("with Opus as the main model the next feature is voiced, and high effort needs no notice", async () => {
  const reader = aReader(affirming("security", "search"));
  expect((await read(reader, { profile: "OPUS_LED" })).speech.route).toBe("scout");
  expect(await read(aReader(affirming("security")), { profile: "OPUS_LED" })).toMatchObject({
    effect: "silent",
    reason: "opus-is-main",
  });
  expect(await read(aReader(affirming("debugging")), { isEffortHigh: true })).toMatchObject({
    route: "effort",
    effect: "silent",
  });
});

test("one feature may change with the order", async () => {
  expect(await read(aReader(wavering("security")))).toMatchObject({
    route: "scout",
    reading: { agreed: 4, features: { security: { answer: "undecided", yesFirst: "yes", noFirst: "no" } } },
  });
});

test.each([
  ["two features change with the order", aReader(wavering("security", "parallel")), "orders-disagree"],
  ["four are affirmed", aReader(affirming(...FEATURES.slice(1))), "affirms-too-much"],
  [
    "another provider answers",
    aReader(affirming("search"), { answer: { provider: "other" } }),
    "wrong-provider",
  ],
  ["a needed receipt is missing", aReader(affirming("search"), { needsReceipt: true }), "reader-failed"],
  ["the choices are off the list", aReader(() => "opus"), "reader-failed"],
  ["the reader throws", aReader(() => Promise.reject(new Error("boom"))), "reader-failed"],
  ["the reader hangs", aReader(() => new Promise(() => {}), { deadlineMs: 5 }), "reader-failed"],
  ["the reply is no reply", aReader(null, { ask: async () => null }), "reader-failed"],
])("a reading is discarded when %s", async (_, reader, reason) => {
  expect(await read(reader)).toMatchObject({
    route: "direct",
    source: "none",
    effect: "silent",
    reason,
    reading: { receipts: [] },
  });
});

test("a classifier keeps the cap and has no floor", async () => {
  const classifier = (...answers) => ({
    kind: "classifier",
    provider: "mine",
    classify: () =>
      Object.fromEntries(
        FEATURES.map((feature, index) => [
          feature,
          { answer: answers[index] ?? "undecided", strength: 0.5, words: [] },
        ]),
      ),
  });
  expect(await read(classifier("undecided", "undecided", "yes"))).toMatchObject({
    route: "effort",
    reading: { agreed: null },
  });
  expect((await read(classifier("yes", "yes", "yes", "yes"))).reason).toBe("affirms-too-much");
  expect(await read(classifier("no"))).toMatchObject({ source: "none", reason: "unsure" });
});

test.each([
  [[], "SONNET_LED", "accepted", "agrees"],
  [["search"], "SONNET_LED", "accepted", "advisory"],
  [["debugging"], "OPUS_LED", "accepted", "advisory"],
  [["security"], "SONNET_LED", "rejected", "no-ground"],
  [["security"], "OPUS_LED", "rejected", "opus-is-main"],
])("the verdict on %j, %s", async (features, profile, outcome, reason) => {
  expect((await read(aReader(affirming(...features)), { profile })).verdict).toEqual({ outcome, reason });
});

test("a reader that keeps its answers by id cannot hide that it answers by position", async () => {
  const kept = {};
  const byPlace = ["search", "parallel"];
  const reader = aReader(
    ({ id, feature, options }) => (kept[id] ??= byPlace.includes(feature) ? options[0] : "no"),
  );
  expect(await read(reader)).toMatchObject({
    route: "direct",
    reason: "orders-disagree",
    reading: { calls: 1 },
  });
});

test.each([
  [0.75, 0.75],
  [7, null],
  ["0.5", null],
])("a reader's strength of %j is recorded as %j", async (strength, recorded) => {
  const { reading } = await read(aReader(affirming("search"), { answer: { strength } }));
  expect(reading.features.search.strength).toBe(recorded);
});

test("a reader that throws is told from one that hangs", async () => {
  const readers = [
    aReader(() => Promise.reject(new Error())),
    aReader(() => new Promise(() => {}), { deadlineMs: 5 }),
  ];
  const decisions = await Promise.all(readers.map((reader) => read(reader)));
  expect(decisions.map(({ reading }) => reading.failure)).toEqual(["reader_error", "timeout"]);
});

test("no stray field of a reader's carries the prompt into a reading", async () => {
  const echoing = aReader(affirming("search"), { answer: { latencyMs: OPEN_TASK } });
  const usage = { inputTokens: OPEN_TASK, outputTokens: 1 };
  const verdict = { answer: "no", strength: 0, words: [], input: OPEN_TASK };
  const readers = [
    { ...echoing, ask: async (request) => ({ ...(await echoing.ask(request)), calls: OPEN_TASK, usage }) },
    {
      kind: "classifier",
      provider: "own",
      classify: () => Object.fromEntries(FEATURES.map((feature) => [feature, verdict])),
      complaint: () => verdict,
    },
  ];
  for (const reader of readers) {
    const { reading } = await read(reader, { afterChange: true, isFirst: true });
    expect([reading.discarded, JSON.stringify(reading)]).toEqual([
      null,
      expect.not.stringContaining(OPEN_TASK),
    ]);
  }
});

describe("a chat model", () => {
  const ANSWERS = { security: "no", architecture: "No", debugging: "no", search: " YES", parallel: "no" };
  const readWith = (complete) => advise(OPEN_TASK, { judge: openJudge({ complete }) });

  test("gets two requests in opposite orders, and may fence its JSON", async () => {
    const prompts = [];
    const decision = await readWith(
      async ({ prompt }) =>
        prompts.push(prompt) && { text: `\`\`\`json\n${JSON.stringify(ANSWERS)}\n\`\`\`` },
    );
    expect(decision).toMatchObject({ route: "scout", reading: { calls: 2, agreed: 5 } });
    expect(prompts).toEqual([
      expect.stringMatching(/security: .*yes, no[\s\S]*parallel: /),
      expect.stringMatching(/parallel: .*no, yes[\s\S]*security: /),
    ]);
  });

  test.each([
    ["haiku", (complete) => [{ complete }]],
    ["jev", (complete) => [{}, { directJev: { complete } }]],
    ["jev", (complete) => [{}, { directJev: { judge: openJudge({ complete }) } }]],
  ])("costs two requests as the reader of %s (%#)", async (mode, given) => {
    const { reader } = await openReader(mode, ...given(async () => ({ text: JSON.stringify(ANSWERS) })));
    expect((await advise(OPEN_TASK, { reader })).reading).toMatchObject({ calls: 2, agreed: 5 });
  });

  test.each([
    "Sure, I will do that.",
    '{"search":"yes"}',
    JSON.stringify({ ...ANSWERS, search: true, parallel: 0 }),
  ])("is not believed when it says %s", async (text) => {
    expect(await readWith(async () => ({ text }))).toMatchObject({
      effect: "silent",
      reading: { failure: "malformed_reply" },
    });
  });
});
