// Trains intake's kinds and the built-in reader. corpus/README.md has the steps.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { WEIGHTS_FILE } from "../src/package-files.ts";
import { creditsOf } from "./corpus/credits.ts";
import { readLabels } from "./corpus/labels.ts";
import { reportCrossValidation } from "./cross-validation.ts";
import { type Fit, packKinds, packReader } from "./pack.ts";
import { encode, realRows, writtenRows } from "./rows.ts";

/** Kept between runs, because the vectors take the longest. Delete it to choose the vocabulary anew. */
const WORK = join(import.meta.dirname, "work");
const KINDS_FILE = join(import.meta.dirname, "../src/prompt/kind-weights.json");

const save = (name: string, value: unknown): void => writeFileSync(join(WORK, name), JSON.stringify(value));
const load = <T>(name: string): T => JSON.parse(readFileSync(join(WORK, name), "utf8"));

function run(program: string, script: string): void {
  const env = { ...process.env, HF_HUB_DISABLE_TELEMETRY: "1", PYTHONDONTWRITEBYTECODE: "1" };
  execFileSync(program, [join(import.meta.dirname, script), WORK], { stdio: "inherit", env });
}
const python = (script: string): void => run(process.env.PYTHON ?? "python3", script);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { tasks: { type: "string" } },
});
const [corpus] = positionals;
if (!corpus) throw new Error("Name the corpus, as rebuild-command.ts writes it.");
const real = realRows(corpus, values.tasks);
const all = [...real, ...writtenRows()];
mkdirSync(WORK, { recursive: true });
save("prompts.json", all);
if (!existsSync(join(WORK, "words.json"))) python("vectors.py");
const words = load<string[]>("words.json");
const rowOfWord = new Map(words.map((word, row) => [word, row]));
save(
  "rows.json",
  all.map((row) => encode(row, (word) => rowOfWord.get(word) ?? -1)),
);

python("fit.py");
const fit = load<Fit>("fit.json");
reportCrossValidation(real, fit.heldOut);
writeFileSync(KINDS_FILE, packKinds(fit.kinds));
writeFileSync(WEIGHTS_FILE, packReader(words, readFileSync(join(WORK, "table.bin")), fit));
writeFileSync(new URL("CREDITS.md", WEIGHTS_FILE), creditsOf(readLabels()));
// In a process of its own, since this one has loaded the old kinds.
run(process.execPath, "check-packed.ts");
