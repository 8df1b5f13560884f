import { expect, test } from "vitest";
import { pickThreshold } from "../src/batch/index.ts";

const rows = (count, confidence, wrong = 0) =>
  Array.from({ length: count }, (_, n) => ({ confidence, correct: n >= wrong }));
const pick = (answers) => pickThreshold(answers, { precision: 0.95 });

test.each([
  [0, 59],
  [1, 93],
  [2, 124],
  [3, 153],
])("with %i wrong, 95%% takes %i rows", (wrong, count) => {
  expect([pick(rows(count - 1, 0.9, wrong)), pick(rows(count, 0.9, wrong))]).toEqual([
    undefined,
    { threshold: 0.9, coverage: 1 },
  ]);
});

test("rows of equal confidence stand or fall together, in any order", () => {
  const answers = [...rows(100, 1), ...rows(300, 0.8, 60)];
  expect([pick(answers), pick(answers.toReversed())]).toEqual(
    Array(2).fill({ threshold: 1, coverage: 0.25 }),
  );
});

test("one wrong row at the very top does not cost a large sample its threshold", () => {
  const answers = Array.from({ length: 20_000 }, (_, n) => ({
    confidence: 1 - n / 20_000,
    correct: n % 100 !== 0,
  }));
  expect(pick(answers).coverage).toBe(1);
});

test.each([200, 1000, 3000])(
  "picked on %i rows, it misses the precision on new ones at most one time in twenty",
  (count) => {
    // A row is right with the chance 0.8 + 0.2 × confidence, so precision is 95% at 0.5.
    let seed = 1;
    const random = () => {
      seed = (seed * 48271) % (2 ** 31 - 1);
      return seed / 2 ** 31;
    };
    const picks = Array.from({ length: 200 }, () =>
      pick(
        Array.from({ length: count }, () => Math.round(random() * 100) / 100).map((confidence) => ({
          confidence,
          correct: random() < 0.8 + 0.2 * confidence,
        })),
      ),
    );
    expect(picks.filter((picked) => picked?.threshold < 0.5).length).toBeLessThanOrEqual(10);
    expect(picks.filter(Boolean).length).toBeGreaterThan(count > 200 ? 120 : 10);
  },
);

test.each([
  [[], 95],
  [[], undefined],
  [[{ confidence: Number.NaN, correct: true }], 0.9],
  [[{ confidence: 0.5, correct: "false" }], 0.9],
])("%j at %s is refused", (answers, precision) => {
  expect(() => pickThreshold(answers, { precision })).toThrow(/precision|Row 1/);
});
