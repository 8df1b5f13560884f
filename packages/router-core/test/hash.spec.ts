import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hash, placeOf, signedHash } from "../src/hash.ts";

const aHash = fc.oneof(fc.integer({ min: 0, max: 2 ** 32 - 1 }), fc.nat(20));

test("a hash is found exactly where it stands, however the hashes are spread", async () => {
  await fc.assert(
    fc.property(fc.uniqueArray(aHash), aHash, (given, other) => {
      const hashes = given.toSorted((a, b) => a - b);
      for (const wanted of [...hashes, other])
        expect(placeOf(wanted | 0, hashes.length, (place) => hashes[place] | 0)).toBe(hashes.indexOf(wanted));
    }),
    { seed: 1 },
  );
});

test("going on from a hash gives that of the joined text", () => {
  expect([signedHash("bar", signedHash("foo")) >>> 0, hash("foobar")]).toEqual([0xbf9cf968, 0xbf9cf968]);
});

test("a text's hash does not depend on its place in a list", () => {
  expect(["foobar", "foobar"].map(hash)).toEqual([0xbf9cf968, 0xbf9cf968]);
});
