import { minuteOf } from "../report/calendar.ts";
import { type Report, TOKEN_PARTS } from "../report/report.ts";
import { describeRework, describeRun, projectName, reworkRows } from "../report/rework-wording.ts";
import {
  compact,
  costliestFirst,
  describeSkipped,
  describeSources,
  describeTokens,
  duration,
  figureRows,
  NOTES,
  nameOf,
  partRows,
  promptOf,
  share,
  some,
  sum,
  topicRows,
  whole,
} from "../report/wording.ts";
import { heading, paint } from "./display.ts";
import { alignRight, clip, fitTable, wrap } from "./fit.ts";

const ROWS_SHOWN = 10;
const SPLITS_SHOWN = 6;
const RUNS_SHOWN = 5;
const BAR_WIDTH = 16;

const title = (text: string, shown = "", of = 0): string =>
  paint("bold", text) + (of > ROWS_SHOWN ? paint("dim", ` (the ${ROWS_SHOWN} ${shown})`) : "");
const note = (text: string, width: number): string => paint("dim", wrap(text, width));

function reworkTable({ rework }: Report, width: number): string[] {
  if (rework.turns === 0) return [title("Rework"), wrap(NOTES.noRework, width)];
  const { week, project, model, check, line } = reworkRows(rework, SPLITS_SHOWN);
  const rows = Object.entries({ "week of": week, project, model, check, "next try": line }).flatMap(
    ([group, splits]) =>
      splits.map(({ name, counts, percent, isFew, length }, index) => [
        index === 0 ? paint("dim", group) : "",
        clip(name, Math.max(12, Math.min(32, width - 44))),
        counts,
        percent,
        isFew ? paint("dim", percent && "few turns") : paint("yellow", "█".repeat(Math.round(12 * length))),
      ]),
  );
  return [
    paint(
      "bold",
      wrap(`Rework: ${describeRework(rework)} (${share(rework.complaints, rework.turns)})`, width),
    ),
    fitTable(alignRight(rows, [2, 3]), width),
    note(`${NOTES.lowerBound} ${NOTES.notCauses} ${NOTES.line}`, width),
  ];
}

function worstRuns({ rework }: Report, width: number): string[] {
  const lines = rework.runs.slice(0, RUNS_SHOWN).flatMap((run) => [
    clip(
      `  ${describeRun(run)}  ${minuteOf(run.at)}  ${projectName(run.project, rework)}  ${run.prompt}`,
      width,
    ),
    // Never cut or wrapped, so that it can be pasted.
    `    ${paint("cyan", run.resume ?? `${run.file}:${run.line}`)}`,
  ]);
  return lines.length === 0 ? [] : [title("The worst runs of complaints, and how to resume them"), ...lines];
}

function stuckTasks({ stuck }: Report, width: number): string[] {
  if (stuck.length === 0) return [];
  const rows = costliestFirst(stuck)
    .slice(0, ROWS_SHOWN)
    .map((task) => [
      minuteOf(task.at),
      nameOf(task.signal),
      duration(task.after.ms),
      compact(task.after.tokens),
      promptOf(task),
    ]);
  return [
    title("Stuck tasks", "with most tokens after", stuck.length),
    fitTable(alignRight([heading(["stuck at", "sign", "time", "tokens", "task"]), ...rows], [2, 3]), width),
    note(NOTES.after, width),
  ];
}

function topics(report: Report, width: number): string[] {
  const rows = topicRows(report).map(({ name, count, meaning }) => [name, whole(count), meaning]);
  return rows.length === 0
    ? []
    : [
        title(`The router would have spoken ${some(sum(Object.values(report.spoken)), "time")}`),
        fitTable(alignRight(rows, [1]), width),
      ];
}

function latest({ said }: Report, width: number): string[] {
  const rows = said
    .slice(-ROWS_SHOWN)
    .map((moment) => [minuteOf(moment.at), nameOf(moment.topic), promptOf(moment)]);
  return rows.length === 0 ? [] : [title("When", "latest", said.length), fitTable(rows, width)];
}

function tokenParts(report: Report, width: number): string[] {
  const sizes = TOKEN_PARTS.map((part) => report.tokens.parts[part]);
  if (report.tokens.total === 0) return [];
  const rows = partRows(report).map(({ name, amount, percent, meaning }, index) => {
    const length = Math.round((BAR_WIDTH * (sizes[index] ?? 0)) / Math.max(...sizes));
    return [name, amount, percent, paint("cyan", "█".repeat(length)), meaning];
  });
  return [
    title("Where tokens went"),
    fitTable(alignRight(rows, [1, 2]), width),
    note(describeTokens(report), width),
  ];
}

export function formatReport(
  report: Report,
  { width, hasPage }: { width: number; hasPage: boolean },
): string {
  return [
    reworkTable(report, width),
    worstRuns(report, width),
    [
      paint("bold", wrap(describeSources(report), width)),
      fitTable(alignRight(figureRows(report), [1]), width),
    ],
    ...[stuckTasks, topics, latest, tokenParts].map((section) => section(report, width)),
    [
      ...describeSkipped(report),
      `${NOTES.privacy}${hasPage ? "" : " For more rows and the exact words: --html FILE"}`,
    ].map((line) => wrap(line, width)),
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
