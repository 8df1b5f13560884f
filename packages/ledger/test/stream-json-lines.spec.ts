import * as fc from "fast-check";
import { expect, test } from "vitest";
import { streamJsonLines } from "../src/node.ts";

/** Fills one buffer again and again, as a caller may. */
function* inPieces(bytes, size) {
  const buffer = Buffer.alloc(size);
  for (let start = 0; start < bytes.length; start += size)
    yield buffer.subarray(0, bytes.copy(buffer, 0, start, Math.min(bytes.length, start + size)));
}

test("values and line numbers do not depend on line ends, or on where chunks end", async () => {
  const values = fc.array(fc.string({ unit: "grapheme" }));
  const sizes = fc.integer({ min: 1, max: 40 });
  const property = fc.asyncProperty(
    values,
    fc.constantFrom("\n", "\r\n", "\r"),
    sizes,
    async (texts, end, size) => {
      const bytes = Buffer.from(`\ufeff${texts.map((text) => JSON.stringify(text)).join(end + end)}`);
      expect(await Array.fromAsync(streamJsonLines(inPieces(bytes, size)))).toEqual(
        texts.map((value, index) => ({ line: 2 * index + 1, value })),
      );
    },
  );
  await fc.assert(property, { seed: 1 });
});

test.each([1, 4, 100])("a bad line costs no other, in chunks of %i", async (size) => {
  const bytes = Buffer.from('1\n"\xff"\n"far too long"\n{\n12345678', "latin1");
  expect(await Array.fromAsync(streamJsonLines(inPieces(bytes, size), { maxLineBytes: 8 }))).toEqual([
    { line: 1, value: 1 },
    { line: 2, problem: "not-text" },
    { line: 3, problem: "too-long" },
    { line: 4, problem: "not-json" },
    { line: 5, value: 12345678 },
  ]);
});

test("a line's own text keeps a number that parsing would round", async () => {
  const lines = streamJsonLines([Buffer.from('\ufeff{"id":1234567890123456789}\r\n')], { withText: true });
  expect(await Array.fromAsync(lines)).toMatchObject([{ text: '{"id":1234567890123456789}' }]);
});
