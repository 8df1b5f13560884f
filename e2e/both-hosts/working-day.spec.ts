import { expect, test } from "vitest";
import { playDay, TERMINALS } from "./working-day.ts";

const FAILING = "1 test failing: adds VAT to the total";
const SCREENS = {
  start: [],
  unchecked: [/1 file changed and nothing ran/],
  complaint: [
    new RegExp(
      `ended with ${FAILING} \\(cart.test.js:5\\)[\\s\\S]*Not working\\? +6:\\sMore\\seffort[\\s\\S]*${FAILING}`,
    ),
  ],
  stuck: [/Stuck\? .*"adds VAT to the total" has failed 3 times.*7:\sArchitect\sreview/],
  reviewed: [/tests passed after the last edit/],
  skipped: [/All tests pass[\s\S]*This turn skipped a test \(cart.test.js:6\)/],
};

test.each(Object.keys(TERMINALS))("a working day in %s", { timeout: 300_000 }, async (name) => {
  const moments = [];
  const { host, close } = await playDay(name, async (moment, terminal) => {
    moments.push(moment);
    for (const pattern of SCREENS[moment]) await terminal.shows(pattern);
    expect(terminal.screen()).not.toMatch(/HAIKU|HOST ·|BUILTIN/);
  });
  await close();
  expect(moments).toEqual(Object.keys(SCREENS));
  // Neither complaint waited for its reading, whose line rode the request after the turn's first.
  const counts = host
    .requests()
    .map(({ messages }) => JSON.stringify(messages).split("Cockpit router: complaint.").length - 1);
  expect(counts.slice(0, 11)).toEqual([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2]);
  expect(host.assignment()).toMatch(/\+ {2}return net \+ VAT;.*\+ {2}return Math.round.*20 == 120/);
});
