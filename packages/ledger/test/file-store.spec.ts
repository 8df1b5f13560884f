import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { defineRecord, field } from "../src/index.ts";
import { createFileStore } from "../src/node.ts";

const format = defineRecord({ name: "tick", version: 1, shape: { n: field.count() } });

function aStore(name = "ticks.jsonl") {
  const folder = mkdtempSync(join(tmpdir(), "ledger-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, name);
  return { path, store: createFileStore({ path, format }) };
}

test("starts empty, and makes its folder and a private file", async () => {
  const { path, store } = aStore("new/ticks.jsonl");
  expect(await store.readAll()).toEqual({ records: [], skipped: [] });
  await store.append(format.create({ n: 1 }));
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("reports and skips bad lines, and a torn end takes nothing with it", async () => {
  const { path, store } = aStore();
  writeFileSync(path, '\uFEFF{"v":1,"n":1}\r\n\r\n{"v":9}\n{"v":1,"n":"x"}\n{"v":1,"n');
  await store.append(format.create({ n: 2 }));
  expect(await store.readAll()).toEqual({
    records: [
      { v: 1, n: 1 },
      { v: 1, n: 2 },
    ],
    skipped: [
      { line: 3, problem: "unknown-version" },
      { line: 4, problem: "invalid" },
      { line: 5, problem: "torn" },
    ],
  });
});

test("loses nothing with several writing processes", async () => {
  const { path, store } = aStore();
  const writer = `
    const { createFileStore } = await import(${JSON.stringify(new URL("../src/node.ts", import.meta.url))});
    const store = createFileStore({ path: process.argv[1], format: { read: (record) => ({ ok: true, record }) } });
    await Promise.all(Array.from({ length: 100 }, (_, n) => store.append({ v: 1, n: n + Number(process.argv[2]) })));`;
  await Promise.all(
    ["0", "100", "200", "300"].map((from) =>
      promisify(execFile)(process.execPath, ["--input-type=module", "-e", writer, path, from]),
    ),
  );
  const { records, skipped } = await store.readAll();
  expect([records.length, new Set(records.map(({ n }) => n)).size, skipped]).toEqual([400, 400, []]);
});
