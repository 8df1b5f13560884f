import type { Decision } from "../advice/decide.ts";
import { FEATURES, ROUTES, type Route, routeOfFeatures } from "../model/route.ts";
import type { Reader } from "../reading/reader.ts";
import { type Rate, shareOf } from "./rate.ts";
import { type ReadingStats, summariseReadings } from "./readings.ts";

/** What a row should give. It has one label or both. */
export interface Labels {
  readonly route: Route | undefined;
  readonly complaint: boolean | undefined;
}

export interface Result extends Labels {
  readonly decision: Decision;
  /** Whether the word model would hand it to a model. Undefined where no word model took part. */
  readonly passesFilter: boolean | undefined;
}

export interface Score {
  readonly accuracy: Rate;
  /** Of the rows routed to anything but `direct`. For the rules alone, of the tasks that they settle. */
  readonly rightWhenSpeaking: Rate;
  readonly missedOpus: Rate;
  /** Of the rows labelled `direct`. */
  readonly falseAlarms: Rate;
  /** Rows routed to anything but `direct`, and wrongly, of all rows. */
  readonly wrongAdvice: Rate;
  readonly routes: Record<Route, { readonly precision: Rate; readonly recall: Rate }>;
  /** `confusion[expected][actual]`. */
  readonly confusion: Record<Route, Record<Route, number>>;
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

const byRoute = <T>(valueFor: (route: Route) => T): Record<Route, T> =>
  Object.fromEntries(ROUTES.map((route) => [route, valueFor(route)])) as Record<Route, T>;

function scoreRoutes(results: readonly Result[], routeOf: (decision: Decision) => Route): Score {
  const rows = results.filter(({ route }) => route);
  const isRight = ({ route, decision }: Result): boolean => route === routeOf(decision);
  const speaks = ({ decision }: Result): boolean => routeOf(decision) !== "direct";
  const routedTo = (route: Route, among = rows): Result[] =>
    among.filter(({ decision }) => routeOf(decision) === route);
  const labelled = byRoute((route) => rows.filter((row) => row.route === route));
  return {
    accuracy: shareOf(rows, isRight),
    rightWhenSpeaking: shareOf(rows.filter(speaks), isRight),
    missedOpus: shareOf(labelled.opus, (row) => !isRight(row)),
    falseAlarms: shareOf(labelled.direct, speaks),
    wrongAdvice: shareOf(rows, (row) => speaks(row) && !isRight(row)),
    routes: byRoute((route) => ({
      precision: shareOf(routedTo(route), isRight),
      recall: shareOf(labelled[route], isRight),
    })),
    confusion: byRoute((expected) => byRoute((actual) => routedTo(actual, labelled[expected]).length)),
  };
}

function scoreComplaints(results: readonly Result[]): Evaluation["complaints"] {
  const rows = results.filter(({ complaint }) => complaint !== undefined);
  if (rows.length === 0) return null;
  const isRight = ({ complaint, decision }: Result): boolean => complaint === decision.complaint;
  const fired = rows.filter(({ decision }) => decision.complaint);
  const due = rows.filter(({ complaint }) => complaint);
  return {
    accuracy: shareOf(rows, isRight),
    precision: shareOf(fired, isRight),
    recall: shareOf(due, isRight),
  };
}

function scoreFilter(results: readonly Result[]): Evaluation["filter"] {
  if (results.some(({ passesFilter }) => passesFilter === undefined)) return null;
  const inNeed = results.filter(({ route = "direct", complaint }) => complaint || route !== "direct");
  const passes = ({ passesFilter }: Result): boolean => passesFilter === true;
  const isKept = (row: Result): boolean => passes(row) || (!row.complaint && row.decision.source === "rules");
  return { passed: shareOf(results, passes), kept: shareOf(inNeed, isKept) };
}

/** The route if the reader had been asked yes-first only, and believed. It shows what the checks are worth. */
function routeInOneOrder({ reading, source, route }: Decision): Route {
  if (!reading || source === "rules") return route;
  return routeOfFeatures(FEATURES.filter((feature) => reading.features[feature].yesFirst === "yes"));
}

export function evaluate(results: readonly Result[], reader: Reader | undefined): Evaluation {
  return {
    reader: reader?.provider ?? "off",
    rows: results.length,
    ...scoreRoutes(results, ({ route }) => route),
    baselines: {
      alwaysDirect: scoreRoutes(results, () => "direct"),
      rulesAlone: scoreRoutes(results, ({ source, route }) => (source === "rules" ? route : "direct")),
      oneOrder: reader?.kind === "model" ? scoreRoutes(results, routeInOneOrder) : null,
    },
    readings: summariseReadings(results.flatMap(({ decision }) => decision.reading ?? [])),
    complaints: scoreComplaints(results),
    filter: scoreFilter(results),
  };
}
