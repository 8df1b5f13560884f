import { text as joinText } from "node:stream/consumers";
import {
  bothOrders,
  type ChoiceQuestion,
  choice,
  type JudgedAnswer,
  type Question,
  type ScoreQuestion,
  score,
} from "@evenhand/jev-client";
import { pickThreshold } from "@evenhand/jev-client/batch";
import * as z from "zod/mini";
import { type Rate, rateOf, shareOf } from "../../evaluation/rate.ts";
import { areIds } from "../../reading/questions.ts";
import { counted, percent } from "../display.ts";
import { InputError } from "../output.ts";
import { readText } from "../read-input.ts";
import { fieldOf, normalise } from "../read-rows.ts";
import type { Cell, SheetRow } from "./sheet.ts";

const SHAPES =
  'a text (for yes or no), {"question", "options": [two or more]} or {"question", "levels": [2 to 10]}';
/** How spreadsheets and people spell the answers of a yes/no question. */
const SPELLINGS = new Map(Object.entries({ true: "yes", y: "yes", 1: "yes", false: "no", n: "no", 0: "no" }));

const text = z.string().check(z.trim(), z.minLength(1));
const Written = z.union([
  z.strictObject({ question: text, options: z.optional(z.union([z.array(text), z.record(text, text)])) }),
  z.strictObject({ question: text, levels: z.array(text).check(z.maxLength(10)) }),
]);

/** One question of the file, which is asked in both orders, and what its answers have come to. */
export interface Asked {
  readonly name: string;
  /** The name may be any text, which an id may not. */
  readonly id: string;
  readonly question: Question;
  /** Its possible answers, as they are written in a cell. */
  readonly answers: readonly string[];
  /** The column of its true answers. */
  labelColumn?: string;
  answered: number;
  flipped: number;
  /** One for each labelled row. A flip is not correct, and has no confidence. */
  readonly marks: { readonly confidence: number | null; readonly correct: boolean }[];
}

function questionOf(written: z.infer<typeof Written>): [ChoiceQuestion<string> | ScoreQuestion, string[]] {
  if ("levels" in written) return [score(written.question, written.levels), written.levels];
  const { question, options: given = ["yes", "no"] } = written;
  const options = Array.isArray(given)
    ? given.map((label) => ({ label }))
    : Object.entries(given).map(([label, description]) => ({ label, description }));
  return [choice(question, options), options.map(({ label }) => label)];
}

/** `labels` are the values of `--labels`: `QUESTION=COLUMN`, or a column alone where its question is plain. */
export async function readQuestions(path: string, labels: readonly string[]): Promise<Asked[]> {
  const source = await joinText(readText(path, { limit: 1024 ** 2 }));
  let file: Record<string, unknown>;
  try {
    file = z.record(z.string(), z.unknown()).safeParse(JSON.parse(source)).data ?? {};
  } catch (error) {
    throw new InputError(`${path} is not valid JSON: ${(error as Error).message}`);
  }
  const names = Object.keys(file);
  if (names.length === 0)
    throw new InputError(
      `${path} must be a JSON object that names each question, as in {"urgent": "Is it urgent?"}`,
    );
  const questions = names.map((name, index): Asked => {
    const written = Written.safeParse(
      typeof file[name] === "string" ? { question: file[name] } : file[name],
    ).data;
    const [question, answers = []] = written ? questionOf(written) : [];
    if (!question || answers.length < 2) throw new InputError(`${path}: "${name}" must be ${SHAPES}`);
    if (new Set(answers.map(normalise)).size < answers.length)
      throw new InputError(`${path}: "${name}" has the same answer twice`);
    const id = areIds(names) ? name : `question_${index + 1}`;
    return { name, id, question: bothOrders(question), answers, answered: 0, flipped: 0, marks: [] };
  });
  for (const flag of labels) {
    const [, name = names.length === 1 ? names[0] : flag, column = flag] = /^([^=]+)=(.+)$/.exec(flag) ?? [];
    const asked = questions.find((each) => each.name === name);
    if (!asked) throw new InputError(`--labels takes QUESTION=COLUMN; the questions are ${names.join(", ")}`);
    asked.labelColumn = column;
  }
  return questions;
}

/** The true answer that a row gives; undefined for a blank. */
export function labelOf(
  { name, answers, labelColumn }: Asked,
  { fields, place }: SheetRow,
): string | undefined {
  const word = labelColumn && normalise(String(fieldOf(fields, labelColumn) ?? ""));
  if (!word) return undefined;
  const find = (wanted?: string): string | undefined =>
    answers.find((answer) => normalise(answer) === wanted);
  const label = find(word) ?? find(SPELLINGS.get(word));
  if (label !== undefined) return label;
  throw new InputError(
    `${place}: the label ${JSON.stringify(word.slice(0, 40))} is no answer to "${name}"; correct it, blank it, or add it to the options`,
  );
}

/** Counts an answer, and gives its two cells. One that changed with the order is left blank. */
export function mark(asked: Asked, row: SheetRow, answer: JudgedAnswer): [Cell, Cell] {
  const pick = answer.agrees ? answer.picks?.[0] : null;
  const given = (answer.type === "score" && pick ? asked.answers[Number(pick)] : pick) ?? null;
  // Rounded before the threshold is picked, so that the threshold applies to the cells as they are written.
  const confidence = given !== null && "confidence" in answer ? Number(answer.confidence.toFixed(4)) : null;
  const label = labelOf(asked, row);
  asked.answered += 1;
  if (given === null) asked.flipped += 1;
  if (label !== undefined) asked.marks.push({ confidence, correct: given === label });
  return [given, confidence ?? 0];
}

interface Findings {
  /** Of the rows that were answered, those whose answer changed with the order of the options. */
  readonly orderFlips: Rate;
  /** Of the labelled rows. Null without labels, as is all below. */
  readonly accuracy: Rate | null;
  readonly accuracyWhenAgreed: Rate | null;
  /** Null too where the rows cannot support the precision. `coverage` is of the labelled rows. */
  readonly threshold: { readonly confidence: number; readonly coverage: number } | null;
}

export function findingsOf({ answered, flipped, marks }: Asked, precision: number): Findings {
  const orderFlips = rateOf(flipped, answered);
  if (marks.length === 0) return { orderFlips, accuracy: null, accuracyWhenAgreed: null, threshold: null };
  const agreed = marks.flatMap(({ confidence, correct }) =>
    confidence === null ? [] : { confidence, correct },
  );
  const picked = pickThreshold(agreed, { precision });
  return {
    orderFlips,
    accuracy: shareOf(marks, ({ correct }) => correct),
    accuracyWhenAgreed: shareOf(agreed, ({ correct }) => correct),
    threshold: picked
      ? { confidence: picked.threshold, coverage: (picked.coverage * agreed.length) / marks.length }
      : null,
  };
}

/** The findings as rows of a table. */
export function describeFindings(asked: Asked, precision: number): string[][] {
  const { orderFlips, accuracy, accuracyWhenAgreed, threshold } = findingsOf(asked, precision);
  const flips = [asked.name, "order flips", `${counted(orderFlips)}, left blank`];
  if (!accuracy || !accuracyWhenAgreed) return [flips];
  const cut = threshold
    ? `confidence ${threshold.confidence} or more keeps ${percent(threshold.coverage)} of rows, at least ${percent(precision)} right`
    : `none: these rows cannot show ${percent(precision)} precision; label more, or lower --precision`;
  return [
    flips,
    ["", "accuracy", `${counted(accuracy)}; where the orders agree, ${counted(accuracyWhenAgreed)}`],
    ["", "threshold", cut],
  ];
}
