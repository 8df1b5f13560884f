// Checks that the packed weights read as the fitted models do: node training/check-packed.ts WORK_FOLDER

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { takeIn } from "../src/prompt/take-in.ts";
import { loadBuiltinReader } from "../src/readers/builtin/load-builtin-reader.ts";
import type { Fit } from "./pack.ts";
import type { Row } from "./rows.ts";

const MAX_ROUNDING_ERROR = 0.05;

const load = <T>(name: string): T => JSON.parse(readFileSync(join(process.argv[2] ?? "", name), "utf8"));
const [rows, reader] = [load<Row[]>("prompts.json"), loadBuiltinReader()];
const errors = load<Fit>("fit.json").fitted.flatMap((fitted, row) => {
  const message = takeIn(rows[row]?.prompt ?? "");
  const read = [...Object.values(reader.classify(message)), reader.complaint(message)];
  return read.map(({ strength }, index) => Math.abs(strength - (fitted[index] ?? Number.NaN)));
});
const worst = errors.reduce((a, b) => Math.max(a, b));
if (!(worst <= MAX_ROUNDING_ERROR))
  throw new Error(`The packed reader is up to ${worst} off the fitted one.`);
console.log(`The packed reader is at most ${worst.toFixed(3)} off the fitted one.`);
