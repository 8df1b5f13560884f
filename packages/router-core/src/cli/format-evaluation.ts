import type { Evaluation, Score } from "../evaluation/evaluate.ts";
import type { Rate } from "../evaluation/rate.ts";
import type { ReadingStats } from "../evaluation/readings.ts";
import { ROUTES } from "../model/route.ts";
import { counted, heading, table } from "./display.ts";

const span = ({ interval }: Rate): string =>
  interval ? `${interval.map((end) => (end * 100).toFixed(0)).join("-")}%` : "-";

function headline(name: string, score: Score): string[] {
  const rates = [score.rightWhenSpeaking, score.missedOpus, score.falseAlarms].map(counted);
  return [name, counted(score.accuracy), span(score.accuracy), ...rates];
}

function formatReadings(readings: ReadingStats, oneOrder: Score): string {
  const { latencyMs, tokens } = readings;
  const causes = Object.entries(readings.discardedBy).filter(([, count]) => count > 0);
  return table([
    ["orders agree", counted(readings.orderAgreement)],
    ["follows position", `first ${counted(readings.pickedFirst)}, last ${counted(readings.pickedLast)}`],
    [
      "readings discarded",
      [counted(readings.discarded), ...causes.map(([cause, count]) => `${cause} ${count}`)].join(", "),
    ],
    ["in one order", `wrong advice on ${counted(oneOrder.wrongAdvice)}`],
    ["latency", latencyMs ? `p50 ${latencyMs.p50} ms, p95 ${latencyMs.p95} ms` : "-"],
    ["tokens", tokens ? `${tokens.inputTokens} in, ${tokens.outputTokens} out` : "not reported"],
  ]);
}

function formatRoutes(report: Evaluation): string[] {
  const { oneOrder } = report.baselines;
  const headlines = table([
    heading(["", "accuracy", "95%", "right when it speaks", "missed opus", "false alarms on direct"]),
    headline("always direct", report.baselines.alwaysDirect),
    headline("rules alone", report.baselines.rulesAlone),
    ...(oneOrder ? [headline("one order, unchecked", oneOrder)] : []),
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
  return [headlines, `Wrong advice on ${counted(report.wrongAdvice)} of all rows.`, routes, confusion];
}

export function formatEvaluation(report: Evaluation): string {
  const { accuracy, complaints, filter, readings, baselines } = report;
  const line = (name: string, rate: Rate): string[] => [name, counted(rate), span(rate)];
  const sections = [
    ...(accuracy.of > 0 ? formatRoutes(report) : []),
    complaints &&
      table([
        heading(["complaints", "", "95%"]),
        line("accuracy", complaints.accuracy),
        line("right when it fires", complaints.precision),
        line("caught", complaints.recall),
      ]),
    filter &&
      table([
        heading(["the word model as a filter", "", "95%"]),
        line("passes, of all rows", filter.passed),
        line("keeps, of those that need advice", filter.kept),
      ]),
    baselines.oneOrder && formatReadings(readings, baselines.oneOrder),
  ];
  return sections.filter(Boolean).join("\n\n");
}
