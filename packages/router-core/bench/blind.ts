// Lets a model that cannot be called answer what the `host` reader sends, blind, for `evenhand eval --replay`.
//   node bench/blind.ts sheets ROWS DIR   writes DIR/sheet-N.txt, one for each order and set of questions
//   node bench/blind.ts record ROWS DIR   reads DIR/sheet-N.answers, and writes DIR/answers.jsonl and DIR/key

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Completion, CompletionRequest } from "@evenhand/jev-client";
import { digest } from "@evenhand/ledger";
import { openDigestKey } from "@evenhand/ledger/node";
import { assess } from "../src/advice/assess.ts";
import { subjectsOf } from "../src/advice/consult.ts";
import { labelledRowOf } from "../src/cli/eval-command.ts";
import { readEveryRow } from "../src/cli/read-rows.ts";
import { type RecordedAnswers, withRecording } from "../src/evaluation/recording.ts";
import { outboundOf } from "../src/prompt/outbound.ts";
import { openReader } from "../src/readers/open-reader.ts";
import { takeReading } from "../src/reading/poll.ts";

/** Requests that differ only in their excerpt, which is their first line. */
interface Sheet {
  readonly system: string;
  readonly questions: string;
  readonly excerpts: string[];
}

const [step, rowsFile = "", folder = ""] = process.argv.slice(2);
const rows = await readEveryRow(rowsFile, labelledRowOf);
const sheets: Sheet[] =
  step === "record" ? JSON.parse(readFileSync(join(folder, "sheets.json"), "utf8")) : [];
const keysOf = ({ questions }: Sheet): string[] => questions.match(/^\w+(?=: )/gm) ?? [];

function answerTo(sheet: Sheet, excerpt: string): Completion {
  const written = readFileSync(join(folder, `sheet-${sheets.indexOf(sheet) + 1}.answers`), "utf8");
  const [, letters = ""] =
    new RegExp(`^${sheet.excerpts.indexOf(excerpt) + 1}\\W(.*)`, "m").exec(written) ?? [];
  const picks = letters.match(/\b[yn]\b/g) ?? [];
  if (picks.length !== keysOf(sheet).length) return { failure: "not_answered" };
  const answers = keysOf(sheet).map((key, index) => [key, picks[index] === "y" ? "yes" : "no"]);
  return { text: JSON.stringify(Object.fromEntries(answers)) };
}

async function complete({ system, prompt }: CompletionRequest): Promise<Completion> {
  const [excerpt = "", ...rest] = prompt.split("\n");
  const questions = rest.join("\n").trim();
  const sheet = sheets.find((each) => each.questions === questions);
  if (step === "record") return sheet ? answerTo(sheet, excerpt) : { failure: "not_answered" };
  if (!sheet) sheets.push({ system, questions, excerpts: [excerpt] });
  else if (!sheet.excerpts.includes(excerpt)) sheet.excerpts.push(excerpt);
  return { text: "" };
}

mkdirSync(folder, { recursive: true });
const records: RecordedAnswers[] = [];
const opened = await openReader("haiku", { complete }, {});
if (opened.reader.kind !== "model") throw new Error("The host reader was not opened.");
const reader = withRecording(opened.reader, openDigestKey(join(folder, "key")), (record) =>
  records.push(record),
);
for (const { prompt, afterChange, route } of rows) {
  const assessment = assess(prompt, { afterChange });
  const { message, skip } = assessment;
  const outbound = outboundOf(prompt, message);
  if (outbound.isWithheld || message.own + message.pasted === "") continue;
  // A row with a route is asked even if the rules or the filter hold it back, so that the answers outlast a change to those.
  const subjects = subjectsOf({ ...assessment, skip: route ? null : skip });
  await takeReading(reader, subjects, outbound.state);
}

if (step === "record") {
  writeFileSync(
    join(folder, "answers.jsonl"),
    records.map((record) => `${JSON.stringify(record)}\n`).join(""),
  );
  const missing = records.filter(({ answers }) => answers.some(({ choice }) => choice === null));
  console.log(`${records.length} readings, of which ${missing.length} lack an answer`);
} else {
  // The rows may be sorted by label.
  for (const { excerpts } of sheets) excerpts.sort((a, b) => digest(a).localeCompare(digest(b)));
  writeFileSync(join(folder, "sheets.json"), JSON.stringify(sheets));
  for (const [index, sheet] of sheets.entries()) {
    const text = [
      sheet.system,
      `Each numbered excerpt below is sent alone, followed by:\n\n${sheet.questions}`,
      `In place of that object, write one line for each excerpt in sheet-${index + 1}.answers: its number, then y or n for ${keysOf(sheet).join(", ")}, with spaces between.`,
      sheet.excerpts.map((excerpt, place) => `${place + 1} ${excerpt}`).join("\n"),
    ];
    writeFileSync(join(folder, `sheet-${index + 1}.txt`), `${text.join("\n\n")}\n`);
    console.log(`sheet-${index + 1}.txt: ${sheet.excerpts.length} excerpts; ${keysOf(sheet).join(", ")}`);
  }
}
