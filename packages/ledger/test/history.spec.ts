import { expect, test } from "vitest";
import * as z from "zod/mini";
import { defineHistory, formatTable, readJsonLines } from "../src/index.ts";

const SUMS = {
  name: "sum",
  version: 1,
  initial: 0,
  transition: (state, { add }) => ({ state: state + add, effects: [`now ${state + add}`] }),
  event: z.strictObject({ add: z.number() }),
  redact: ({ add }) => ({ add }),
};
const sums = defineHistory(SUMS);
const saved = (...entries) => ({ format: "sum", v: 1, entries });

test("a history keeps the events that changed its state, redacted, and goes on after a restore", () => {
  const first = sums.open();
  expect([{ add: 2, note: "private" }, { add: 0 }, { add: 3 }].flatMap(first.append)).toEqual([
    "now 2",
    "now 2",
    "now 5",
  ]);
  expect(first.save()).toEqual(saved({ id: 1, event: { add: 2 } }, { id: 2, event: { add: 3 } }));
  const second = sums.open(JSON.parse(JSON.stringify(first.save())));
  expect([second.append({ add: 1 }), second.entries.at(-1).id, first.state]).toEqual([["now 6"], 3, 5]);
});

test("an event that is redacted to nothing changes the state, and is not kept", () => {
  const history = defineHistory({ ...SUMS, redact: (event) => (event.add > 1 ? event : undefined) }).open();
  for (const add of [1, 2]) history.append({ add });
  expect([history.state, history.save()]).toEqual([3, saved({ id: 1, event: { add: 2 } })]);
});

test("a limit folds the oldest events into a starting state, and ids go on", () => {
  const limited = defineHistory({ ...SUMS, limit: { entries: 2, state: z.number() } });
  const first = limited.open();
  for (const add of [1, 2, 4, 8]) first.append({ add });
  const stored = JSON.parse(JSON.stringify(first.save()));
  expect(stored).toEqual({
    ...saved({ id: 3, event: { add: 4 } }, { id: 4, event: { add: 8 } }),
    from: { id: 2, state: 3 },
  });
  const second = limited.open(stored);
  expect([second.append({ add: 16 }), second.entries.map(({ id }) => id)]).toEqual([["now 31"], [4, 5]]);
  expect(() => limited.open({ ...stored, from: { id: 2, state: "3" } })).toThrow(
    "The start of this sum is damaged.",
  );
  expect(() => limited.open({ ...stored, from: undefined })).toThrow("Entry 1 of this sum");
  expect(() => sums.open(stored)).toThrow("The start of this sum is damaged.");
});

test.each([
  [null, "This is not a saved sum."],
  [{ ...saved(), format: "other" }, "This is not a saved sum."],
  [{ ...saved(), v: 2 }, "This sum has version 2, and 1 is the one known."],
  [saved({ id: 2, event: { add: 1 } }), "Entry 1 of this sum is damaged or missing."],
  [saved({ id: 1, event: { add: "private" } }), "Entry 1 of this sum is damaged or missing."],
])("%j is refused", (value, message) => {
  expect(() => sums.open(value)).toThrow(message);
});

test("a bad JSON line costs no other, and a blank one is no line", () => {
  expect(readJsonLines(["\ufeff1\r", " ", "{", undefined, "[]"])).toEqual([
    { line: 1, value: 1 },
    { line: 3, problem: "not-json" },
    { line: 4, problem: "not-text" },
    { line: 5, value: [] },
  ]);
});

test("a table lines up rows of any length", () => {
  expect(formatTable([["a", "b", ""], ["long"], ["c", "de", "f"]])).toBe("a     b\nlong\nc     de  f");
});
