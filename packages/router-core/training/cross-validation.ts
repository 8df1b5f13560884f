import { assessMessage } from "../src/advice/assess.ts";
import { consult, passesFilter } from "../src/advice/consult.ts";
import { type Decision, decide } from "../src/advice/decide.ts";
import { counted } from "../src/cli/display.ts";
import { type Rate, shareOf } from "../src/evaluation/rate.ts";
import { NEUTRAL_HOST } from "../src/hosts/neutral.ts";
import { mapFeatures, type Route, routeOfFeatures } from "../src/model/route.ts";
import { takeIn } from "../src/prompt/take-in.ts";
import { answerAbout } from "../src/readers/builtin/builtin-reader.ts";
import { SUBJECTS } from "../src/readers/builtin/network.ts";
import type { Classification, Classifier, Subject } from "../src/reading/reader.ts";
import type { Row } from "./rows.ts";

/** Two authors wrote a third of the messages that follow a change, and would decide the figure. */
const MAX_PER_AUTHOR = 100;

interface Judged extends Row {
  readonly expected: Route;
  readonly decision: Decision;
  /** Another model would be asked about it, or the rules have settled it. */
  readonly passes: boolean;
}

/** The whole router, with held-out figures in place of both learned models. */
function judge(row: Row, heldOut: readonly number[]): Judged {
  const [task = 0, advised = 0, stuck = 0] = heldOut.slice(SUBJECTS.length);
  const about = (subject: Subject): Classification => ({
    answer: answerAbout(subject, heldOut[SUBJECTS.indexOf(subject)] ?? 0),
    strength: 0,
    words: [],
  });
  const reader: Classifier = {
    kind: "classifier",
    provider: "held-out",
    classify: () => mapFeatures(about),
    complaint: () => about("complaint"),
  };
  const message = takeIn(row.prompt, {}, undefined, () => ({ task, advised, stuck }));
  const assessment = assessMessage(message, { afterChange: row.set === "change" });
  return {
    ...row,
    expected: routeOfFeatures(row.features ?? []),
    decision: decide(assessment, consult(reader, row.prompt, assessment), NEUTRAL_HOST),
    passes: assessment.skip === "settled" || passesFilter(reader, assessment),
  };
}

const speaks = ({ decision }: Judged): boolean => decision.route !== "direct";
const isRight = ({ decision, expected }: Judged): boolean => decision.route === expected;
const needsAdvice = ({ expected }: Judged): boolean => expected !== "direct";
const passes = (row: Judged): boolean => row.passes;
const isLost = ({ decision }: Judged): boolean => decision.kind !== "task";

function routeRates(sampled: readonly Judged[], natural: readonly Judged[]): Record<string, Rate> {
  const followUps = natural.filter(({ kind }) => kind === "continuation" || kind === "stuck");
  return {
    "sampled: speaks": shareOf(sampled, speaks),
    "sampled: right when it speaks": shareOf(sampled.filter(speaks), isRight),
    "sampled: filter passes, of those that need advice": shareOf(sampled.filter(needsAdvice), passes),
    "sampled: lost as follow-ups, of those": shareOf(sampled.filter(needsAdvice), isLost),
    "natural: wrong advice": shareOf(natural, (row) => speaks(row) && !isRight(row)),
    "natural: right when it speaks": shareOf(natural.filter(speaks), isRight),
    "natural: filter passes": shareOf(natural, passes),
    "natural: follow-ups known": shareOf(followUps, ({ decision }) => decision.kind === "continuation"),
    "natural: tasks lost": shareOf(
      natural.filter(({ kind }) => kind === "task"),
      isLost,
    ),
  };
}

function complaintRates(changes: readonly Judged[]): Record<string, Rate> {
  const rows = [...Map.groupBy(changes, ({ author }) => author).values()].flatMap((own) =>
    own.filter((_, index) => index % Math.ceil(own.length / MAX_PER_AUTHOR) === 0),
  );
  const complains = ({ complaint }: Judged): boolean => complaint === true;
  const isAffirmed = ({ decision }: Judged): boolean => decision.complaint === true;
  return {
    "complaints: right": shareOf(rows.filter(isAffirmed), complains),
    "complaints: caught": shareOf(rows.filter(complains), isAffirmed),
    "complaints: filter passes": shareOf(rows.filter(complains), passes),
    "after a change: filter passes": shareOf(rows, passes),
  };
}

/** Prints how the router does on authors that it was not fitted on. */
export function reportCrossValidation(rows: readonly Row[], heldOut: readonly number[][]): void {
  const judged = rows.map((row, index) => judge(row, heldOut[index] ?? []));
  const { sampled = [], natural = [], change = [] } = Object.groupBy(judged, ({ set }) => set);
  const rates = Object.entries({ ...routeRates(sampled, natural), ...complaintRates(change) });
  console.table(Object.fromEntries(rates.map(([name, rate]) => [name, counted(rate)])));
}
