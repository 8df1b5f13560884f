import type { Decision } from "../advice/decide.ts";
import type { Route } from "../model/route.ts";
import type { Reader } from "../reading/reader.ts";
import { type Rate, shareOf } from "./rate.ts";
import { type ReadingStats, routeInOneOrder, summariseReadings } from "./reading-stats.ts";
import { type Score, scoreOutcomes } from "./score.ts";

/** What a row should give. It has one label or both. */
export interface Labels {
  readonly route: Route | undefined;
  readonly complaint: boolean | undefined;
}

export interface Result {
  readonly labels: Labels;
  readonly decision: Decision;
  /** Whether the word model would hand it to a model. Undefined where no word model took part. */
  readonly passesFilter: boolean | undefined;
}

export interface Evaluation extends Score {
  readonly reader: string;
  readonly rows: number;
  readonly baselines: {
    readonly alwaysDirect: Score;
    readonly rulesAlone: Score;
    /** The same answers with no order check, floor or cap. Null for a reader that is shown no options. */
    readonly oneOrder: Score | null;
  };
  readonly readings: ReadingStats;
  /** Null if no row has that label. */
  readonly complaints: Readonly<Record<"accuracy" | "precision" | "recall", Rate>> | null;
  /** `passed` is of all rows. `kept` is of those that need advice, and counts the routes that the rules settled. */
  readonly filter: Readonly<Record<"passed" | "kept", Rate>> | null;
}

function scoreComplaints(results: readonly Result[]): Evaluation["complaints"] {
  const labelled = results.filter(({ labels }) => labels.complaint !== undefined);
  if (labelled.length === 0) return null;
  const isRight = ({ labels, decision }: Result): boolean => labels.complaint === decision.complaint;
  const fired = labelled.filter(({ decision }) => decision.complaint);
  const due = labelled.filter(({ labels }) => labels.complaint);
  return {
    accuracy: shareOf(labelled, isRight),
    precision: shareOf(fired, isRight),
    recall: shareOf(due, isRight),
  };
}

function scoreFilter(results: readonly Result[]): Evaluation["filter"] {
  if (results.some(({ passesFilter }) => passesFilter === undefined)) return null;
  const inNeed = results.filter(
    ({ labels: { route = "direct", complaint } }) => complaint || route !== "direct",
  );
  return {
    passed: shareOf(results, ({ passesFilter }) => passesFilter === true),
    kept: shareOf(
      inNeed,
      ({ labels, decision, passesFilter }) =>
        passesFilter || (!labels.complaint && decision.source === "rules"),
    ),
  };
}

export function evaluate(results: readonly Result[], reader: Reader | undefined): Evaluation {
  const scoreBy = (routeOf: (decision: Decision) => Route): Score =>
    scoreOutcomes(
      results.flatMap(({ labels, decision }) =>
        labels.route ? { expected: labels.route, actual: routeOf(decision) } : [],
      ),
    );
  const byRules = ({ source, route }: Decision): Route => (source === "rules" ? route : "direct");
  const inOneOrder = ({ reading, source, route }: Decision): Route =>
    reading && source !== "rules" ? routeInOneOrder(reading) : route;
  return {
    reader: reader?.provider ?? "off",
    rows: results.length,
    ...scoreBy(({ route }) => route),
    baselines: {
      alwaysDirect: scoreBy(() => "direct"),
      rulesAlone: scoreBy(byRules),
      oneOrder: reader?.kind === "model" ? scoreBy(inOneOrder) : null,
    },
    readings: summariseReadings(results.flatMap(({ decision }) => decision.reading ?? [])),
    complaints: scoreComplaints(results),
    filter: scoreFilter(results),
  };
}
