import { formatTable } from "@evenhand/ledger";
import { isGuardedIn } from "../gate/read-call.ts";
import type { View } from "../gate/view.ts";
import { whyNotDirect } from "../judge/preflight.ts";
import { count, lines, type Part } from "../model/wording.ts";
import type { PreflightReceipt, Receipt } from "../receipts/receipts.ts";
import { actionOf, readStored, timeOf } from "../receipts/stored-receipts.ts";
import type { CommandPorts } from "./ports.ts";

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
const those = <Some extends Receipt>(receipts: readonly Some[], action: string): Some[] =>
  receipts.filter((receipt) => actionOf(receipt) === action);

/** Indented lines, the most frequent first. */
function tally(labels: readonly string[]): Part {
  const rows = [...new Set(labels)]
    .map((label) => ({ label, times: labels.filter((other) => other === label).length }))
    .sort((a, b) => b.times - a.times);
  return rows.length && formatTable(rows.map(({ label, times }) => [`  ${times}`, label]));
}

function describeTrial(
  { host, config }: View,
  preflights: readonly PreflightReceipt[],
  ports: CommandPorts,
): Part {
  const { threshold, scope } = config;
  const prompts = count(preflights.length, "prompt");
  const answered = preflights.filter(({ action }) => action !== "unavailable_continue");
  if (answered.length === 0) return preflights.length && `Nothing was judged in ${prompts}.`;
  const held = answered.filter((preflight) => whyNotDirect(preflight, threshold));
  const work = held.length > 0 ? ports.storedWork?.() : undefined;
  const changing = held.filter(({ startedAt, recordedAt }) => {
    const { calls = [] } = work?.find(({ endedAt }) => endedAt >= Date.parse(startedAt ?? recordedAt)) ?? {};
    return calls.some((call) => isGuardedIn(host, call, scope));
  });
  const ms = timeOf(preflights);
  return lines(
    `In enforce, Jev Gate would have held ${held.length} of ${prompts} for a judgment.`,
    tally(held.flatMap((preflight) => whyNotDirect(preflight, threshold) ?? [])),
    work &&
      `${changing.length} of those went on to a call that scope ${scope} guards. Only such a call waits.`,
    `Its preflights would add ${duration(ms / preflights.length)} a prompt, ${duration(ms)} in all.`,
  );
}

function describeEnforced(receipts: readonly Receipt[], preflights: readonly PreflightReceipt[]): Part {
  const turnsOf = (some: readonly Receipt[]): string[] => [
    ...new Set(some.flatMap(({ turnId }) => turnId ?? [])),
  ];
  const blocks = those(receipts, "blocked");
  const turns = turnsOf([...preflights, ...those(receipts, "user_allowed"), ...blocks]);
  const ends = turnsOf(blocks).map((turnId) => {
    const causes = receipts.flatMap(
      (one) => (one.turnId === turnId && ("status" in one ? one.status : "hold" in one && one.hold)) || [],
    );
    return ENDS[causes.at(-1) ?? ""] ?? "never opened";
  });
  const stopped = those(preflights, "unavailable_block").length;
  const unjudged = those(preflights, "unavailable_continue").length;
  return lines(
    turns.length &&
      `Jev Gate held ${ends.length} of ${count(turns.length, "prompt")} (${count(blocks.length, "call")})${stopped ? `, and stopped ${stopped}` : ""}.`,
    tally(ends),
    unjudged && `It let ${count(unjudged, "prompt")} through unjudged, with the gate open.`,
  );
}

/** What the gate did in this session, and what `enforce` would have done where it was not on. */
export function formatSummary(view: View, ports: CommandPorts): string {
  const { read, unread } = readStored(ports.storedReceipts());
  const { mode } = view.config;
  const [own, delegated] = [
    read.filter(({ subagent }) => !subagent),
    read.filter(({ subagent }) => subagent),
  ];
  const preflights = own.filter((one) => "promptDigest" in one).filter((one) => one.action !== "cancelled");
  const inMode = (...modes: string[]): PreflightReceipt[] =>
    preflights.filter((one) => modes.includes(one.mode));
  const judgments = own.filter((one) => "questionDigest" in one);
  const refusals = those(judgments, "said_no").length;
  const failures = [...preflights, ...judgments].flatMap(({ fallbackReason }) => fallbackReason ?? []);
  const [waited, judging] = [timeOf(inMode("guide", "enforce")), timeOf(judgments)];
  const asked = read.flatMap((one) => {
    if (!("findings" in one)) return [];
    return `${one.findings?.every(({ code }) => code.includes("rule")) ? "a rule" : "uncommitted work"}: ${ANSWERS[one.action]}`;
  });
  const judgedThere = delegated.filter((one) => "questionDigest" in one).length;
  const nothing = mode === "protect" ? "has had nothing to ask about" : "has seen no prompt";
  const summary = lines(
    describeTrial(view, inMode("observe", "guide"), ports),
    describeEnforced(own, inMode("enforce")),
    asked.length && `${count(asked.length, "call")} met a rule, or put work at risk:`,
    tally(asked),
    failures.length && `${count(failures.length, "request")} got no answer:`,
    tally(failures),
    judgments.length && `The agent asked for ${count(judgments.length, "judgment")}.`,
    refusals && `The judge said not to go on in ${refusals} of them.`,
    delegated.length &&
      `Subagents: ${count(those(delegated, "blocked").length, "call")} held, ${count(judgedThere, "judgment")}.`,
    waited + judging &&
      `Time added: ${duration(waited)} in preflights, ${duration(judging)} in judgments, besides the agent's own steps.`,
    unread && `${count(unread, "receipt")} could not be read.`,
  );
  return summary || `Jev Gate ${nothing} in this session.${mode === "off" ? " It is off." : ""}`;
}
