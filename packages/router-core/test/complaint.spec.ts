import { join } from "node:path";
import { startJevServer } from "@evenhand/jev-client/testing";
import { expect, onTestFinished, test } from "vitest";
import { parseLines } from "../../../scripts/json-lines.ts";
import { advise, previewOutbound } from "../src/index.ts";
import { FEATURES, mapFeatures } from "../src/model/route.ts";
import { affirming, aReader, firstOption, OPEN_TASK } from "./readers.ts";
import { jsonLines, runCli, scratchFile, scratchFolder } from "./run-cli.ts";

const afterChange = true;
const FOLLOW_UP = "no, the other one";

async function askedAbout(prompt, options) {
  const seen = [];
  await advise(prompt, {
    ...options,
    reader: aReader(({ feature, options }) => seen.push(`${feature} ${options}`) && "no"),
  });
  return seen.sort();
}

function aFilter(features, complaint) {
  const classed = (answer) => ({ answer, strength: 0.5, words: [] });
  return {
    kind: "classifier",
    provider: "mine",
    classify: () => mapFeatures(() => classed(features)),
    complaint: complaint && (() => classed(complaint)),
  };
}

test("after a change it is one more question, in both orders, and the only one where no route is open", async () => {
  const complaint = ["complaint no,yes", "complaint yes,no"];
  expect(await askedAbout(OPEN_TASK, { afterChange })).toEqual(
    [...(await askedAbout(OPEN_TASK)), ...complaint].sort(),
  );
  for (const prompt of [FOLLOW_UP, "Fix the XSS in the form"]) {
    expect([await askedAbout(prompt), await askedAbout(prompt, { afterChange })]).toEqual([[], complaint]);
  }
  expect(await askedAbout("/compact", { afterChange })).toEqual([]);
  expect(await askedAbout(OPEN_TASK, { afterChange, origin: "machine" })).toEqual([]);
  expect([previewOutbound(FOLLOW_UP), previewOutbound(FOLLOW_UP, { afterChange }).state]).toEqual([
    null,
    `task: ${FOLLOW_UP}`,
  ]);
});

test.each([
  [
    "does not count towards the cap",
    affirming("complaint", ...FEATURES.slice(2)),
    { route: "effort", complaint: true },
  ],
  [
    "does not count against the floor",
    (question) =>
      ["complaint", "security"].includes(question.feature)
        ? firstOption(question)
        : affirming("search")(question),
    { route: "scout", complaint: false },
  ],
  [
    "stands when the features fall",
    (question) => (question.feature === "complaint" ? "yes" : firstOption(question)),
    { reason: "orders-disagree", complaint: true },
  ],
])("a complaint %s", async (_, choose, expected) => {
  expect(await advise(OPEN_TASK, { afterChange, reader: aReader(choose) })).toMatchObject(expected);
});

test.each([
  ["follows position", aReader(firstOption)],
  ["is another provider", aReader(() => "yes", { answer: { provider: "other" } })],
  ["fails", aReader(() => Promise.reject(new Error("boom")))],
])("a reader that %s finds no complaint", async (_, reader) => {
  expect(await advise(FOLLOW_UP, { afterChange, reader })).toMatchObject({
    kind: "continuation",
    complaint: false,
  });
});

test("a follow-up with a credential is not sent", async () => {
  const reader = aReader(() => "yes");
  await advise("no, use DB_PASSWORD=swordfish", { afterChange, reader });
  expect(reader.asked).toEqual([]);
});

test.each([
  ["yes", true],
  ["undecided", false],
  ["no", false],
])("alone, a classifier's %s gives %s", async (answer, complaint) => {
  expect((await advise(FOLLOW_UP, { afterChange, reader: aFilter("no", answer) })).complaint).toBe(complaint);
  expect(await advise(FOLLOW_UP, { reader: aFilter("no", answer) })).not.toHaveProperty("complaint");
});

test.each([
  [OPEN_TASK, "no", "no", 0],
  [OPEN_TASK, "undecided", "no", 1],
  [OPEN_TASK, "no", "undecided", 1],
  [OPEN_TASK, "no", undefined, 1],
  [FOLLOW_UP, "yes", "no", 0],
  [FOLLOW_UP, "no", "yes", 1],
])(
  "for %j, a filter's %s and %s ask the model %i time(s), and decide nothing",
  async (prompt, features, complaint, times) => {
    const reader = aReader(() => "no", { filter: aFilter(features, complaint) });
    expect(await advise(prompt, { afterChange, reader })).toMatchObject({
      route: "direct",
      complaint: false,
    });
    expect(reader.asked).toHaveLength(times);
  },
);

test("beside a judge, the reader is its filter", async () => {
  const judge = {
    ask: ({ questions }) => ({
      answers: Object.fromEntries(
        Object.keys(questions).map((id) => [id, { choice: id === "search" ? "yes" : "no" }]),
      ),
    }),
  };
  expect((await advise(OPEN_TASK, { judge, reader: aFilter("undecided") })).route).toBe("scout");
  expect((await advise(OPEN_TASK, { judge, reader: aFilter("no") })).reason).toBe("filtered");
});

const BROKEN = "it still doesn't work, I get the same error";

test("a batch's row takes afterChange, and its result has complaint", async () => {
  const rows = [
    { prompt: BROKEN, afterChange },
    { prompt: "thanks, now commit it", afterChange },
    { prompt: BROKEN },
    { prompt: BROKEN, afterChange: "no" },
  ];
  const { stdout } = await runCli(["route", "--batch", "-"], { input: jsonLines(rows) });
  expect(parseLines(stdout).map(({ complaint, error }) => error ?? complaint)).toEqual([
    true,
    false,
    undefined,
    'stdin:4: "afterChange" is not true or false',
  ]);
});

test("eval scores, records and replays complaints, with or without the filter", async () => {
  const server = await startJevServer({
    respond: ({ state, questions }) => ({
      answers: Object.fromEntries(
        questions.map(({ id }) => [
          id,
          id.startsWith("complaint") && /error|commit/.test(state) ? "yes" : "no",
        ]),
      ),
    }),
  });
  onTestFinished(() => server.close());
  const env = { HOME: scratchFolder(), TYPESAFE_BASE_URL: server.url };
  const kept = join(env.HOME, "answers.jsonl");
  const rows = scratchFile(
    jsonLines([
      { prompt: BROKEN, complaint: true },
      { prompt: "thanks, now commit it", complaint: false },
      { prompt: "Find all callers of the old logger", route: "scout" },
    ]),
  );
  const evaluate = async (...flags) =>
    JSON.parse((await runCli(["eval", rows, "--json", ...flags], { env })).stdout);
  const unfiltered = {
    accuracy: { count: 1, of: 1 },
    complaints: { precision: { count: 1, of: 2 }, recall: { rate: 1 } },
    filter: null,
  };
  expect(await evaluate("--reader", "jev", "--timeout", "40000", "--record", kept)).toMatchObject(unfiltered);
  expect(await evaluate("--replay", kept)).toMatchObject(unfiltered);
  expect(await evaluate("--replay", kept, "--filter")).toMatchObject({
    complaints: { precision: { count: 1, of: 1 } },
    filter: { passed: { count: 1, of: 3 }, kept: { count: 2, of: 2 } },
  });
  expect(server.requests).toHaveLength(2);
});
