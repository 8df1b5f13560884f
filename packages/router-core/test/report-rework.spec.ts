import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { reportPage } from "../src/report/page/page.ts";
import { runCli } from "./run-cli.ts";
import { aFolder, COMPLAINTS, LINE, replay, reportOf, TASK } from "./run-report.ts";
import { ask, claudeCode, codex, edit, omp, START, say } from "./transcripts.ts";

const [FIRST, SECOND] = COMPLAINTS.map(say);
const NEXT = say("Thanks. Now add a CSV export to the orders table");
const CHANGE = edit("src/cart.ts");
const PASS = ask(1000, "npm test", " Test Files  3 passed (3)\n      Tests  12 passed (12)\n");
const DAY_MS = 86_400_000;
/** Three turns that change code and are answered, and a last one that is not. */
const TWO_IN_A_ROW = [say(TASK), CHANGE, FIRST, CHANGE, SECOND, CHANGE, PASS, NEXT, CHANGE];

describe.each([
  ["Claude Code", claudeCode, /^cd \/shop && claude --resume a$/],
  ["OMP", omp, /^cd \/shop && omp --resume \S+a\.jsonl$/],
  ["Codex", codex, /^cd \/shop && codex resume a$/],
])("%s", (_, write, resume) => {
  test("counts the turns that changed code and got a next message, and their complaints", async () => {
    expect((await replay(write(TWO_IN_A_ROW))).rework).toMatchObject({
      turns: 3,
      complaints: 2,
      checked: { turns: 1, complaints: 0 },
      unchecked: { turns: 2, complaints: 2 },
      withLine: { turns: 0 },
      withoutLine: { turns: 2, complaints: 1 },
      runs: [
        { complaints: 2, prompt: COMPLAINTS[0], project: "/shop", resume: expect.stringMatching(resume) },
      ],
    });
  });

  test("a complaint after no change, or after prose alone, is no rework", async () => {
    const steps = [say(TASK), ask(1000, "git status"), FIRST, edit("README.md"), SECOND];
    expect((await replay(write(steps))).rework).toMatchObject({ turns: 0, complaints: 0, runs: [] });
  });

  test("a check before the last edit leaves the turn unchecked", async () => {
    const { rework } = await replay(write([say(TASK), CHANGE, PASS, CHANGE, NEXT]));
    expect([rework.checked.turns, rework.unchecked.turns]).toEqual([0, 1]);
  });

  test("a fork's copies count once, and a run that it goes on with is one run", async () => {
    const files = { "a.jsonl": write(TWO_IN_A_ROW.slice(0, 4)), "fork.jsonl": write(TWO_IN_A_ROW) };
    expect((await reportOf(files)).rework).toMatchObject({
      turns: 3,
      complaints: 2,
      runs: [{ complaints: 2 }],
    });
  });
});

test.each([
  ["Claude Code", claudeCode],
  ["OMP", omp],
  ["Codex", codex],
])(
  "in %s a try with the router's line is told from one without, however late the line came",
  async (_, write) => {
    const line = { line: LINE };
    const steps = [
      say(TASK),
      CHANGE,
      FIRST,
      line,
      CHANGE,
      SECOND,
      CHANGE,
      line,
      NEXT,
      CHANGE,
      FIRST,
      CHANGE,
      NEXT,
    ];
    expect((await replay(write(steps))).rework).toMatchObject({
      withLine: { turns: 2, complaints: 1 },
      withoutLine: { turns: 1, complaints: 0 },
    });
  },
);

test("the router's words in a tool's output are no line of its own", async () => {
  const steps = [say(TASK), CHANGE, FIRST, ask(1000, "cat notes.txt", LINE), CHANGE, NEXT];
  expect((await replay(claudeCode(steps))).rework).toMatchObject({
    withLine: { turns: 0 },
    withoutLine: { turns: 1 },
  });
});

test("a command between the change and the complaint hides neither, and a cleared context ends the turn", async () => {
  const around = (name) => [say(TASK), CHANGE, say(`<command-name>/${name}</command-name>`), FIRST];
  const reports = await Promise.all(["model", "clear"].map((name) => replay(claudeCode(around(name)))));
  expect(reports.map(({ rework }) => [rework.turns, rework.complaints])).toEqual([
    [1, 1],
    [0, 0],
  ]);
});

test("what is said of a complaint stands beside the complaint, and the stuck task keeps its name", async () => {
  const { said, stuck } = await replay(claudeCode(TWO_IN_A_ROW));
  expect([said.map(({ prompt }) => prompt), stuck.map(({ prompt }) => prompt)]).toEqual([COMPLAINTS, [TASK]]);
});

test("work that a command began has its week too", async () => {
  const { rework } = await replay(claudeCode([say("<command-name>/fix</command-name>"), CHANGE, FIRST]));
  expect(rework.byWeek).toEqual([{ name: "2026-03-02", turns: 1, complaints: 1 }]);
});

test("a subagent's edit is the turn's", async () => {
  const files = {
    "a.jsonl": claudeCode([say(TASK), ask(1000), FIRST]),
    "a/subagents/b.jsonl": claudeCode([say("Do it"), CHANGE], {
      name: "b",
      agent: "b",
      start: START + 61_000,
      stepMs: 1000,
    }),
  };
  expect((await reportOf(files)).rework).toMatchObject({ turns: 1, complaints: 1 });
});

test("splits by week, project and model, and puts the longest run first", async () => {
  const byOpus = { ...CHANGE, model: "claude-opus-5" };
  const { rework } = await reportOf({
    "a.jsonl": claudeCode(TWO_IN_A_ROW, { start: START + 2 * DAY_MS }),
    "b.jsonl": claudeCode([say(TASK), byOpus, FIRST], { name: "b", cwd: "/blog", start: START + 9 * DAY_MS }),
  });
  const rows = (splits) => splits.map(({ name, turns, complaints }) => `${name} ${complaints}/${turns}`);
  expect([rework.byWeek, rework.byProject, rework.byModel].map(rows)).toEqual([
    ["2026-03-02 2/3", "2026-03-09 1/1"],
    ["/shop 2/3", "/blog 1/1"],
    ["claude-sonnet-5-6 2/3", "claude-opus-5 1/1"],
  ]);
  expect(rework.runs.map(({ complaints, project }) => [complaints, project])).toEqual([
    [2, "/shop"],
    [1, "/blog"],
  ]);
});

test("Codex's model is known even where it counted no tokens", async () => {
  const rows = codex(TWO_IN_A_ROW).filter(({ payload }) => payload.type !== "token_count");
  expect((await replay(rows)).rework.byModel).toEqual([{ name: "gpt-5.5", turns: 3, complaints: 2 }]);
});

test("the table and the page open with rework, and say what it does not show", async () => {
  const folder = aFolder({ "a.jsonl": claudeCode(TWO_IN_A_ROW) });
  const { stdout } = await runCli(["report", folder], { env: { COLUMNS: "400" } });
  expect(stdout).toMatch(/^Rework: 2 of 3 turns that changed code drew a complaint \(67%\)/);
  expect(stdout).toMatch(/unchecked +2 of 2 +100%[\s\S]*2 in a row.*\n +cd \/shop && claude --resume a\n/);
  const page = reportPage(await replay(claudeCode(TWO_IN_A_ROW)));
  expect(page.match(/<h2>(.*?)<\/h2>/)[1]).toBe("Rework");
  for (const text of [stdout, page]) expect(text).toMatch(/lower bound[\s\S]*not causes/);
});

describe("the command that resumes a conversation", () => {
  const resumeOf = async (options) => (await replay(claudeCode(TWO_IN_A_ROW, options))).rework.runs[0].resume;

  test
    .runIf(process.platform !== "win32")
    .each(["my shop", "O'Brien's $(echo x) `echo y`; echo z", "商店 & *"])(
    "enters a folder named %s, and does nothing else",
    async (name) => {
      const cwd = join(aFolder({}), name);
      mkdirSync(cwd);
      const script = `claude() { printf '%s|' "$PWD" "$@"; }; ${await resumeOf({ cwd })}`;
      expect(execFileSync("sh", ["-c", script], { encoding: "utf8" })).toBe(`${cwd}|--resume|a|`);
    },
  );

  test.each(["/shop\necho x", "-P", "/shop\\'; echo x", "C:\\shop\u2019; echo x"])(
    "leaves out the folder %j",
    async (cwd) => {
      expect(await resumeOf({ cwd })).toBe("claude --resume a");
    },
  );

  test.each(["--dangerously-skip-permissions", "a; echo x"])("is not given for the id %s", async (name) => {
    expect(await resumeOf({ name })).toBeNull();
  });
});
