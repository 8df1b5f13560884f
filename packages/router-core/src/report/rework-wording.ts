import type { Count, Rework, Run, Split } from "./report.ts";
import { share, some, sum, whole } from "./wording.ts";

export const describeRework = ({ turns, complaints }: Count): string =>
  `${whole(complaints)} of ${some(turns, "turn")} that changed code drew a complaint`;

export const describeRun = ({ complaints }: Run): string =>
  complaints > 1 ? `${complaints} in a row` : "just one";

/** A share of so few turns says little. */
export const FEW_TURNS = 20;

/** The shortest end of a folder's path that no other has. */
export function projectName(path: string, { byProject }: Rework): string {
  const endOf = (whole: string, parts: number): string => whole.split(/[\\/]/).slice(-parts).join("/");
  const others = byProject.filter(({ name }) => name !== path);
  const parts = [1, 2, 3].find((count) =>
    others.every(({ name }) => endOf(name, count) !== endOf(path, count)),
  );
  return (parts ? endOf(path, parts) : path) || "unknown";
}

export interface SplitRow {
  readonly name: string;
  readonly counts: string;
  readonly percent: string;
  readonly isFew: boolean;
  /** From 0 to 1. All bars are on one scale, which a split of few turns does not stretch. */
  readonly length: number;
}

/** The splits of the rework, each with at most `limit` rows: the latest weeks, and the busiest of the rest. */
export function reworkRows(
  rework: Rework,
  limit: number,
): Record<"week" | "project" | "model" | "check" | "line", SplitRow[]> {
  const { byWeek, byProject, byModel, checked, unchecked, withLine, withoutLine } = rework;
  const rateOf = ({ turns, complaints }: Count): number => complaints / Math.max(1, turns);
  const shown = [...byWeek.slice(-limit), ...byProject.slice(0, limit), ...byModel.slice(0, limit)];
  const telling = [...shown, checked, unchecked, withLine, withoutLine].filter(
    ({ turns }) => turns >= FEW_TURNS,
  );
  const highest = Math.max(0, ...telling.map(rateOf)) || 1;
  const row = (name: string, count: Count): SplitRow => ({
    name: name || "unknown",
    counts: `${whole(count.complaints)} of ${whole(count.turns)}`,
    percent: count.turns > 0 ? share(count.complaints, count.turns) : "",
    isFew: count.turns < FEW_TURNS,
    length: Math.min(1, rateOf(count) / highest),
  });
  function busiest(splits: readonly Split[], nameOf: (name: string) => string): SplitRow[] {
    const first = splits.slice(0, splits.length > limit ? limit - 1 : limit);
    const rest = splits.slice(first.length);
    const others = {
      turns: sum(rest.map((each) => each.turns)),
      complaints: sum(rest.map((each) => each.complaints)),
    };
    const rows = first.map((split) => row(nameOf(split.name), split));
    return rest.length > 0 ? [...rows, row(`${whole(rest.length)} others`, others)] : rows;
  }
  return {
    week: byWeek.slice(-limit).map((week) => row(week.name, week)),
    project: busiest(byProject, (name) => projectName(name, rework)),
    model: busiest(byModel, String),
    check: [row("checked after the last edit", checked), row("unchecked", unchecked)],
    line: [row("with the router's line", withLine), row("without it", withoutLine)],
  };
}
