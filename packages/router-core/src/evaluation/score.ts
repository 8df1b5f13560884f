import { ROUTES, type Route } from "../model/route.ts";
import { type Rate, shareOf } from "./rate.ts";

export interface Outcome {
  readonly expected: Route;
  readonly actual: Route;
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

const isRight = ({ expected, actual }: Outcome): boolean => expected === actual;
const speaks = ({ actual }: Outcome): boolean => actual !== "direct";

function byRoute<T>(valueFor: (route: Route) => T): Record<Route, T> {
  return Object.fromEntries(ROUTES.map((route) => [route, valueFor(route)])) as Record<Route, T>;
}

export function scoreOutcomes(outcomes: readonly Outcome[]): Score {
  const labelled = byRoute((route) => outcomes.filter(({ expected }) => expected === route));
  const routed = byRoute((route) => outcomes.filter(({ actual }) => actual === route));
  return {
    accuracy: shareOf(outcomes, isRight),
    rightWhenSpeaking: shareOf(outcomes.filter(speaks), isRight),
    missedOpus: shareOf(labelled.opus, (outcome) => !isRight(outcome)),
    falseAlarms: shareOf(labelled.direct, speaks),
    wrongAdvice: shareOf(outcomes, (outcome) => speaks(outcome) && !isRight(outcome)),
    routes: byRoute((route) => ({
      precision: shareOf(routed[route], isRight),
      recall: shareOf(labelled[route], isRight),
    })),
    confusion: byRoute((expected) =>
      byRoute((route) => labelled[expected].filter(({ actual }) => actual === route).length),
    ),
  };
}
