import type { Rework } from "../report.ts";
import {
  describeRework,
  describeRun,
  FEW_TURNS,
  projectName,
  reworkRows,
  type SplitRow,
} from "../rework-wording.ts";
import { NOTES, share } from "../wording.ts";
import { bar, reworkByWeek } from "./charts.ts";
import { longTable, when } from "./long-table.ts";
import { html, type Markup } from "./markup.ts";

const SPLITS_SHOWN = 8;

function section(title: string, splits: readonly SplitRow[], note = ""): Markup {
  const rows = splits.map(
    ({
      name,
      counts,
      percent,
      isFew,
      length,
    }) => html`<tr class="${isFew ? "few" : ""}"><td><bdi>${name}</bdi></td>
<td class="number of">${counts}</td><td class="number">${percent}</td><td class="chart">${bar(length, 1, "alarm")}</td></tr>`,
  );
  return html`<section><h2>${title}</h2><table class="splits">${rows}</table>${note && html`<p>${note}</p>`}</section>`;
}

function worstRuns(rework: Rework): Markup {
  const rows = rework.runs.map(
    (run) => html`<tr>${when(run)}<td class="length alarm">${describeRun(run)}</td>
<td class="words"><bdi>${run.prompt}</bdi><small><bdi>${projectName(run.project, rework)}</bdi></small>
<code class="resume">${run.resume ?? `${run.file}:${run.line}`}</code></td></tr>`,
  );
  const head = html`<th class="when">Began</th><th class="length">Run</th><th>The first complaint, and the command that resumes the conversation</th>`;
  return html`<section class="wide" id="runs"><h2>The worst runs of complaints</h2>${longTable(head, rows, "No complaint was found.")}</section>`;
}

export function reworkSections(rework: Rework): Markup {
  if (rework.turns === 0)
    return html`<section class="wide"><h2>Rework</h2><p>${NOTES.noRework}</p></section>`;
  const { project, model, check, line } = reworkRows(rework, SPLITS_SHOWN);
  return html`<section class="wide" id="rework"><div><h2>Rework</h2>
<div class="lead alarm">${share(rework.complaints, rework.turns)}</div><p>${describeRework(rework)}.</p><p>${NOTES.lowerBound}</p></div>
<div><h2>By week</h2>${rework.byWeek.length > 0 ? reworkByWeek(rework.byWeek) : html`<p>These transcripts have no dates.</p>`}</div></section>
<p class="wide">${NOTES.notCauses} A pale row has fewer than ${FEW_TURNS} turns.</p>
${section("By project", project)}${section("By model", model)}
${section("Checked against unchecked", check, "Checked means that a test, a build or a linter ran after the turn's last edit.")}
${section("The next try after a complaint", line, NOTES.line)}${worstRuns(rework)}`;
}
