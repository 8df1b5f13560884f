// A session's receipts, in brief and as a table.
import { formatTable, toToken } from "@evenhand/ledger";
import { isGuardedIn } from "../gate/read-call.ts";
import type { View } from "../gate/view.ts";
import { describeFinding } from "../judge/judgment-result.ts";
import { whyNotDirect } from "../judge/preflight.ts";
import { count, joined, lines, type Part } from "../model/wording.ts";
import { type PreflightReceipt, type Row, readStored, type StoredEntry } from "../receipts/receipts.ts";
import type { CommandPorts } from "./ports.ts";

const ROWS_SHOWN = 40;

/** How a hold ended, by its turn's last receipt. */
const ENDS: Readonly<Record<string, string>> = {
  judged: "then opened by a judgment",
  user_allowed: "then opened by you",
  degraded_continue: "then opened because the judge could not answer",
  said_no: "never opened: the judge said no",
  config_damaged: "the config was damaged",
};

const ANSWERS: Readonly<Record<string, string>> = {
  asked_allowed: "you let it run",
  asked_refused: "you refused it",
  nobody_to_ask: "refused, with nobody to ask",
  would_ask: "ran, but protect would have asked",
  passed_unjudged: "ran, because the judge could not be asked",
};

const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
const timeOf = (rows: readonly Row[]): number =>
  rows.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0);
const tokensOf = (rows: readonly Row[]): number =>
  rows.reduce((sum, { usage }) => sum + (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0), 0);
/** The rows of this type, or with this action. */
const those = (rows: readonly Row[], word: string): Row[] =>
  rows.filter(({ of, action }) => of === word || action === word);
const turnsOf = (rows: readonly Row[]): string[] => [...new Set(rows.flatMap(({ turnId }) => turnId ?? []))];

/** The heading, over indented lines with the most frequent first. */
function tally(heading: string, labels: readonly string[]): string {
  const times = (label: string): number => labels.filter((other) => other === label).length;
  const rows = [...new Set(labels)]
    .sort((a, b) => times(b) - times(a))
    .map((label) => [`  ${times(label)}`, label]);
  return lines(heading, rows.length && formatTable(rows));
}

function describeTrial({ host, config }: View, preflights: readonly Row[], ports: CommandPorts): Part {
  const [prompts, ms] = [count(preflights.length, "prompt"), timeOf(preflights)];
  const answered = preflights.filter(({ action }) => action !== "unavailable_continue");
  if (answered.length === 0) return preflights.length && `Nothing was judged in ${prompts}.`;
  const whyHeld = (preflight: Row): string => whyNotDirect(preflight, config.threshold) ?? "";
  const held = answered.filter(whyHeld);
  const work = held.length > 0 ? ports.storedWork?.() : undefined;
  const changing = held.filter(({ recordedAt, startedAt = recordedAt }) =>
    work
      ?.find(({ endedAt }) => endedAt >= Date.parse(startedAt))
      ?.calls.some((call) => isGuardedIn(host, call, config.scope)),
  );
  return lines(
    tally(
      `In enforce, Jev Gate would have held ${held.length} of ${prompts} for a judgment.`,
      held.map(whyHeld),
    ),
    work &&
      `${changing.length} of those went on to a call that scope ${config.scope} guards. Only such a call waits.`,
    `Its preflights would add ${duration(ms / preflights.length)} a prompt, ${duration(ms)} in all.`,
  );
}

function describeEnforced(rows: readonly Row[], preflights: readonly Row[]): Part {
  const blocks = those(rows, "blocked");
  const turns = turnsOf([...preflights, ...those(rows, "user_allowed"), ...blocks]);
  const ends = turnsOf(blocks).map((id) => {
    const last = rows.findLast(({ turnId, status, hold }) => turnId === id && (status ?? hold));
    return ENDS[`${last?.status ?? last?.hold}`] ?? "never opened";
  });
  const stopped = those(preflights, "unavailable_block").length;
  const unjudged = those(preflights, "unavailable_continue").length;
  const heading = `Jev Gate held ${ends.length} of ${count(turns.length, "prompt")} (${count(blocks.length, "call")})${stopped ? `, and stopped ${stopped}` : ""}.`;
  return lines(
    turns.length && tally(heading, ends),
    unjudged && `It let ${count(unjudged, "prompt")} through unjudged, with the gate open.`,
  );
}

/** What the gate did in this session, and what `enforce` would have done where it was not on. */
export function formatSummary(view: View, ports: CommandPorts): string {
  const { rows, unread } = readStored(ports.storedReceipts());
  const own = rows.filter(({ subagent }) => !subagent);
  const delegated = rows.filter(({ subagent }) => subagent);
  const preflights = those(own, "preflight").filter(({ action }) => action !== "cancelled");
  const inMode = (...modes: unknown[]): Row[] => preflights.filter(({ mode }) => modes.includes(mode));
  const judgments = those(own, "judgment");
  const refusals = those(judgments, "said_no").length;
  const failures = [...preflights, ...judgments].flatMap(({ fallbackReason }) => fallbackReason ?? []);
  const [waited, judging] = [timeOf(inMode("guide", "enforce")), timeOf(judgments)];
  const asked = rows.flatMap(({ findings, action }) =>
    findings
      ? `${findings.every(({ code }) => code.includes("rule")) ? "a rule" : "uncommitted work"}: ${ANSWERS[action]}`
      : [],
  );
  const summary = lines(
    describeTrial(view, inMode("observe", "guide"), ports),
    describeEnforced(own, inMode("enforce")),
    asked.length && tally(`${count(asked.length, "call")} met a rule, or put work at risk:`, asked),
    failures.length && tally(`${count(failures.length, "request")} got no answer:`, failures),
    judgments.length && `The agent asked for ${count(judgments.length, "judgment")}.`,
    refusals && `The judge said not to go on in ${refusals} of them.`,
    delegated.length &&
      `Subagents: ${count(those(delegated, "blocked").length, "call")} held, ${count(those(delegated, "judgment").length, "judgment")}.`,
    waited + judging &&
      `Time added: ${duration(waited)} in preflights, ${duration(judging)} in judgments, besides the agent's own steps.`,
    unread && `${count(unread, "receipt")} could not be read.`,
  );
  const { mode } = view.config;
  const nothing = mode === "protect" ? "has had nothing to ask about" : "has seen no prompt";
  return summary || `Jev Gate ${nothing} in this session.${mode === "off" ? " It is off." : ""}`;
}

function cellsOf(row: Row & Pick<PreflightReceipt, "picks">): string[] {
  const { of, findings = [], subagent } = row;
  const detail = joined(
    " ",
    row.fallbackReason,
    (row.signals ?? row.picks)?.decisionMode,
    row.promptCut && "(prompt cut)",
    of === "judgment" ? describeFinding(row as Row) : (row.checkpoint ?? row.tool),
    ...findings.map(({ code, files }) => (files ? `${code} (${files})` : code)),
    row.hold === "said_no" && row.hold,
    subagent && `(subagent ${toToken(subagent) ?? "?"})`,
  );
  const time = new Date(row.recordedAt).toTimeString().slice(0, 8);
  return [time, of, row.action, `${row.durationMs ?? ""}`, `${tokensOf([row]) || ""}`, detail];
}

/** The last 40 receipts as a table, with the time and tokens of them all. */
export function formatReceipts(entries: readonly StoredEntry[]): string {
  const { rows, unread } = readStored(entries);
  const table = formatTable([
    ["time", "receipt", "outcome", "ms", "tokens", "detail"],
    ...rows.slice(-ROWS_SHOWN).map(cellsOf),
  ]);
  const shown = rows.length > ROWS_SHOWN ? ` (the last ${ROWS_SHOWN} are shown)` : "";
  return lines(
    rows.length
      ? `${table}\n${count(rows.length, "receipt")}${shown}, ${timeOf(rows)} ms, ${tokensOf(rows)} tokens`
      : "This session has no Jev Gate receipts.",
    unread && `${unread} more could not be read.`,
  );
}
