// How fast the router is: node bench/speed.ts [FILE], where FILE is JSON Lines with `prompt`.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { readJsonLines } from "../../../scripts/json-lines.ts";
import { describeMachine, median, timeAsync, timeSync } from "../../../scripts/measure.ts";
import { advise, previewOutbound } from "../src/index.ts";
import { loadBuiltinReader } from "../src/node.ts";
import { EXAMPLES_FILE } from "../src/package-files.ts";

const reader = loadBuiltinReader();
const prompts = readJsonLines<{ prompt: string }>(process.argv[2] ?? EXAMPLES_FILE).map(
  ({ prompt }) => prompt,
);
console.log(describeMachine());

const perPrompt: number[] = [];
for (let round = 0; round < 6; round++) {
  for (const prompt of prompts) perPrompt.push(await timeAsync(() => advise(prompt, { reader })));
}
console.log(
  `Median of ${prompts.length} prompts, warm: ${median(perPrompt.slice(prompts.length)).toFixed(3)} ms`,
);

/** Routing and the credential screen together, as an outside reader would need them. */
async function timeLarge(unit: string, length: number): Promise<number> {
  const text = unit.repeat(length / unit.length + 1).slice(0, length);
  const times: number[] = [];
  for (let round = 0; round < 7; round++) {
    times.push(await timeAsync(() => advise(text, { reader }).then(() => previewOutbound(text))));
  }
  return median(times);
}

const UNITS = [
  "a",
  "a ",
  "a\n",
  '"',
  "fix the ",
  "key=",
  "a1",
  "é",
  "1.",
  "<system-reminder>x ",
  "x://a:",
  "Please tidy the cart page. ",
];
const large = [];
for (const unit of UNITS) {
  const [small, big] = [await timeLarge(unit, 100_000), await timeLarge(unit, 1_000_000)];
  large.push({
    repeated: unit,
    "100 kB, ms": +small.toFixed(1),
    "1 MB, ms": +big.toFixed(1),
    ratio: +(big / small).toFixed(1),
  });
}
console.table(large);

const cli = fileURLToPath(new URL("../bundle/evenhand.js", import.meta.url));
// With no environment: NODE_EXTRA_CA_CERTS, for one, slows a bare start and so flatters the ratio.
const timeProcess = (...args: string[]): number =>
  timeSync(() => spawnSync(process.execPath, args, { env: {} }));
const pairs = Array.from({ length: 100 }, () => ({
  bare: timeProcess("-e", "0"),
  route: timeProcess(cli, "route", "The service gets slower every hour until we restart it."),
}));
const [bare, route] = [median(pairs.map((pair) => pair.bare)), median(pairs.map((pair) => pair.route))];
console.log(
  `node -e 0: ${bare.toFixed(0)} ms; evenhand route: ${route.toFixed(0)} ms (${(route / bare).toFixed(2)} times)`,
);
