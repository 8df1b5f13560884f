import { execFile } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { defineRecord, field } from "../src/index.ts";
import { createFileStore } from "../src/node.ts";
import { aPath } from "./a-path.ts";

const format = defineRecord({ name: "tick", version: 1, shape: { n: field.count() } });

function aStore(name) {
  const path = aPath(name);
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

test("a line torn at any byte, just before the write, costs no record and changes no order", async () => {
  const { path, store } = aStore();
  const handle = await open(path, "a");
  await handle.close();
  const files = Object.getPrototypeOf(handle);
  const { write } = files;
  const spy = vi.spyOn(files, "write");
  onTestFinished(() => spy.mockRestore());
  const victim = Buffer.from(' {"v":1,"n":999,"é":{"v":1,"n":998}}');
  const cuts = Array.from(victim, (_, index) => index + 1);
  for (const n of cuts) {
    spy.mockImplementationOnce(function (bytes) {
      appendFileSync(path, victim.subarray(0, n));
      return write.call(this, bytes);
    });
    await store.append(format.create({ n }));
  }
  expect((await store.readAll()).records.map(({ n }) => n)).toEqual(cuts);
});

test("a record is not written again because another writer's copy of it was torn into", async () => {
  const { path, store } = aStore();
  const handle = await open(path, "a");
  await handle.close();
  const files = Object.getPrototypeOf(handle);
  const { write } = files;
  const spy = vi.spyOn(files, "write").mockImplementationOnce(async function (bytes) {
    const written = await write.call(this, bytes);
    appendFileSync(path, `{"v":1,${bytes}`);
    return written;
  });
  onTestFinished(() => spy.mockRestore());
  await store.append(format.create({ n: 1 }));
  expect((await store.readAll()).records).toEqual([{ v: 1, n: 1 }]);
});

test("appends keep their order, one plain line each", async () => {
  const { path, store } = aStore();
  const records = Array.from({ length: 200 }, (_, n) => format.create({ n }));
  await Promise.all(records.map(store.append));
  expect(readFileSync(path, "utf8")).toBe(records.map((record) => `${JSON.stringify(record)}\n`).join(""));
});

test.skipIf(!existsSync("/dev/full"))("a full disk or a bad path fails its own appends only", async () => {
  const stores = ["/dev/full", "/dev/null/ticks.jsonl", aPath()].map((path) =>
    createFileStore({ path, format }),
  );
  const results = await Promise.allSettled(stores.map((store) => store.append(format.create({ n: 1 }))));
  expect(results).toMatchObject([
    { reason: { code: "ENOSPC" } },
    { status: "rejected" },
    { status: "fulfilled" },
  ]);
});

test("the queue refuses what is past its bound, and has room again afterwards", async () => {
  const store = createFileStore({ path: "/dev/null", format: { read: (record) => ({ ok: true, record }) } });
  const large = { text: "x".repeat(33 * 1024 * 1024) };
  const first = store.append(large);
  await expect(store.append(large)).rejects.toThrow("at most 64 MB");
  await first;
  await store.append(large);
});
