import type { JudgedAnswer } from "@evenhand/jev-client";
import { pickThreshold } from "@evenhand/jev-client/batch";
import { formatTable } from "@evenhand/ledger";
import { type Rate, rateOf, shareOf } from "../../evaluation/rate.ts";
import { counted, percent } from "../format-evaluation.ts";
import { InputError } from "../input-error.ts";
import { normalise } from "../read-rows.ts";
import type { Asked } from "./questions-file.ts";

/** How spreadsheets and people spell the answers of a yes/no question. */
const SPELLINGS = new Map(Object.entries({ true: "yes", y: "yes", 1: "yes", false: "no", n: "no", 0: "no" }));

/** The answer that a cell of true labels names; undefined for a blank one. */
export function labelIn(cell: unknown, { name, answers }: Asked, place: string): string | undefined {
  const word = normalise(String(cell ?? ""));
  if (word === "") return undefined;
  const find = (wanted?: string): string | undefined =>
    answers.find((answer) => normalise(answer) === wanted);
  const label = find(word) ?? find(SPELLINGS.get(word));
  if (label !== undefined) return label;
  throw new InputError(
    `${place}: the label ${JSON.stringify(word.slice(0, 40))} is no answer to "${name}"; correct it, blank it, or add it to the options`,
  );
}

/** What one question's answers came to. */
export interface Tally {
  readonly asked: Asked;
  answered: number;
  flipped: number;
  /** One for each labelled row. A flip is not correct, and has no confidence. */
  readonly marks: { readonly confidence: number | null; readonly correct: boolean }[];
}

/** Counts an answer, and gives its two cells. One that changed with the order is left blank. */
export function mark(
  tally: Tally,
  answer: JudgedAnswer,
  label: string | undefined,
): [string | null, number | null] {
  const pick = answer.agrees ? answer.picks?.[0] : null;
  const given = (answer.type === "score" && pick ? tally.asked.answers[Number(pick)] : pick) ?? null;
  // Rounded before the threshold is picked, so that the threshold applies to the cells as they are written.
  const confidence = given !== null && "confidence" in answer ? Number(answer.confidence.toFixed(4)) : null;
  tally.answered += 1;
  if (given === null) tally.flipped += 1;
  if (label !== undefined) tally.marks.push({ confidence, correct: given === label });
  return [given, confidence ?? 0];
}

export interface Findings {
  /** Of the rows that were answered, those whose answer changed with the order of the options. */
  readonly orderFlips: Rate;
  /** Of the labelled rows. Null without labels, as is all below. */
  readonly accuracy: Rate | null;
  readonly accuracyWhenAgreed: Rate | null;
  /** Null too where the rows cannot support the precision. `coverage` is of the labelled rows. */
  readonly threshold: { readonly confidence: number; readonly coverage: number } | null;
}

export function findingsOf({ answered, flipped, marks }: Tally, precision: number): Findings {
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

function linesOf(name: string, findings: Findings, precision: number): string[][] {
  const { orderFlips, accuracy, accuracyWhenAgreed, threshold } = findings;
  const rows = [[name, "order flips", `${counted(orderFlips)}, left blank`]];
  if (accuracy && accuracyWhenAgreed) {
    const cut = threshold
      ? `confidence ${threshold.confidence} or more keeps ${percent(threshold.coverage)} of rows, at least ${percent(precision)} right`
      : `none: these rows cannot show ${percent(precision)} precision; label more, or lower --precision`;
    rows.push(
      ["", "accuracy", `${counted(accuracy)}; where the orders agree, ${counted(accuracyWhenAgreed)}`],
      ["", "threshold", cut],
    );
  }
  return rows;
}

export const formatFindings = (all: readonly (readonly [string, Findings])[], precision: number): string =>
  formatTable(all.flatMap(([name, findings]) => linesOf(name, findings, precision)));
