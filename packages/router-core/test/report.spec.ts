import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CLAUDE_CODE } from "../src/hosts/claude-code.ts";
import { createRouter, readRouterSettings } from "../src/index.ts";
import { reportPage } from "../src/report/page/page.ts";
import { jsonLines } from "./run-cli.ts";
import { ignore, reader, replay, reportOf, STUCK_DAY, TASK } from "./run-report.ts";
import { ask, CIRCLES, claudeCode, codex, omp, START, say, wait } from "./transcripts.ts";
import { workingDay } from "./working-day.ts";

const HOSTS = Object.entries({ claudeCode, omp, codex });

describe.each(HOSTS)("%s", (_, write) => {
  test("a stuck task has the time and tokens from that point to its end", async () => {
    const report = await replay(write(STUCK_DAY));
    expect(report).toMatchObject({ tasks: 2, messages: 2, tokens: { total: 10_060, cached: 9000 } });
    expect(report.stuck).toMatchObject([
      {
        at: "2026-03-02T09:04:00.000Z",
        prompt: TASK,
        signal: "stuck-check",
        command: CIRCLES[2].command,
        after: { ms: 120_000, tokens: 4020, requests: 2 },
      },
    ]);
    expect(report.said.map(({ topic, lines }) => [topic, lines.map(({ to }) => to)])).toEqual([
      ["stuck-check", ["agent", "person"]],
      ["scout", ["agent"]],
    ]);
  });

  test("polling is not stuck, and nor is one failure in each of three tasks", async () => {
    const polls = Array(5).fill(ask(1000, "gh pr checks", "build\tpending"));
    const report = await replay(write([say(TASK), ...polls, ...CIRCLES.flatMap((run) => [say(TASK), run])]));
    expect([report.tasks, report.stuck]).toEqual([4, []]);
  });

  test("a task is stuck once, by whichever sign came first, and a pause costs no time", async () => {
    const again = [say("still broken"), ask(1000)];
    const steps = [say(TASK), ask(1000), ...again, ...again, wait(3_600_000), say("yes"), ...CIRCLES];
    expect((await replay(write(steps))).stuck).toMatchObject([
      { signal: "stuck-messages", command: null, after: { ms: 240_000, requests: 4 } },
    ]);
  });

  test("a fork's copies count once, and its own work goes on in the same task", async () => {
    const shared = STUCK_DAY.slice(0, 5);
    expect(
      await reportOf({ "a.jsonl": write(shared), "fork.jsonl": write([...shared, ask(5000)]) }),
    ).toMatchObject({
      tasks: 1,
      spoken: { "stuck-check": 1 },
      stuck: [{ after: { tokens: 7020 } }],
      tokens: { total: 10_050 },
      repeatedEntries: 9,
    });
  });

  test("a row that was written three times is one failure", async () => {
    const rows = write([say(TASK), CIRCLES[0]]);
    const again = rows.slice(write([say(TASK)]).length);
    expect(await replay([...rows, ...again, ...again])).toMatchObject({ stuck: [], tokens: { total: 1010 } });
  });

  test("no damage to a field stops the report or unbalances it", async () => {
    const text = jsonLines(write(STUCK_DAY));
    const odd = [null, [], {}, [null], { toString: 1 }, -1, 2 ** 53 - 1, "", "constructor", "+275760-09-13"];
    const damage = fc.tuple(
      fc.constantFrom(...new Set(text.match(/(?<=")\w+(?=":)/g))),
      fc.constantFrom(...odd),
    );
    const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), async (pairs) => {
      const values = new Map(pairs);
      const spoil = (key, value) => (values.has(key) ? values.get(key) : value);
      const report = await replay(write(STUCK_DAY).map((row) => JSON.parse(JSON.stringify(row), spoil)));
      expect(Object.values(report.tokens.parts).reduce((a, b) => a + b)).toBe(report.tokens.total);
      expect(reportPage(report)).not.toMatch(/NaN|undefined|Infinity/);
    });
    await fc.assert(property, { seed: 6, numRuns: 120 });
  });
});

test("it says what a live router says on the same conversation", async () => {
  const steps = [0, 1, 2].flatMap(workingDay).concat(STUCK_DAY);
  const ports = { openReader: async () => ({ reader }), notify: ignore, projectRoot: async () => "/shop" };
  const router = createRouter({
    host: CLAUDE_CODE,
    ports,
    settings: readRouterSettings({ startMode: "builtin" }),
  });
  await router.start();
  const live = [];
  for (const { say: text, command, output, call = command && ["Bash", { command }] } of steps) {
    if (text) live.push(...(await router.onPrompt({ text, sender: "terminal" })));
    if (call) live.push(...(await router.onToolResult({ tool: call[0], input: call[1], output })));
  }
  const lines = (await replay(claudeCode(steps))).said.flatMap(({ lines }) => lines);
  expect(live.length).toBeGreaterThan(1);
  expect(lines.filter(({ to }) => to === "agent").map(({ text }) => text)).toEqual(live);
});

test("tokens are shared out among earlier turns, look-ups and the rest", async () => {
  const steps = [
    say(TASK),
    ask(1000, "cat a.ts", "x".repeat(2000)),
    ask(1600),
    say("yes, go ahead"),
    ask(1700),
  ];
  expect((await replay(claudeCode(steps))).tokens.parts).toEqual({
    opening: 3000,
    lookUps: 500,
    earlierTurns: 610,
    otherWork: 190,
    subagents: 0,
    sideCalls: 0,
    output: 30,
  });
});

test.each([
  [
    "/fix 12",
    "<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>12</command-args>",
  ],
  ["Implement the following plan: # Tax", "Implement the following plan:\n\n# Tax"],
])("work that began with no task is named %s", async (prompt, text) => {
  const steps = [say("<command-name>/model</command-name>"), say(text), ask(900), say("yes"), ...CIRCLES];
  expect((await replay(claudeCode(steps))).stuck).toMatchObject([{ prompt }]);
});

test.each([
  ["some output", (usage) => ({ ...usage, output_tokens: 1 })],
  ["all tokens", () => ({ input_tokens: 0, output_tokens: 0 })],
])("where Claude Code counts %s only in a message's last row, they count once", async (_, early) => {
  const rows = claudeCode([say(TASK), ...CIRCLES, ask(1000, "ls")]);
  const [first] = rows.slice(-3);
  first.message.usage = early(first.message.usage);
  expect((await replay(rows)).stuck).toMatchObject([{ after: { tokens: 1010, requests: 1 } }]);
});

test("in Codex the same words after a resume are another message, and a script's patch is an edit", async () => {
  const rows = codex([say(TASK)]);
  const payload = {
    type: "patch_apply_end",
    call_id: "a",
    success: true,
    changes: { "/shop/src/jwt.ts": {} },
  };
  expect(await replay([...rows, ...rows, { type: "event_msg", payload }])).toMatchObject({
    messages: 2,
    spoken: { "sensitive-change": 1 },
  });
});

test.each(["", "Command: /bin/zsh -lc 'cd shop\nnpm test'\n"])(
  "in Codex a slow command's output is put together from the calls that wait for it, after %j",
  async (echo) => {
    const exchange = (call_id, name, input, state, text) =>
      [
        { type: "function_call", call_id, name, arguments: JSON.stringify(input) },
        {
          type: "function_call_output",
          call_id,
          output: `${echo}Chunk ID: 1\nProcess ${state}\nOutput:\n${text}`,
        },
      ].map((payload) => ({ type: "response_item", payload }));
    const runs = CIRCLES.flatMap(({ command, output }, id) => [
      ...exchange(`run-${id}`, "exec_command", { cmd: command }, `running with session ID ${id}`, output),
      ...exchange(`wait-${id}`, "write_stdin", { session_id: id }, "exited with code 0", ""),
    ]);
    expect((await replay([...codex([say(TASK)]), ...runs])).stuck).toMatchObject([
      { command: CIRCLES[2].command },
    ]);
  },
);

describe("an offer of effort", () => {
  const steps = [say("There is a race condition in the job queue, find the root cause"), ask(1000)];
  const [header, prompt, answer] = claudeCode(steps);
  const inClaudeCode = (...events) => {
    const pluginRow = { name: "cockpit.router", data: { entries: events.map((event) => ({ event })) } };
    return [
      header,
      prompt,
      { type: "system", subtype: "informational", pluginRow },
      { ...answer, effort: "high" },
    ];
  };
  const inOmp = (...marks) =>
    omp(steps).toSpliced(-1, 0, { type: "thinking_level_change", thinkingLevel: "high" }, ...marks);

  test.each([
    ["taken in a dialog", inClaudeCode({ type: "answer", answer: "effort" })],
    ["taken by a standing choice", inClaudeCode({ type: "effort-observed", isHigh: false })],
    [
      "taken in OMP",
      inOmp({ type: "custom", customType: "cockpit-thinking", data: { level: "high", own: "low" } }),
    ],
  ])("is listed though it was %s, and the effort then was high", async (_, rows) => {
    expect((await replay(rows)).spoken).toEqual({ effort: 1 });
  });

  test.each([
    ["Claude Code", inClaudeCode({ type: "effort-observed", isHigh: true })],
    ["OMP", inOmp()],
  ])("is not made where the person's own effort in %s was high", async (_, rows) => {
    expect((await replay(rows)).spoken).toEqual({});
  });
});

describe("subagents", () => {
  const errand = [say("Find all callers of the old logger"), ...CIRCLES, ask(500)];
  const during = { name: "sub", agent: "sub", start: START + 61_000, stepMs: 1000 };
  const main = [say(TASK), ask(2000), say("Add a CSV export to the orders table"), ask(3000)];
  const ofParent = (rows) => rows.map((row) => ({ ...row, sessionId: "a" }));

  test.each([
    ["Claude Code's folder", claudeCode, "a/subagents/agent-sub.jsonl", claudeCode(errand, during)],
    ["Claude Code's older, flat files", claudeCode, "agent-sub.jsonl", ofParent(claudeCode(errand, during))],
    ["OMP's folder", omp, "a/Sub.jsonl", omp(errand, during)],
    ["Codex's threads", codex, "later/rollout-sub.jsonl", codex(errand, { ...during, parent: "a" })],
  ])("in %s, their work belongs to the task that it served", async (_, write, name, rows) => {
    expect(await reportOf({ "a.jsonl": write(main), [name]: rows })).toMatchObject({
      tasks: 2,
      spoken: { "stuck-check": 1 },
      stuck: [{ prompt: TASK, isSubagent: true, after: { tokens: 2520 } }],
      tokens: { parts: { subagents: 3540 } },
    });
  });

  test("where their files are missing, the page says so", async () => {
    const report = await replay(claudeCode([say(TASK), { ...ask(1000), call: ["Agent", {}] }]));
    expect(reportPage(report)).toContain("Not counted: 1 of 1 subagent,");
  });

  test("their failures are not added to the main agent's", async () => {
    const files = {
      "a.jsonl": claudeCode([say(TASK), ...CIRCLES.slice(0, 2)]),
      "a/subagents/b.jsonl": claudeCode(errand.slice(0, 3), during),
    };
    expect((await reportOf(files)).stuck).toEqual([]);
  });

  test("those with no parent, or that name each other, still count", async () => {
    const thread = (name, parent) => codex(errand, { name, agent: name, parent });
    const files = {
      "a.jsonl": thread("a", "b"),
      "b.jsonl": thread("b", "a"),
      "c.jsonl": thread("c", "gone"),
    };
    expect(await reportOf(files)).toMatchObject({ tasks: 0, tokens: { parts: { subagents: 3 * 3540 } } });
  });
});
