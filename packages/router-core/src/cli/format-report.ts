import type { Rate } from "../evaluation/rate.ts";
import type { Score } from "../evaluation/score.ts";
import { ROUTES } from "../route.ts";
import { heading, table } from "./table.ts";

export interface Report extends Score {
  readonly reader: string;
  readonly rows: number;
  readonly baselines: { readonly alwaysDirect: Score; readonly rulesAlone: Score };
}

export const percent = (share: number | null): string =>
  share === null ? "-" : `${(share * 100).toFixed(1)}%`;
export const counted = ({ rate, count, of }: Rate): string =>
  rate === null ? "-" : `${percent(rate)} (${count}/${of})`;
const span = ({ interval }: Rate): string =>
  interval
    ?.map((end) => (end * 100).toFixed(0))
    .join("-")
    .concat("%") ?? "-";

function headline(name: string, score: Score): string[] {
  const rates = [score.rightWhenSpeaking, score.missedOpus, score.falseAlarms].map(counted);
  return [name, counted(score.accuracy), span(score.accuracy), ...rates];
}

export function formatReport(report: Report): string {
  const headlines = table([
    heading(["", "accuracy", "95%", "right when it speaks", "missed opus", "false alarms on direct"]),
    headline("always direct", report.baselines.alwaysDirect),
    headline("rules alone", report.baselines.rulesAlone),
    ...(report.reader === "off" ? [] : [headline(`rules + ${report.reader}`, report)]),
  ]);
  const routes = table([
    heading(["route", "precision", "95%", "recall", "95%"]),
    ...ROUTES.map((route) => {
      const { precision, recall } = report.routes[route];
      return [route, counted(precision), span(precision), counted(recall), span(recall)];
    }),
  ]);
  const confusion = table([
    heading(["labelled \\ routed", ...ROUTES]),
    ...ROUTES.map((expected) => [
      expected,
      ...ROUTES.map((actual) => String(report.confusion[expected][actual])),
    ]),
  ]);
  return [headlines, `Wrong advice on ${counted(report.wrongAdvice)} of all rows.`, routes, confusion].join(
    "\n\n",
  );
}
