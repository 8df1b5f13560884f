import { describe, expect, test } from "vitest";
import { describeTokens } from "../src/report/wording.ts";
import { replay, reportOf, TASK } from "./run-report.ts";
import { ask, CIRCLES, claudeCode, codex, omp, START, say } from "./transcripts.ts";

const totalOf = async (files) => (await reportOf(files)).tokens.total;
const changed = (rows, change) =>
  rows.map((row) => (row.type === "assistant" ? change(structuredClone(row)) : row));

describe("a subagent's progress", () => {
  const during = { name: "sub", agent: "sub", start: START + 61_000, stepMs: 1000 };
  const errand = (steps) => claudeCode([say("Look around"), ...steps], during);
  /** The host leaves out the rows that hold only text. */
  const shown = (rows) =>
    rows
      .filter(({ message }) => message && message.content[0].type !== "text")
      .map(({ type, message, requestId, uuid, timestamp }) => ({
        type: "progress",
        data: {
          message: { type, message, requestId, uuid, timestamp },
          type: "agent_progress",
          agentId: "sub",
        },
        timestamp,
      }));
  const main = (rows) => [...claudeCode([say(TASK)]), ...shown(rows)];

  test("counts, and is followed like the subagent's own file", async () => {
    expect(await replay(main(errand(CIRCLES)))).toMatchObject({
      messages: 1,
      subagents: { read: 1 },
      stuck: [{ isSubagent: true }],
      tokens: { total: 3030, parts: { subagents: 3030 } },
    });
  });

  test.each([
    ["with ids of requests", (row) => row],
    ["without them", (row) => ({ ...row, requestId: undefined })],
  ])("counts once beside that file, %s", async (_, change) => {
    const rows = changed(errand([...CIRCLES.slice(0, 2), ask(500)]), change);
    const files = { "a.jsonl": main(rows), "a/subagents/agent-sub.jsonl": rows, "fork.jsonl": main(rows) };
    expect(await reportOf(files)).toMatchObject({ stuck: [], tokens: { total: 2530 } });
  });

  test("gives way to the file's later count", async () => {
    const rows = errand([CIRCLES[0]]);
    const early = changed(rows, (row) => Object.assign(row.message.usage, { output_tokens: 1 }) && row);
    expect(await totalOf({ "a.jsonl": main(early), "elsewhere.jsonl": rows })).toBe(1010);
  });
});

test.each([
  [1, 5100],
  [2, 10_200],
])("%i advisor's iteration(s) of a message count once, beside its own", async (count, sideCalls) => {
  const advice = {
    type: "advisor_message",
    input_tokens: 4000,
    cache_read_input_tokens: 1000,
    output_tokens: 100,
  };
  const iterations = [
    { type: "message", input_tokens: 1000, output_tokens: 10 },
    ...Array(count).fill(advice),
  ];
  const rows = changed(
    claudeCode([say(TASK), ask(1000, "ls")]),
    (row) => Object.assign(row.message.usage, { iterations }) && row,
  );
  expect((await reportOf({ "a.jsonl": rows, "fork.jsonl": rows })).tokens).toMatchObject({
    total: 1010 + sideCalls,
    parts: { sideCalls },
  });
});

describe.each([
  ["no id of the request", () => undefined],
  ["one of its own", (row) => row.requestId],
])("behind a relay that gives every message one id, and %s", (_, requestIdOf) => {
  const relayed = (steps, options) =>
    changed(claudeCode(steps, options), (row) => ({
      ...row,
      message: { ...row.message, id: "relay" },
      requestId: requestIdOf(row),
    }));
  const steps = [say(TASK), ask(1000, "ls"), ask(2000, "pwd"), say("yes"), ask(2000)];

  test("each request counts, and each block does not", async () => {
    expect(await totalOf({ "a.jsonl": relayed(steps) })).toBe(5030);
  });

  test("so does each conversation, though not a fork's copies", async () => {
    const files = {
      "a.jsonl": relayed(steps),
      "b.jsonl": relayed(steps, { name: "b" }),
      "fork.jsonl": relayed(steps),
    };
    expect(await totalOf(files)).toBe(2 * 5030);
  });
});

describe("a compaction", () => {
  const boundary = { type: "system", subtype: "compact_boundary", uuid: "compacted" };
  const costState = (input, output, startTime = START) => ({
    type: "cost-state",
    startTime,
    modelUsage: {
      sonnet: { inputTokens: input - 300, cacheCreationInputTokens: 200, outputTokens: output },
      haiku: { inputTokens: 100 },
    },
  });
  const before = claudeCode([say(TASK), ask(1000)]);
  const original = [...before, boundary, costState(4000, 510)];
  const goingOn = (name) => claudeCode([say("yes"), ask(700)], { name, start: START + 600_000 });

  test("is counted from the host's running total", async () => {
    const { tokens, days } = await replay(original);
    expect(tokens).toMatchObject({ total: 4510, parts: { sideCalls: 3500 }, uncountedCompactions: 0 });
    expect(days).toMatchObject([{ tokens: 4510 }]);
  });

  test("counts once after a resume, whether or not that has ended", async () => {
    const resumed = [...original, ...goingOn("b")];
    expect([
      await totalOf({ "a.jsonl": resumed }),
      await totalOf({ "a.jsonl": [...resumed, costState(4700, 520)] }),
    ]).toEqual([5220, 5220]);
  });

  test("counts once beside a fork that inherits the total, whichever is read first", async () => {
    const fork = [boundary, ...goingOn("fork"), costState(4700, 520)];
    expect([
      await totalOf({ "a.jsonl": original, "b.jsonl": fork }),
      await totalOf({ "a.jsonl": fork, "b.jsonl": original }),
    ]).toEqual([5220, 5220]);
  });

  test("a total that began anew takes nothing from the one before", async () => {
    expect(await totalOf({ "a.jsonl": [...original, ...goingOn("b"), costState(900, 10, START + 1)] })).toBe(
      4510 + 910,
    );
  });

  test.each([
    ["Claude Code", [...before, boundary]],
    ["OMP", [...omp([say(TASK)]), { type: "compaction", id: "c" }]],
  ])("that %s left uncounted is named", async (_, rows) => {
    expect(describeTokens(await replay(rows))).toContain("Missing: the tokens of up to 1 compaction,");
  });
});

test.each([
  ["auto-thinking", { input: 300, output: 5 }, 305],
  ["title", { input: 20, cacheRead: 400, cacheWrite: 80, output: 7 }, 507],
])("OMP's call for %s counts", async (purpose, usage, sideCalls) => {
  const rows = [...omp([say(TASK), ask(1000)]), { type: "model_usage", id: "u", purpose, usage }];
  expect((await replay(rows)).tokens).toMatchObject({ total: 1010 + sideCalls, parts: { sideCalls } });
});

test.each(["__advisor.jsonl", "Errand/__advisor.security.jsonl"])("OMP's %s is a subagent", async (name) => {
  const advisor = omp([say("Find all callers of the old logger"), ask(500)], { name: "advisor" });
  expect(await reportOf({ "a.jsonl": omp([say(TASK), ask(1000)]), [`a/${name}`]: advisor })).toMatchObject({
    messages: 1,
    said: [],
    tokens: { total: 1520, parts: { subagents: 510 } },
  });
});

test.each([
  '<hook_prompt hook_run_id="stop:0">Find all callers of the old logger</hook_prompt>',
  "<hook_prompt>It is still broken</hook_prompt>",
])("Codex's %s is not the person's", async (text) => {
  expect(await replay(codex([say(TASK), ask(1000), say(text), ask(1000)]))).toMatchObject({
    messages: 1,
    said: [],
  });
});

test.each([1010, 1900])("Codex's own total of %i for a request stands", async (total_tokens) => {
  const rows = codex([say(TASK), ask(1000)]);
  Object.assign(rows.at(-1).payload.info.last_token_usage, { total_tokens });
  expect((await replay(rows)).tokens.total).toBe(total_tokens);
});
