import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { createMemoryStore, defineRecord, digest, field, pushBounded, toToken } from "../src/index.ts";

const call = defineRecord({ name: "call", version: 2, shape: { model: field.token(), ms: field.millis() } });

test("a record carries its version, and another version is told from damage", () => {
  expect(call.create({ model: "jev-1.14", ms: 3 })).toEqual({ v: 2, model: "jev-1.14", ms: 3 });
  expect(call.read({ v: 3, model: "m", ms: 3 })).toEqual({ ok: false, problem: "unknown-version" });
  for (const value of [null, 7, { v: 2, model: "m" }])
    expect(call.read(value)).toEqual({ ok: false, problem: "invalid" });
});

test("text is refused without being quoted", () => {
  expect(() => call.create({ model: "fix my login", ms: 3 })).toThrow(/^call.model is not valid.$/);
  expect(() => call.create({ model: "m", ms: 3, "fix my login": 1 })).toThrow(/^call has an unknown field.$/);
});

test.each([
  z.string(),
  z.unknown(),
  z.object({}),
  z.looseObject({}),
  z.array(z.nullable(z.string())),
  z.union([z.number(), z.strictObject({ deep: z.string() })]),
  z.record(z.string(), z.number()),
])("an open shape cannot be defined (%#)", (note) => {
  expect(() => defineRecord({ name: "open", version: 1, shape: { note } })).toThrow(
    /^open\.note\S* could hold free text/,
  );
});

test("toToken passes tokens and nothing else", () => {
  expect(["~typesafe/jev-1.14", "a b", "", "x".repeat(49), "a\n", 5].map((value) => toToken(value))).toEqual([
    "~typesafe/jev-1.14",
    null,
    null,
    null,
    null,
    null,
  ]);
});

test("a digest is the head of SHA-256 over the trimmed text", async () => {
  const expected = (text) => createHash("sha256").update(text.trim()).digest("hex").slice(0, 16);
  await fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => digest(` ${text}\n`) === expected(text)),
    { seed: 1 },
  );
});

test("a ring keeps the newest", () => {
  expect([1, 2, 3, 4].reduce((ring, item) => pushBounded(ring, item, 3), [])).toEqual([2, 3, 4]);
  expect(pushBounded([], 1, 0)).toEqual([]);
});

test("the memory store checks and returns records", async () => {
  const store = createMemoryStore({ format: call });
  await store.append(call.create({ model: "m", ms: 1 }));
  await expect(store.append({ v: 2, model: "free text", ms: 1 })).rejects.toThrow("not stored");
  expect(await store.readAll()).toEqual({ records: [{ v: 2, model: "m", ms: 1 }], skipped: [] });
});

test.each([
  ["at", "2028-02-29T23:59:59.999Z", true],
  ["at", "2026-01-31T00:00:00Z", true],
  ["at", "2026-04-31T00:00:00Z", false],
  ["at", "2026-01-01T00:00:00+01:00", false],
  ["at", "2026-01-01T00:00:00Z and text", false],
  ["shares", { yes: 1, no: 0 }, true],
  ["shares", { "too long": 1 }, false],
  ["shares", { yes: "1" }, false],
  ["shares", { yes: 1.1 }, false],
  ["shares", [1], false],
  ["shares", null, false],
])("a record's %s may be %j: %s", (name, value, ok) => {
  const shape = { at: z.optional(field.timestamp()), shares: z.optional(field.distribution(3)) };
  expect(defineRecord({ name: "r", version: 1, shape }).read({ v: 1, [name]: value }).ok).toBe(ok);
});
