import { createDigestKey, digest, keyedDigest } from "@evenhand/ledger";
import { expect, test } from "vitest";
import { aGatedHost, BOOL } from "./a-gated-host.ts";

const receiptsOf = ({ rows }) => rows.flatMap(({ receipts }) => receipts);
const promptDigestsOf = (seen) => receiptsOf(seen).flatMap(({ promptDigest }) => promptDigest ?? []);

test("receipts count once, whether or not a compaction took the earlier rows, and no row is too long", async () => {
  const { isOpen, command, compact, reopen, seen } = await aGatedHost();
  for (let count = 0; count < 700; count++) await isOpen();
  const [receipts, before] = [await command("receipts"), seen.rows.length];
  await compact();
  expect(await (await reopen()).command("receipts")).toBe(receipts);
  seen.rows.splice(0, before);
  seen.rows.unshift("not a row", null, { format: "gate-conversation", v: 1, state: 7 });
  expect([await (await reopen()).command("receipts"), receipts]).toEqual([
    receipts,
    expect.stringContaining("700 receipts"),
  ]);
  expect(Math.max(...seen.rows.map((row) => JSON.stringify(row).length))).toBeLessThan(100_000);
});

test("an allow outlasts a restart until it is used", async () => {
  const { command, end, reopen } = await aGatedHost();
  await command("allow");
  await end();
  const opened = [];
  for (const text of ["One", "Two"]) {
    const resumed = await reopen();
    await resumed.prompt(text);
    opened.push(await resumed.isOpen());
    await resumed.end();
  }
  expect(opened).toEqual([true, false]);
});

test("all that is stored is keyed, by one key that is made on first use and is in no row", async () => {
  const { prompt, judge, reopen, seen } = await aGatedHost();
  await prompt("Do it");
  await judge();
  const key = seen.store.digestKey;
  await (await reopen()).prompt("Again");
  expect(promptDigestsOf(seen)).toEqual([keyedDigest("Do it", key), keyedDigest("Again", key)]);
  expect(receiptsOf(seen).find(({ questionDigest }) => questionDigest)).toMatchObject({
    stateDigest: keyedDigest(BOOL.state, key),
    questionDigest: keyedDigest(BOOL.question, key),
  });
  expect(JSON.stringify(seen.rows)).not.toContain(key);
});

test("another process's key wins, and a key that the store lost is put back", async () => {
  const { prompt, seen } = await aGatedHost();
  const theirs = createDigestKey();
  for (const [text, digestKey] of [["One"], ["Two", theirs], ["Three"]]) {
    seen.store.digestKey = digestKey;
    await prompt(text);
  }
  expect([promptDigestsOf(seen).slice(1), seen.store.digestKey]).toEqual([
    [keyedDigest("Two", theirs), keyedDigest("Three", theirs)],
    theirs,
  ]);
});

test("without a working store the gate still works, and no digest is unkeyed", async () => {
  const { prompt, judge, isOpen, seen, $ } = await aGatedHost();
  $.store.get = () => Promise.reject(new Error("broken"));
  await prompt("Do it");
  await judge();
  expect([await isOpen(), promptDigestsOf(seen)]).toEqual([
    true,
    [expect.not.stringMatching(digest("Do it"))],
  ]);
});
