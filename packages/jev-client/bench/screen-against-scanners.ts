// The credential screen beside gitleaks and secretlint, which is installed in a folder of its own:
// npm install --prefix SECRETLINT_FOLDER @secretlint/core@13.1.0 @secretlint/secretlint-rule-preset-recommend@13.1.0
// node bench/screen-against-scanners.ts SECRETLINT_FOLDER GITLEAKS [PROMPTS.jsonl…]
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { findCredential, maskCredentials } from "../src/secrets/index.ts";
import { isWhollyMasked, type Sample, samplesOf } from "./secrets/made-up.ts";

const [folder, gitleaks, ...promptFiles] = process.argv.slice(2);
if (!folder || !gitleaks)
  throw new Error("Name the folder where secretlint is installed, then the gitleaks program.");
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

function countByGitleaks(program: string, samples: readonly Sample[]): number {
  const scratch = mkdtempSync(join(tmpdir(), "screen-"));
  try {
    for (const [index, { text }] of samples.entries())
      writeFileSync(join(scratch, `${index}.txt`), `${text}\n`);
    const report = join(scratch, "report.json");
    execFileSync(program, ["detect", "--no-git", "--redact", "--exit-code=0", "-s", scratch, "-r", report], {
      stdio: "pipe",
    });
    const findings: { File: string }[] = JSON.parse(readFileSync(report, "utf8"));
    return new Set(findings.map(({ File }) => File)).size;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** The peers score for any finding in a text. The screen must also mask the whole secret. */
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
    `secretlint ${share(await countBySecretlint(samples))}, gitleaks ${share(countByGitleaks(gitleaks, samples))}`,
  );
}
