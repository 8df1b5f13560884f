import { formatTable } from "@evenhand/ledger";
import type { GateConfig } from "../config/config.ts";
import { isGuardedIn } from "../gate/guarded-calls.ts";
import type { Runtime } from "../gate/runtime.ts";
import { whyNotDirect } from "../judge/preflight.ts";
import type { PreflightReceipt, Receipt } from "../receipts/receipts.ts";
import { readStored } from "../receipts/stored-receipts.ts";
import type { CommandPorts } from "./ports.ts";

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;
const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
const timeOf = (receipts: readonly { durationMs?: number | undefined }[]): number =>
  receipts.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0);
const actionOf = (receipt: Receipt): string => ("status" in receipt ? receipt.status : receipt.action);
const isBlock = (receipt: Receipt): boolean => actionOf(receipt) === "blocked";

/** Indented lines, the most frequent first. */
function tally(labels: readonly string[]): string[] {
  const rows = [...new Set(labels)]
    .map((label) => ({ label, times: labels.filter((other) => other === label).length }))
    .sort((a, b) => b.times - a.times);
  return rows.length > 0 ? [formatTable(rows.map(({ label, times }) => [`  ${times}`, label]))] : [];
}

/** How many of `held` were followed by a guarded call before the next prompt. */
function countChanging(
  { host }: Runtime,
  held: readonly PreflightReceipt[],
  prompts: ReturnType<NonNullable<CommandPorts["storedWork"]>>,
  { scope }: GateConfig,
): number {
  return held.filter(({ startedAt, recordedAt }) => {
    const work = prompts.find(({ endedAt }) => endedAt >= Date.parse(startedAt ?? recordedAt));
    return work?.calls.some((call) => isGuardedIn(host, call, scope));
  }).length;
}

function describeTrial(
  runtime: Runtime,
  preflights: readonly PreflightReceipt[],
  ports: CommandPorts,
): string[] {
  if (preflights.length === 0) return [];
  const { config } = runtime.loadConfig();
  const answered = preflights.filter(({ action }) => action !== "unavailable_continue");
  if (answered.length === 0) return [`Nothing was judged in ${count(preflights.length, "prompt")}.`];
  const held = answered.filter((preflight) => whyNotDirect(preflight, config.threshold));
  const work = held.length > 0 && ports.storedWork?.();
  const ms = timeOf(preflights);
  return [
    `In enforce, Jev Gate would have held ${held.length} of ${count(preflights.length, "prompt")} for a judgment.`,
    ...tally(held.flatMap((preflight) => whyNotDirect(preflight, config.threshold) ?? [])),
    ...(work
      ? [
          `${countChanging(runtime, held, work, config)} of those went on to a call that scope ${config.scope} guards. Only such a call waits.`,
        ]
      : []),
    `Its preflights would add ${duration(ms / preflights.length)} a prompt, ${duration(ms)} in all.`,
  ];
}

const OPENINGS: Readonly<Record<string, string>> = {
  judged: "then opened by a judgment",
  user_allowed: "then opened by you",
  degraded_continue: "then opened because the judge could not answer",
};

function describeEnforced(receipts: readonly Receipt[], preflights: readonly PreflightReceipt[]): string[] {
  const turnsOf = (some: readonly Pick<Receipt, "turnId">[]): string[] =>
    some.flatMap(({ turnId }) => turnId ?? []);
  const blocks = receipts.filter(isBlock);
  const held = [...new Set(turnsOf(blocks))];
  const allowed = receipts.filter((receipt) => actionOf(receipt) === "user_allowed");
  const turns = new Set([...turnsOf(preflights), ...turnsOf(allowed), ...held]);
  if (turns.size === 0) return [];
  const endOf = (turnId: string): string => {
    const last = receipts.findLast((one) => one.turnId === turnId && ("status" in one || isBlock(one)));
    if (last && "hold" in last && last.hold === "config_damaged") return "the config was damaged";
    if (last && "hold" in last && last.hold === "said_no") return "never opened: the judge said no";
    return OPENINGS[last ? actionOf(last) : ""] ?? "never opened";
  };
  const stopped = preflights.filter(({ action }) => action === "unavailable_block").length;
  const unjudged = preflights.filter(({ action }) => action === "unavailable_continue").length;
  return [
    `Jev Gate held ${held.length} of ${count(turns.size, "prompt")} (${count(blocks.length, "call")})${stopped > 0 ? `, and stopped ${stopped}` : ""}.`,
    ...tally(held.map(endOf)),
    ...(unjudged > 0 ? [`It let ${count(unjudged, "prompt")} through unjudged, with the gate open.`] : []),
  ];
}

const ANSWERS: Readonly<Record<string, string>> = {
  asked_allowed: "you let it run",
  asked_refused: "you refused it",
  nobody_to_ask: "refused, with nobody to ask",
  would_ask: "ran, but protect would have asked",
  passed_unjudged: "ran, because the judge could not be asked",
};

function describeProtected(receipts: readonly Receipt[]): string[] {
  const calls = receipts.flatMap((receipt) => {
    if (!("findings" in receipt)) return [];
    const isRule = receipt.findings?.every(({ code }) => code.includes("rule"));
    return `${isRule ? "a rule" : "uncommitted work"}: ${ANSWERS[receipt.action]}`;
  });
  return calls.length > 0
    ? [`${count(calls.length, "call")} met a rule, or put work at risk:`, ...tally(calls)]
    : [];
}

/** What the gate did in this session, and what `enforce` would have done where it was not on. */
export function formatSummary(runtime: Runtime, ports: CommandPorts): string {
  const { read, unread } = readStored(ports.storedReceipts());
  const { mode } = runtime.loadConfig().config;
  if (read.length + unread === 0)
    return mode === "protect"
      ? "Jev Gate has had nothing to ask about in this session."
      : `Jev Gate has seen no prompt in this session.${mode === "off" ? " It is off." : ""}`;
  const own = read.flatMap(({ receipt, subagent }) => (subagent ? [] : [receipt]));
  const preflights = own.filter((one) => "promptDigest" in one).filter((one) => one.action !== "cancelled");
  const judgments = own.filter((one) => "questionDigest" in one);
  const inMode = (...modes: string[]): PreflightReceipt[] =>
    preflights.filter(({ mode }) => modes.includes(mode));
  const failures = [...preflights, ...judgments].flatMap(({ fallbackReason }) => fallbackReason ?? []);
  const [waited, judging] = [timeOf(inMode("guide", "enforce")), timeOf(judgments)];
  const refusals = judgments.filter(({ action }) => action === "said_no").length;
  const delegated = read.filter(({ subagent }) => subagent);
  const inSubagents = (test: (receipt: Receipt) => boolean): number =>
    delegated.filter(({ receipt }) => test(receipt)).length;
  return [
    ...describeTrial(runtime, inMode("observe", "guide"), ports),
    ...describeEnforced(own, inMode("enforce")),
    ...describeProtected(read.map(({ receipt }) => receipt)),
    ...(failures.length > 0
      ? [`${count(failures.length, "request")} got no answer:`, ...tally(failures)]
      : []),
    ...(judgments.length > 0 ? [`The agent asked for ${count(judgments.length, "judgment")}.`] : []),
    ...(refusals > 0 ? [`The judge said not to go on in ${refusals} of them.`] : []),
    ...(delegated.length > 0
      ? [
          `Subagents: ${count(inSubagents(isBlock), "call")} held, ${count(
            inSubagents((one) => "questionDigest" in one),
            "judgment",
          )}.`,
        ]
      : []),
    ...(waited + judging > 0
      ? [
          `Time added: ${duration(waited)} in preflights, ${duration(judging)} in judgments, besides the agent's own steps.`,
        ]
      : []),
    ...(unread > 0 ? [`${count(unread, "receipt")} could not be read.`] : []),
  ].join("\n");
}
