import { formatTable, toToken } from "@evenhand/ledger";
import { describeFinding } from "../judge/judgment-result.ts";
import type { Receipt } from "../receipts/receipts.ts";
import { readStored, type SessionReceipt, type StoredEntry } from "../receipts/stored-receipts.ts";

const ROWS_SHOWN = 40;

function cellsOf(receipt: Receipt): [kind: string, outcome: string, detail: string | undefined] {
  if ("promptDigest" in receipt)
    return [
      "preflight",
      receipt.action,
      `${(receipt.signals ?? receipt.picks)?.decisionMode ?? receipt.fallbackReason ?? ""}${receipt.promptCut ? " (prompt cut)" : ""}`,
    ];
  if ("questionDigest" in receipt)
    return ["judgment", receipt.action, describeFinding(receipt) ?? receipt.fallbackReason];
  if ("status" in receipt)
    return ["checkpoint", receipt.status, receipt.checkpoint ?? receipt.fallbackReason];
  const causes = receipt.findings?.map(({ code, files }) => (files ? `${code} (${files})` : code)) ?? [];
  return [
    "guard",
    receipt.action,
    [receipt.tool, ...causes, receipt.hold === "said_no" && "said_no"].filter(Boolean).join(" "),
  ];
}

const msOf = (receipt: Receipt): number | undefined =>
  "durationMs" in receipt ? receipt.durationMs : undefined;

function tokensOf(receipt: Receipt): number | undefined {
  const usage = "usage" in receipt ? receipt.usage : undefined;
  return usage && (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);
}

function formatRows(stored: readonly SessionReceipt[]): string {
  const receipts = stored.map(({ receipt }) => receipt);
  if (receipts.length === 0) return "This session has no Jev Gate receipts.";
  const rows = stored.slice(-ROWS_SHOWN).map(({ receipt, subagent }) => {
    const [kind, outcome, about] = cellsOf(receipt);
    const detail = [about, subagent && `(subagent ${toToken(subagent) ?? "?"})`].filter(Boolean).join(" ");
    const time = new Date(receipt.recordedAt).toTimeString().slice(0, 8);
    return [time, kind, outcome, String(msOf(receipt) ?? ""), String(tokensOf(receipt) ?? ""), detail];
  });
  const table = formatTable([["time", "receipt", "outcome", "ms", "tokens", "detail"], ...rows]);
  const total = (amountOf: typeof msOf): number =>
    receipts.reduce((sum, receipt) => sum + (amountOf(receipt) ?? 0), 0);
  const shown = rows.length < receipts.length ? ` (the last ${rows.length} are shown)` : "";
  const summary = `${receipts.length} receipts${shown}, ${total(msOf)} ms, ${total(tokensOf)} tokens`;
  return `${table}\n${summary}`;
}

/** The last 40 receipts as a table, with the time and tokens of them all. */
export function formatReceipts(entries: readonly StoredEntry[]): string {
  const { read, unread } = readStored(entries);
  return formatRows(read) + (unread > 0 ? `\n${unread} more could not be read.` : "");
}
