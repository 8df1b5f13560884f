// What following the work adds to a tool call: node bench/activity.ts

import { readFileSync } from "node:fs";
import { describeMachine, median, timeSync } from "../../../scripts/measure.ts";
import { activityOf } from "../src/activity/activity.ts";
import { CLAUDE_CODE } from "../src/hosts/claude-code.ts";
import { INITIAL_STATE } from "../src/router/state.ts";
import { transition } from "../src/router/transition.ts";

const SIZES = [1000, 10_000, 100_000, 1_000_000];
const real = JSON.parse(
  readFileSync(new URL("../test/fixtures/checks/vitest.json", import.meta.url), "utf8"),
);
const OUTPUTS = { passing: real.passing, failing: real.again };
const HOSTILE_OUTPUTS = [
  "a",
  " ",
  "\n",
  "1",
  "1.",
  "a.",
  "a-",
  "/",
  "\x1b[",
  "Error: ",
  "FAIL ",
  "FAIL a\n",
  "1 a, ",
  "\r",
  "error\n",
  "✗ a > ",
  "abcdef0-",
  "  at a",
  "Tests run: 1,",
  "a.ts",
  "no API_KEY ",
  "missing ",
];
const HOSTILE_COMMANDS = [
  "a ",
  "a;",
  "'",
  '"\\',
  "$(",
  "(",
  "<<A\nA\n",
  "<<A ",
  "cd a;",
  ">a",
  `sh -c '${"a;".repeat(150)}';`,
  "rm auth/a;",
  "python3 - <<A\np='a';open(p,'w')\n",
  "node -e open(",
  "patch;+++ b/a\n",
  "rtk mise a a a -- npx -a ;",
];

/** A different number on each line, so that no two are the same failure. */
const numbered = (unit: string): string =>
  Array.from({ length: 99 }, (_, at) => `Error: ${at} ${unit.repeat(200 / unit.length)}\n`).join("");
// Parsed, as a host's text is: a string that was built by repeating is a rope, and slow to read at first.
const fill = (unit: string, size: number): string =>
  JSON.parse(JSON.stringify(unit.repeat(size / unit.length + 1).slice(0, size)));

function time(command: string, output: string): number {
  let { state } = transition(INITIAL_STATE, { type: "select", mode: "builtin" }, CLAUDE_CODE);
  const call = (): void => {
    const activity = activityOf(
      { tool: "Bash", input: { command }, output },
      { host: CLAUDE_CODE, projectRoot: "/shop" },
    );
    state = transition(state, { type: "tool-ran", activity, profile: "OPUS_LED", at: 0 }, CLAUDE_CODE).state;
  };
  return median(Array.from({ length: 101 }, () => timeSync(call)));
}

const timeOutput = (unit: string, size: number): number =>
  time("npm test 2>&1 | tail -5000", fill(unit, size));
const row = (measure: (size: number) => number): Record<string, number> =>
  Object.fromEntries(SIZES.map((size) => [`${size / 1000} kB`, Number(measure(size).toFixed(3))]));
const hostile = [...HOSTILE_OUTPUTS, ...HOSTILE_OUTPUTS.map(numbered)];

const firstCall = timeSync(() =>
  activityOf(
    { tool: "Bash", input: { command: "npm test" }, output: real.again },
    { host: CLAUDE_CODE, projectRoot: "/shop" },
  ),
);
console.log(`${describeMachine()}\nThe first call, which compiles the patterns: ${firstCall.toFixed(1)} ms`);
console.log(`Median milliseconds for one call:`);
console.table({
  ...Object.fromEntries(
    Object.entries(OUTPUTS).map(([name, unit]) => [`${name} output`, row((size) => timeOutput(unit, size))]),
  ),
  [`worst of ${hostile.length} hostile outputs`]: row((size) =>
    Math.max(...hostile.map((unit) => timeOutput(unit, size))),
  ),
  [`worst of ${HOSTILE_COMMANDS.length} hostile commands`]: row((size) =>
    Math.max(...HOSTILE_COMMANDS.map((unit) => time(fill(unit, size), ""))),
  ),
});
