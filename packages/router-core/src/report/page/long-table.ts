import { minuteOf } from "../calendar.ts";
import type { Place } from "../report.ts";
import { whole } from "../wording.ts";
import { html, type Markup } from "./markup.ts";

const ROWS_OPEN = 6;

export const when = ({ at, host, file, line }: Place): Markup =>
  html`<td class="when" title="${file}:${line}">${minuteOf(at)} <small>${host}</small></td>`;

/** The first rows, and the rest behind a click. */
export function longTable(head: Markup, rows: readonly Markup[], whenEmpty: string): Markup {
  if (rows.length === 0) return html`<p>${whenEmpty}</p>`;
  const table = (part: readonly Markup[]): Markup =>
    html`<table class="moments"><thead><tr>${head}</tr></thead><tbody>${part}</tbody></table>`;
  const rest = rows.slice(ROWS_OPEN);
  const more = html`<details><summary>${whole(rest.length)} more</summary>${table(rest)}</details>`;
  return html`${table(rows.slice(0, ROWS_OPEN))}${rest.length > 0 ? more : ""}`;
}
