import type { GateConfig } from "../config/config.ts";
import type { Host } from "../hosts/host.ts";
import { figure, joined, percent } from "../model/wording.ts";
import type { HoldReason } from "../model/words.ts";
import type { JudgmentReceipt } from "../receipts/receipts.ts";
import { howToAllow } from "./explanations.ts";
import type { JudgeFailure } from "./reply.ts";

function describeAnswer({ type, value, confidence, orders }: NonNullable<JudgmentReceipt["answer"]>): string {
  if (confidence === undefined) {
    const isProbability = typeof value === "number" && type !== "score";
    return isProbability
      ? `probability of yes ${percent(value)}`
      : `${JSON.stringify(value)} in both orders, with no probability`;
  }
  const show = (pick: string | number, sureness: number): string =>
    `${typeof pick === "number" ? figure(pick) : JSON.stringify(pick)}, confidence ${percent(sureness)}`;
  const [written, reversed] = orders ?? [];
  if (!written || !reversed || written.value === reversed.value) return show(value, confidence);
  return `as written ${show(written.value, written.confidence)}; reversed ${show(reversed.value, reversed.confidence)}`;
}

/** Undefined where no judge replied. */
export function describeFinding({
  answer,
  picks,
}: Pick<JudgmentReceipt, "answer" | "picks">): string | undefined {
  if (answer) return describeAnswer(answer);
  const [written, reversed] =
    picks?.map((pick) => (pick === null ? "no clear option" : JSON.stringify(pick))) ?? [];
  return picks && `as written ${written}; reversed ${reversed}`;
}

function remarkOn(
  host: Host,
  { action, picks, proceedIf }: JudgmentReceipt,
  { threshold, mode }: GateConfig,
  isRefused: boolean,
): string {
  const orAllow = mode === "enforce" ? `, or the user can ${howToAllow(host)}` : "";
  if (action === "low_confidence")
    return `That is below the threshold of ${percent(threshold)}: gather more evidence, or ask a sharper question.`;
  if (action === "orders_disagree")
    return "The two orders disagree: gather more evidence, or ask a sharper question.";
  if (action === "unanswered")
    return `${picks ? "That is no answer: ask a sharper question" : "Ask again, with a shorter or reworded state"}${orAllow}.`;
  if (action === "unavailable_continue")
    return isRefused ? "" : "Work continues degraded, on your own reasoning.";
  if (action === "unavailable_block") return `The fallback is block. Try again${orAllow}.`;
  if (action !== "said_no") return "";
  return `That is not "${proceedIf}", the answer on which to go on (proceedIf), so do not go on. Gather more evidence or find a safer way, and ask again${orAllow}.`;
}

function describeGate(
  { action }: JudgmentReceipt,
  { mode }: GateConfig,
  gate: HoldReason | "stale" | null,
): string {
  if (mode !== "enforce") return `Nothing is guarded in ${mode} mode.`;
  if (gate === null) return "The gate is open.";
  if (gate === "stale") return "Its turn is over, so it opens nothing.";
  if (gate === "judgment_running") return "The gate stays closed until the other judgments finish.";
  if (gate === "said_no" && action !== "said_no")
    return "The gate stays closed: the judge has said not to go on, and only a bool at risk, evidence_sufficiency or delivery_readiness can lift that.";
  return action === "judged"
    ? "The gate stays closed, because a judgment beside this one is unresolved."
    : "The gate stays closed.";
}

export function describeJudgment(
  host: Host,
  receipt: JudgmentReceipt,
  failure: JudgeFailure | undefined,
  config: GateConfig,
  gate: HoldReason | "stale" | null,
): string {
  const { checkpoint, provider, model = "unknown model" } = receipt;
  const found = describeFinding(receipt);
  const finding = found
    ? `${found} (${provider ? `${provider}: ` : ""}${model}).`
    : `no answer. ${failure?.text}`;
  const remark = remarkOn(host, receipt, config, gate === "said_no");
  return joined(" ", `${checkpoint}: ${finding}`, remark, describeGate(receipt, config, gate));
}
