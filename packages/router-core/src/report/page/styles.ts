import { html, type Markup } from "./markup.ts";

/** The colours of the token parts stay apart for the common kinds of colour blindness. */
export const STYLES: Markup = html`
:root { color-scheme: light dark; --page: #f6f6f3; --card: #fff; --ink: #1c2024; --soft: #5d656d; --rule: #e3e4e0;
  --calm: #3b74c4; --alarm: #c8501e; --earlierTurns: #3b74c4; --lookUps: #e3a018; --otherWork: #25997c;
  --quiet: #c3d3e8; --sideCalls: #6cc3dc; --opening: #9aa4ae; --subagents: #b563a8; --output: #30363d }
@media (prefers-color-scheme: dark) { :root { --page: #121518; --card: #1b1f24; --ink: #e7eaed; --soft: #9ba5af;
  --rule: #2d333a; --calm: #6aa1ec; --alarm: #f58a57; --earlierTurns: #6aa1ec; --quiet: #34465e; --opening: #69737e; --output: #e7eaed } }
* { box-sizing: border-box }
body { margin: 0 auto; padding: 36px 20px; max-width: 1120px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums }
h1 { margin: 0; font-size: 28px; letter-spacing: -.02em }
h2 { margin: 0 0 12px; font-size: 17px }
p { margin: 6px 0 0 }
p, small, th, dt { color: var(--soft); font-weight: 400 }
section p, footer, th, small { font-size: 13px }
small { display: block }
main { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 14px; margin: 22px 0 }
section, dl div { padding: 18px 20px; background: var(--card); border: 1px solid var(--rule); border-radius: 10px }
.wide { grid-column: 1 / -1 }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 14px; margin: 0 }
dd { margin: 0; font-size: 30px; font-weight: 650; letter-spacing: -.02em }
dt::first-letter { text-transform: uppercase }
dd small { letter-spacing: 0 }
table { width: 100%; border-collapse: collapse }
th { text-align: left; white-space: nowrap }
th, td { padding: 7px 14px 7px 0; vertical-align: top }
th:last-child, td:last-child { padding-right: 0 }
td { border-top: 1px solid var(--rule) }
.number { text-align: right; white-space: nowrap }
.moments { table-layout: fixed }
.when { width: 156px; white-space: nowrap }
.topic { width: 130px }
.moments .number { width: 112px }
.words { overflow-wrap: anywhere }
.words small { margin-top: 3px }
#rework { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 5fr); gap: 14px 36px }
.lead { margin: 0; font-size: 64px; line-height: 1.05; font-weight: 700; letter-spacing: -.03em }
#rework .lead + p { margin-bottom: 12px; color: var(--ink); font-size: 16px }
.splits td:first-child { width: 50%; overflow-wrap: anywhere }
.splits .chart { width: 24% }
.of, .few { color: var(--soft) } .few svg { opacity: .35 }
.legend span { display: inline-block; margin-right: 16px }
.length { width: 116px } td.length { font-weight: 650 }
.resume { display: block; width: fit-content; margin-top: 6px; padding: 5px 9px; border-radius: 6px; background: var(--page);
  white-space: pre-wrap; user-select: all }
.source { font-size: 11px; user-select: all }
.chart { width: 22%; min-width: 70px }
code { font: 12px ui-monospace, monospace }
summary { cursor: pointer; padding: 8px 0 0; color: var(--calm) }
svg { display: block; width: 100% }
svg.bar { height: 10px; margin-top: 6px }
svg.stack { height: 26px; margin-bottom: 12px; border-radius: 5px }
svg.key { display: inline; width: 10px; height: 10px; margin-right: 7px }
svg.weeks { height: 166px; overflow: visible }
.rate { text-anchor: middle } .dense .rate { font-size: 11px } .packed .rate { display: none }
svg text { fill: var(--soft); font-size: 12px }
svg line { stroke: var(--rule) }
.quiet { fill: var(--quiet) } .sideCalls { fill: var(--sideCalls) } .calm { fill: var(--calm) } .alarm { fill: var(--alarm); color: var(--alarm) }
.earlierTurns { fill: var(--earlierTurns) } .lookUps { fill: var(--lookUps) } .otherWork { fill: var(--otherWork) }
.opening { fill: var(--opening) } .subagents { fill: var(--subagents) } .output { fill: var(--output) }
@media (max-width: 820px) { section { grid-column: 1 / -1 } #rework { grid-template-columns: minmax(0, 1fr) } }
@media (max-width: 1100px) { .dense .rate { display: none } }
@media (max-width: 680px) {
  body { padding: 22px 10px }
  section, dl div { padding: 14px }
  dd { font-size: 22px }
  .splits td { padding-right: 8px } .splits .chart { min-width: 44px }
  .moments, .moments tbody { display: block }
  .moments thead, .moments .bar { display: none }
  .moments tr { display: flex; flex-wrap: wrap; gap: 2px 14px; padding: 10px 0; border-top: 1px solid var(--rule) }
  .moments td, .moments td.number { width: auto; padding: 0; border: 0 }
  .moments td.words { width: 100%; order: 1 }
  .moments .when { flex-basis: 100%; color: var(--soft); font-size: 13px }
  .moments .when small { display: inline }
  .moments .number, .moments .topic { font-weight: 650 }
  [data-unit]::after { content: " " attr(data-unit); color: var(--soft); font-weight: 400 }
}
`;
