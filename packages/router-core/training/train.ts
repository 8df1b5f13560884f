// Trains the built-in reader: node training/train.ts FILE, where FILE is JSON Lines with `prompt` and `features`.
import { readFileSync, writeFileSync } from "node:fs";
import { HEAD_SIZE } from "../src/builtin/builtin-reader.ts";
import { BUCKETS, hashedTerms } from "../src/builtin/hashed-terms.ts";
import { takeIn } from "../src/intake/take-in.ts";
import { WEIGHTS_FILE } from "../src/package-files.ts";
import { FEATURES, type Feature } from "../src/route.ts";

const EPOCHS = 30;
const RATE = 0.5;
const POSITIVE_WEIGHT = 6;
const DECAY = 0.002;

let seed = 1;
const random = (): number => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
};

const rows = readFileSync(process.argv[2] ?? 0, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line) as { prompt: string; features: Feature[] })
  .map(({ prompt, features }) => ({ features, buckets: [...hashedTerms(takeIn(prompt)).keys()] }));

function trainHead(feature: Feature): number[] {
  const head = new Array<number>(HEAD_SIZE).fill(0);
  const at = (index: number): number => head[index] ?? 0;
  for (let draw = 0; draw < EPOCHS * rows.length; draw++) {
    const row = rows[Math.floor(random() * rows.length)];
    if (!row?.buckets.length) continue;
    const rate = RATE * (1 - draw / (EPOCHS * rows.length));
    const scale = 1 / Math.sqrt(row.buckets.length);
    const logit = row.buckets.reduce((sum, bucket) => sum + at(bucket) * scale, at(BUCKETS));
    const isPositive = row.features.includes(feature);
    const error = (Number(isPositive) - 1 / (1 + Math.exp(-logit))) * (isPositive ? POSITIVE_WEIGHT : 1);
    for (const bucket of row.buckets) head[bucket] = at(bucket) * (1 - rate * DECAY) + rate * error * scale;
    head[BUCKETS] = at(BUCKETS) + 0.1 * rate * error;
  }
  return head;
}

writeFileSync(WEIGHTS_FILE, Float32Array.from(FEATURES.flatMap(trainHead)));
