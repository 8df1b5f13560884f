import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hash, hashAfter, placeOf } from "../src/hash.ts";

const aHash = fc.oneof(fc.integer({ min: 0, max: 2 ** 32 - 1 }), fc.nat(20));

test("a hash is found exactly where it stands, however the hashes are spread", () => {
  fc.assert(
    fc.property(fc.uniqueArray(aHash), aHash, (given, other) => {
      const hashes = given.toSorted((a, b) => a - b);
      for (const wanted of [...hashes, other])
        expect(placeOf(wanted, hashes.length, (place) => hashes[place])).toBe(hashes.indexOf(wanted));
    }),
    { seed: 1 },
  );
});

test("going on from a hash gives that of the joined text", () => {
  expect([hashAfter(hash("foo"), "bar") >>> 0, hash("foobar")]).toEqual([0xbf9cf968, 0xbf9cf968]);
});

test("a text's hash does not depend on its place in a list", () => {
  expect(["foobar", "foobar"].map(hash)).toEqual([0xbf9cf968, 0xbf9cf968]);
});
