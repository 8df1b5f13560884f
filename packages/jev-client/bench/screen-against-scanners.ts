// The credential screen beside secretlint, which is installed in a folder of its own:
// npm install --prefix SECRETLINT_FOLDER @secretlint/core@13.1.0 @secretlint/secretlint-rule-preset-recommend@13.1.0
// node bench/screen-against-scanners.ts SECRETLINT_FOLDER [PROMPTS.jsonl…]
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { findCredential, maskCredentials } from "../src/secrets/index.ts";
import { isWhollyMasked, type Sample, samplesOf } from "./secrets/made-up.ts";

const [folder, ...promptFiles] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder where secretlint is installed.");
const load = createRequire(resolve(folder, "package.json"));
const { lintSource } = load("@secretlint/core");
const PRESET = "@secretlint/secretlint-rule-preset-recommend";
const config = { rules: [{ id: PRESET, rule: load(PRESET).creator }] };

async function countBySecretlint(samples: readonly Sample[]): Promise<number> {
  let count = 0;
  for (const { text } of samples) {
    const source = { content: text, filePath: "prompt.txt", ext: ".txt", contentType: "text" };
    if ((await lintSource({ source, options: { config } })).messages.length > 0) count += 1;
  }
  return count;
}

/** The peer scores for any finding in a text. The screen must also mask the whole secret. */
const isStopped = (sample: Sample): boolean =>
  findCredential(sample.text) !== undefined && isWhollyMasked(sample, maskCredentials(sample.text).text);

const promptsIn = (file: string): Sample[] =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => ({ text: JSON.parse(line).prompt }));
const SETS = ["fresh-secrets", "fresh-ordinary"];

for (const [name, samples] of [
  ...SETS.map((set) => [set, samplesOf(set, 100, 2027)] as const),
  ...promptFiles.map((file) => [basename(file), promptsIn(file)] as const),
]) {
  const share = (count: number): string => `${((100 * count) / samples.length).toFixed(1)}% (${count})`;
  console.log(
    `${name}, ${samples.length}: screen ${share(samples.filter(isStopped).length)},`,
    `secretlint ${share(await countBySecretlint(samples))}`,
  );
}
