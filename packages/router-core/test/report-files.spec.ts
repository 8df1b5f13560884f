import { gzipSync, zstdCompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { findTranscripts } from "../src/report/find-transcripts.ts";
import { readHistory } from "../src/report/read-history.ts";
import { jsonLines } from "./run-cli.ts";
import { aFolder, ignore, replay, reportOf, STUCK_DAY, TASK } from "./run-report.ts";
import { ask, claudeCode, codex, omp, say } from "./transcripts.ts";
import { workingDay } from "./working-day.ts";

describe("files as people save them", () => {
  const text = jsonLines(claudeCode(STUCK_DAY));
  const clean = { tasks: 2, stuck: [{ prompt: TASK, after: { tokens: 4020 } }], tokens: { total: 10_060 } };

  test.each([
    ["a byte order mark", `\ufeff${text}`],
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["CR", text.replaceAll("\n", "\r")],
    ["blank lines and indents", text.replaceAll("\n", " \n\n\t")],
    ["no last newline", text.trimEnd()],
    ["times with an offset", text.replace(/T09(:\d\d:\d\d)\.000Z/g, "T11$1+02:00")],
    ["numbers as text", text.replace(/":(\d+)(?=[,}])/g, '":"$1"')],
    ["rows of an unknown type", text.replaceAll("\n", '\n{"type":"new"}\n')],
    ["two copies joined", `${text}\ufeff${text}`],
  ])("%s changes nothing", async (_, content) => {
    expect(await replay(content)).toMatchObject({ ...clean, skipped: { lines: 0 } });
  });

  test("bad lines are skipped and counted by cause", async () => {
    const tooLong = `"${"x".repeat(17 * 1024 ** 2)}"\n`;
    const parts = ["null\n", Buffer.from([0xff, 0x0a]), tooLong, text, '{"type":"assis'];
    const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
    expect(await reportOf({ "a.jsonl": content, "other.jsonl": [{ display: TASK }] })).toMatchObject({
      ...clean,
      skipped: {
        lines: 4,
        linesByProblem: { "not-json": 2, "not-text": 1, "too-long": 1 },
        firstLine: expect.stringMatching(/a\.jsonl:1$/),
        otherFiles: 1,
      },
    });
  });
});

describe.each([
  ["Codex", codex, "zst", zstdCompressSync],
  ["OMP", omp, "gz", gzipSync],
])("what %s has packed", (_, write, extension, pack) => {
  const long = jsonLines(write([0, 1, 2, 3].flatMap(workingDay)));

  test.each([
    ["a short conversation", [jsonLines(write(STUCK_DAY))]],
    ["a long one, in two frames", [long.slice(0, 100_000), long.slice(100_000)]],
  ])("%s reads like the plain file", async (_, parts) => {
    const plain = await replay(parts.join(""));
    const { tasks, tokens, skipped } = await reportOf({
      [`a.jsonl.${extension}`]: Buffer.concat(parts.map((part) => pack(part))),
    });
    expect([tasks, tokens, skipped]).toEqual([plain.tasks, plain.tokens, plain.skipped]);
    expect(tasks).toBeGreaterThan(1);
  });

  test("counts once beside its unpacked twin", async () => {
    const text = jsonLines(write(STUCK_DAY));
    expect((await reportOf({ [`a.jsonl.${extension}`]: pack(text), "a.jsonl": text })).tokens.total).toBe(
      10_060,
    );
  });

  test.each([
    ["cut short", pack(long).subarray(0, 2000)],
    ["not packed at all", long],
  ])("is named if it is %s, and costs no other file", async (_, content) => {
    const report = await reportOf({
      [`a.jsonl.${extension}`]: content,
      "b.jsonl": claudeCode(STUCK_DAY, { name: "b" }),
    });
    expect(report).toMatchObject({ transcripts: { "Claude Code": 1 }, skipped: { unreadableFiles: 1 } });
  });
});

test("long outputs pass on a few at a time, so that they do not pile up between the threads", async () => {
  const steps = Array.from({ length: 20 }, () => ask(1000, "make", "x".repeat(400_000)));
  const { files } = findTranscripts([aFolder({ "a.jsonl": claudeCode([say(TASK), ...steps]) })], ignore);
  const counts = [];
  const onBatch = (batch) => counts.push(batch.filter(({ output }) => output).length);
  await readHistory(files, { onBatch, onRead: ignore, onUnreadable: ignore });
  expect([Math.max(...counts) <= 4, counts.reduce((sum, count) => sum + count)]).toEqual([true, 20]);
});
