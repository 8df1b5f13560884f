// Rebuilds the labelled messages as JSON Lines: node training/corpus/rebuild-command.ts CLONES TRAINING MEASURING

import { writeFileSync } from "node:fs";
import { readLabels } from "./labels.ts";
import { type CorpusRow, rebuild } from "./rebuild.ts";

function write(file: string, rows: readonly CorpusRow[]): void {
  writeFileSync(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  console.log(
    `${file}: ${rows.length} messages by ${new Set(rows.map(({ author }) => author)).size} authors`,
  );
}

const [clones, trainingFile, measuringFile] = process.argv.slice(2);
if (!clones || !trainingFile || !measuringFile)
  throw new Error("Name the folder of clones, then the files to write for training and for measuring.");
const { rows, problems } = await rebuild(clones, readLabels());
const { training = [], measuring = [] } = Object.groupBy(rows, ({ picked_by }) =>
  picked_by === "measuring" ? "measuring" : "training",
);
write(trainingFile, training);
write(measuringFile, measuring);
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
