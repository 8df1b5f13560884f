import { createHash } from "node:crypto";
import type { Report, Said } from "../report.ts";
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
  some,
  sum,
  topicRows,
  whole,
} from "../wording.ts";
import { bar, key, tokenStack } from "./charts.ts";
import { longTable, when } from "./long-table.ts";
import { html, type Markup } from "./markup.ts";
import { reworkSections } from "./rework-sections.ts";
import { STYLES } from "./styles.ts";

const figures = (report: Report): Markup =>
  html`<dl class="wide">${figureRows(report).map(([name, value, note]) => html`<div><dt>${name}</dt><dd>${value}<small>${note}</small></dd></div>`)}</dl>`;

function stuckTasks({ stuck }: Report): Markup {
  const sorted = costliestFirst(stuck);
  const rows = sorted.map((task) => {
    const cause = `${nameOf(task.signal)}${task.isSubagent ? ", in a subagent" : ""}`;
    return html`<tr>${when(task)}
<td class="words"><bdi>${promptOf(task)}</bdi><small><span class="alarm">${cause}</span> <code>${task.command ?? ""}</code></small>
<small class="source">${task.file}:${task.line}</small></td>
<td class="number" data-unit="after">${duration(task.after.ms)}</td>
<td class="number" data-unit="tokens">${compact(task.after.tokens)}${bar(task.after.tokens, sorted[0]?.after.tokens ?? 0, "alarm")}</td></tr>`;
  });
  const head = html`<th class="when">Stuck at</th><th>Task</th><th class="number">Time after</th><th class="number">Tokens after</th>`;
  return html`<section class="wide" id="stuck"><h2>Stuck tasks</h2>${longTable(head, rows, "No task got stuck.")}${rows.length > 0 ? html`<p>${NOTES.after}</p>` : ""}</section>`;
}

function tokenParts(report: Report): Markup {
  const rows = partRows(report).map(
    ({ part, name, meaning, amount, percent }) =>
      html`<tr><td>${key(part)}${name}<small>${meaning}</small></td><td class="number">${amount}</td><td class="number">${percent}</td></tr>`,
  );
  return html`<section id="tokens"><h2>Where tokens went</h2>${tokenStack(report)}<table>${rows}</table><p>${describeTokens(report)}</p></section>`;
}

function topics(report: Report): Markup {
  const all = topicRows(report);
  const rows = all.map(
    ({ topic, name, meaning, count }) =>
      html`<tr><td>${name}<small>${meaning}</small></td><td class="number">${whole(count)}</td>
<td class="chart">${bar(count, all[0]?.count ?? 0, /^(?:stuck|complaint)/.test(topic) ? "alarm" : "calm")}</td></tr>`,
  );
  return html`<section id="topics"><h2>The router would have spoken ${some(sum(all.map(({ count }) => count)), "time")}</h2><table>${rows}</table></section>`;
}

function sayings({ said, spoken }: Report): Markup {
  const row = (moment: Said): Markup =>
    html`<tr>${when(moment)}<td class="topic">${nameOf(moment.topic)}</td><td class="words"><bdi>${promptOf(moment)}</bdi>${moment.lines.map(
      ({ to, text }) => html`<small><b>To ${to === "agent" ? "the agent" : "you"}:</b> ${text}</small>`,
    )}</td></tr>`;
  const head = html`<th class="when">When</th><th class="topic">About</th><th>Your message, and what would have been said</th>`;
  const isCut = said.length < sum(Object.values(spoken));
  return html`<section class="wide" id="said"><h2>What it would have said${isCut ? `: the latest ${whole(said.length)}` : ""}</h2>
${longTable(head, said.toReversed().map(row), "It would have stayed silent.")}</section>`;
}

/** One page with no script, that loads nothing. Its policy admits its own style sheet and nothing else. */
export function reportPage(report: Report): string {
  const styles = createHash("sha256").update(STYLES.source).digest("base64");
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${styles}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evenhand report</title><style>${STYLES}</style></head>
<body><header><h1>Evenhand report</h1><p>${describeSources(report)}</p></header>
<main>${reworkSections(report.rework)}${figures(report)}${stuckTasks(report)}${tokenParts(report)}${topics(report)}${sayings(report)}</main>
<footer><p>${describeSkipped(report).join(" ")}</p>
<p>This page names your folders and quotes your prompts and commands, with credential shapes masked. Read it before you share it.</p></footer>
</body></html>
`.source;
}
