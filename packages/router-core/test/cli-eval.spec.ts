import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { jsonLines, runCli, scratchFile } from "./run-cli.ts";

const ROWS = [
  { prompt: "Fix the XSS in the comment form", route: "opus" },
  { prompt: "Anyone can see anyone's invoices", route: "opus" },
  { prompt: "Find all callers of the old logger", route: "direct" },
  { prompt: "Make the heading a little bigger", route: "direct" },
];
const CLEAN = jsonLines(ROWS);
const evaluate = (content, ...flags) => runCli(["eval", scratchFile(content), "--reader", "off", ...flags]);

test("counts what it should", async () => {
  const report = JSON.parse((await evaluate(CLEAN, "--json")).stdout);
  expect(report).toMatchObject({
    rows: 4,
    accuracy: { count: 2, of: 4, rate: 0.5, interval: [expect.closeTo(0.15, 2), expect.closeTo(0.85, 2)] },
    rightWhenSpeaking: { count: 1, of: 2 },
    missedOpus: { count: 1, of: 2 },
    falseAlarms: { count: 1, of: 2 },
    wrongAdvice: { count: 1, of: 4 },
    routes: { opus: { precision: { rate: 1 }, recall: { rate: 0.5 } }, effort: { recall: { rate: null } } },
    confusion: { opus: { opus: 1, direct: 1 }, direct: { scout: 1, direct: 1 } },
    baselines: { alwaysDirect: { missedOpus: { rate: 1 } }, rulesAlone: { missedOpus: { rate: 0.5 } } },
  });
});

test.each([
  ["a byte order mark", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["blank lines", `\n${CLEAN.replaceAll("\n", "\n  \n")}`],
  ["no final newline", CLEAN.trim()],
  [
    "labels and keys in another case",
    jsonLines(ROWS.map((row) => ({ Prompt: row.prompt, ROUTE: ` ${row.route.toUpperCase()}` }))),
  ],
])("a file with %s reads as the clean one", async (_, content) => {
  expect(await evaluate(content)).toEqual(await evaluate(CLEAN));
});

test.each([
  [`${CLEAN}\n{"prompt":"x"`, "rows.jsonl:6: not valid JSON"],
  ['{"prompt":"x","route":"haiku"}', 'rows.jsonl:1: "route" is "haiku", not one of'],
  ['{"route":"opus"}', 'rows.jsonl:1: no "prompt"'],
  [JSON.stringify(ROWS), "rows.jsonl:1: not a JSON object"],
  [Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "save it as UTF-8"],
  [Buffer.from(`${CLEAN}{"prompt":"café","route":"direct"}`, "latin1"), "rows.jsonl:5: not UTF-8"],
  ["\n", "has no rows"],
])("a broken file is refused with its cause (%#)", async (content, message) => {
  expect(await evaluate(content)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test.each([
  ["0.5", 0],
  ["50%", 0],
  ["51", 1],
  ["0.51", 1],
  ["101", 2],
  ["high", 2],
])("--min-accuracy %s exits %i", async (minimum, code) => {
  expect((await evaluate(CLEAN, "--min-accuracy", minimum)).code).toBe(code);
});

test("the built-in reader adds to the rules on the example set", async () => {
  const report = JSON.parse((await runCli(["eval", "--json"])).stdout);
  expect(report.rows).toBe(56);
  expect(report.accuracy.count).toBeGreaterThan(report.baselines.rulesAlone.accuracy.count);
});

test.each([
  ["rows", (big) => ["eval", big]],
  ["recorded answers", (big) => ["eval", scratchFile(CLEAN), "--replay", big]],
])("a file of %s over the limit is refused unread", async (_, argsFor) => {
  // Were it read, its first bytes would be refused as UTF-16.
  const big = scratchFile(Buffer.from("\uFEFF{}", "utf16le"));
  truncateSync(big, 211 * 1024 * 1024);
  expect(await runCli(argsFor(big))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("over the limit of 200 MB"),
  });
});
