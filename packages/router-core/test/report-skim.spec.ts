import * as fc from "fast-check";
import { expect, test } from "vitest";
import { skimClaudeCode } from "../src/hosts/transcripts/claude-code-skim.ts";
import { readTranscript } from "../src/report/read-transcript.ts";
import { jsonLines } from "./run-cli.ts";
import { STUCK_DAY, TASK } from "./run-report.ts";
import { ask, claudeCode, codex, say } from "./transcripts.ts";

async function entriesOf(text) {
  const [entries, problems] = [[], []];
  const onBadLine = (problem, line) => problems.push([problem, line]);
  for await (const placed of readTranscript([Buffer.from(text)], "", onBadLine))
    for (const { entry, line } of placed)
      entries.push(...entry.found.map((found) => ({ ...entry, ...found, line })));
  return { entries, problems };
}

/** An indented line is never skimmed. */
async function expectSameAsParsed(text) {
  expect(await entriesOf(text)).toEqual(await entriesOf(text.replaceAll("\n", "\n ")));
}

const MARKS = [
  ']},"uuid":"',
  '],"stop_reason":',
  '"tool_use"',
  '"requestId":"r",',
  ',"type":"assistant"',
  '"effort":"max"',
  "\\",
  "→é😀",
  "\n",
  "x".repeat(700),
];
const trickyText = fc.array(fc.constantFrom(...MARKS), { maxLength: 5 }).map((parts) => parts.join(""));

test("answers and results, as the host lays them out, are skimmed", () => {
  const rows = claudeCode([ask(1000, "ls", "a.ts")], { agent: "sub" });
  expect(rows.map((row) => skimClaudeCode(Buffer.from(JSON.stringify(row))))).toMatchObject([
    [],
    { agent: "sub", calls: [] },
    { effort: "medium", calls: [{ tool: "Bash" }] },
    [{ size: "a.ts".length }],
  ]);
});

test("whatever the text, and whatever a tool's input is called, skimming reads what parsing reads", async () => {
  const property = fc.asyncProperty(trickyText, trickyText, fc.boolean(), async (text, cwd, isSubagent) => {
    const input = {
      list: [],
      stop_reason: text,
      usage: { input_tokens: 7 },
      inner: { list: [] },
      uuid: "u",
      type: "assistant",
    };
    const steps = [
      say(TASK),
      ask(1000, text, text),
      { ...ask(2000, "", text), call: ["mcp__tool", input] },
      { ...ask(3000, "", text), call: ["Read", {}] },
    ];
    const rows = claudeCode(steps, { cwd, agent: isSubagent ? "sub" : undefined });
    const read = rows.at(-1);
    delete read.message.content[0].is_error;
    await expectSameAsParsed(jsonLines(rows));
  });
  await fc.assert(property, { seed: 21, numRuns: 150 });
});

test("a subagent's results inside rows of progress are skimmed, as text or as a list of blocks", async () => {
  const shown = (asBlocks) =>
    claudeCode([ask(1000, "ls", 'a.ts ]},"uuid":"'), { ...ask(2000, "", "é\n"), call: ["Read", {}] }]).map(
      ({ type, message, uuid, timestamp }) => {
        const [block] = message?.content ?? [];
        if (asBlocks && type === "user")
          block.content = [block.content, "more"].map((text) => ({ type: "text", text }));
        const data = { message: { type, message, uuid, timestamp }, type: "agent_progress", agentId: "sub" };
        return { parentUuid: null, isSidechain: false, type: "progress", data, toolUseID: "t" };
      },
    );
  for (const rows of [shown(false), shown(true)]) {
    expect(skimClaudeCode(Buffer.from(JSON.stringify(rows.at(-1))))).toMatchObject([{ agent: "sub" }]);
    await expectSameAsParsed(jsonLines([...claudeCode([say(TASK)]), ...rows]));
  }
});

test("skimming loses nothing of two results in one row, or beside a field that a later version adds", async () => {
  const rows = claudeCode([
    say(TASK),
    ask(1000, "make", "one"),
    ask(2000, "make", "two"),
    ask(3000, "make", "three"),
  ]);
  const [first, second, third] = rows
    .filter(({ toolUseResult }) => toolUseResult)
    .map(({ message }) => message.content);
  second.unshift(...first.splice(0));
  delete third[0].is_error;
  third[0].added = "later";
  const { entries } = await entriesOf(jsonLines(rows));
  expect(entries.flatMap(({ output }) => output ?? [])).toEqual(["one", "two", "three"]);
});

test("a row of use is kept wherever its type falls in the line", async () => {
  const rowAt = (length) => ({
    slug: "x".repeat(length),
    type: "system",
    subtype: "compact_boundary",
    uuid: `${length}`,
  });
  const rows = [...claudeCode([say(TASK)]), ...Array.from({ length: 700 }, (_, length) => rowAt(length))];
  expect((await entriesOf(jsonLines(rows))).entries).toHaveLength(701);
});

test.each([
  ["Claude Code", claudeCode],
  ["Codex", codex],
])("a line of %s's that is torn in its text is still a bad line", async (_, write) => {
  const lines = jsonLines(write(STUCK_DAY)).split("\n");
  const torn = lines
    .map((line, index) => (index > 2 && index % 3 === 0 ? line.slice(0, 90) : line))
    .join("\n");
  expect((await entriesOf(torn)).problems.length).toBeGreaterThanOrEqual(5);
  await expectSameAsParsed(torn);
});
