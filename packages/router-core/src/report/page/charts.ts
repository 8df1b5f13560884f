// Lengths are percentages, so that a chart follows the page's width and its text keeps its size.
import { type Report, type Split, TOKEN_PARTS } from "../report.ts";
import { describeRework } from "../rework-wording.ts";
import { partRows, share, some, sum } from "../wording.ts";
import { html, type Markup } from "./markup.ts";

const WEEKS_SHOWN = 52;
const WEEK_MS = 7 * 86_400_000;
/** With fewer columns the bars would be slabs, and with more their labels would touch on a phone. */
const COLUMNS = { least: 8, mostLabelled: 10 };
const PLOT = { top: 34, height: 112, least: 3 };

const percent = (part: number, of: number): string => `${(of > 0 ? (100 * part) / of : 0).toFixed(2)}%`;

export const bar = (value: number, largest: number, colour: string): Markup =>
  html`<svg class="bar" aria-hidden="true"><rect class="${colour}" width="${percent(value, largest)}" height="10" rx="2"/></svg>`;

export const key = (colour: string): Markup =>
  html`<svg class="key" aria-hidden="true"><rect class="${colour}" width="10" height="10" rx="2"/></svg>`;

export function tokenStack(report: Report): Markup {
  const sizes = TOKEN_PARTS.map((part) => report.tokens.parts[part]);
  const pieces = partRows(report).map(({ part, name, amount }, index) => {
    const [x, width] = [sum(sizes.slice(0, index)), sizes[index] ?? 0].map((size) =>
      percent(size, report.tokens.total),
    );
    return html`<rect class="${part}" x="${x ?? 0}" width="${width ?? 0}" height="26"><title>${name}: ${amount}</title></rect>`;
  });
  return html`<svg class="stack" role="img" aria-label="The shares of all tokens">${pieces}</svg>`;
}

/** The latest weeks, with the empty ones among them. */
function columnsOf(weeks: readonly Split[]): Split[] {
  const last = Date.parse(weeks.at(-1)?.name ?? "");
  const all = Array.from({ length: WEEKS_SHOWN }, (_, index) => {
    const name = new Date(last - (WEEKS_SHOWN - 1 - index) * WEEK_MS).toISOString().slice(0, 10);
    return weeks.find((week) => week.name === name) ?? { name, turns: 0, complaints: 0 };
  });
  return all.slice(all.findIndex(({ turns }) => turns > 0));
}

export function reworkByWeek(weeks: readonly Split[]): Markup {
  const columns = columnsOf(weeks);
  const most = Math.max(1, ...columns.map(({ turns }) => turns));
  const floor = PLOT.top + PLOT.height;
  const slots = columns.length;
  const width = 0.76 * Math.min(1, slots / COLUMNS.least);
  // One complaint among hundreds of turns must still show.
  const heightOf = (count: number): number =>
    count === 0 ? 0 : Math.max(PLOT.least, (PLOT.height * count) / most);
  const bars = columns.map((week, index) => {
    const column = (count: number, colour: string): Markup =>
      html`<rect class="${colour}" x="${percent(index + (1 - width) / 2, slots)}" width="${percent(width, slots)}" y="${(floor - heightOf(count)).toFixed(1)}" height="${heightOf(count).toFixed(1)}" rx="2"/>`;
    const label = html`<text class="rate" x="${percent(index + 0.5, slots)}" y="${(floor - heightOf(week.turns) - 5).toFixed(1)}">${share(week.complaints, week.turns)}</text>`;
    return html`<g><title>Week of ${week.name}: ${describeRework(week)}</title>${column(week.turns, "quiet")}${column(week.complaints, "alarm")}${week.turns > 0 ? label : ""}</g>`;
  });
  const density = slots <= COLUMNS.mostLabelled ? "" : slots <= 3 * COLUMNS.mostLabelled ? "dense" : "packed";
  const end = html`<text x="100%" y="${floor + 17}" text-anchor="end">${columns.at(-1)?.name ?? ""}</text>`;
  return html`<svg class="weeks ${density}" role="img" aria-label="Turns that changed code, and complaints, by week">
<text y="12">up to ${some(most, "turn")} a week</text><line x2="100%" y1="${floor}" y2="${floor}"/>${bars}
<text y="${floor + 17}">${columns[0]?.name ?? ""}</text>${slots > 1 ? end : ""}</svg>
<p class="legend"><span>${key("quiet")}turns that changed code</span><span>${key("alarm")}those that drew a complaint</span></p>`;
}
