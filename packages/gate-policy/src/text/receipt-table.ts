import type { Receipt } from "../receipts.ts";
import { describeAnswer } from "./judgment-result.ts";

const ROWS_SHOWN = 40;

function cellsOf(receipt: Receipt): [kind: string, outcome: string, detail: string | undefined] {
  if ("promptDigest" in receipt)
    return ["preflight", receipt.action, receipt.signals?.decisionMode ?? receipt.fallbackReason];
  if ("questionDigest" in receipt)
    return [
      "judgment",
      receipt.action,
      receipt.answer ? describeAnswer(receipt.answer) : receipt.fallbackReason,
    ];
  if ("status" in receipt)
    return ["checkpoint", receipt.status, receipt.checkpoint ?? receipt.fallbackReason];
  return ["guard", receipt.action, receipt.tool];
}

const msOf = (receipt: Receipt): number | undefined =>
  "durationMs" in receipt ? receipt.durationMs : undefined;

function tokensOf(receipt: Receipt): number | undefined {
  const usage = "usage" in receipt ? receipt.usage : undefined;
  return usage && (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);
}

export function receiptTable(receipts: readonly Receipt[]): string {
  if (receipts.length === 0) return "This session has no Jev Gate receipts.";
  const rows = receipts.slice(-ROWS_SHOWN).map((receipt) => {
    const [kind, outcome, detail = ""] = cellsOf(receipt);
    const time = new Date(receipt.recordedAt).toTimeString().slice(0, 8);
    return [time, kind, outcome, String(msOf(receipt) ?? ""), String(tokensOf(receipt) ?? ""), detail];
  });
  const table = [["time", "receipt", "outcome", "ms", "tokens", "detail"], ...rows];
  const pad = (cell: string, column: number): string =>
    cell.padEnd(Math.max(...table.map((row) => row[column]?.length ?? 0)));
  const total = (amountOf: typeof msOf): number =>
    receipts.reduce((sum, receipt) => sum + (amountOf(receipt) ?? 0), 0);
  const shown = rows.length < receipts.length ? ` (the last ${rows.length} are shown)` : "";
  const summary = `${receipts.length} receipts${shown}, ${total(msOf)} ms, ${total(tokensOf)} tokens`;
  return [...table.map((row) => row.map(pad).join("  ").trimEnd()), summary].join("\n");
}
