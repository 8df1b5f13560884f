import { formatTable, toToken } from "@evenhand/ledger";
import { describeFinding } from "../judge/judgment-result.ts";
import { count, joined, lines, type Part } from "../model/wording.ts";
import type { Receipt } from "../receipts/receipts.ts";
import { actionOf, readStored, type StoredEntry, timeOf } from "../receipts/stored-receipts.ts";

const ROWS_SHOWN = 40;

function describe(receipt: Receipt): [kind: string, ...details: Part[]] {
  if ("promptDigest" in receipt)
    return [
      "preflight",
      (receipt.signals ?? receipt.picks)?.decisionMode,
      receipt.promptCut && "(prompt cut)",
    ];
  if ("questionDigest" in receipt) return ["judgment", describeFinding(receipt)];
  if ("status" in receipt) return ["checkpoint", receipt.checkpoint];
  const causes = receipt.findings?.map(({ code, files }) => (files ? `${code} (${files})` : code)) ?? [];
  return ["guard", receipt.tool, ...causes, receipt.hold === "said_no" && receipt.hold];
}

function tokensOf(receipt: Receipt): number {
  const { inputTokens = 0, outputTokens = 0 } = ("usage" in receipt && receipt.usage) || {};
  return inputTokens + outputTokens;
}

/** The last 40 receipts as a table, with the time and tokens of them all. */
export function formatReceipts(entries: readonly StoredEntry[]): string {
  const { read, unread } = readStored(entries);
  const rows = read.slice(-ROWS_SHOWN).map((receipt) => {
    const [kind, ...details] = describe(receipt);
    const failure = "fallbackReason" in receipt && receipt.fallbackReason;
    const detail = joined(
      " ",
      failure,
      ...details,
      receipt.subagent && `(subagent ${toToken(receipt.subagent) ?? "?"})`,
    );
    const [time, ms] = [
      new Date(receipt.recordedAt).toTimeString().slice(0, 8),
      "durationMs" in receipt ? receipt.durationMs : "",
    ];
    return [time, kind, actionOf(receipt), String(ms), String(tokensOf(receipt) || ""), detail];
  });
  const shown = rows.length < read.length ? ` (the last ${rows.length} are shown)` : "";
  const tokens = read.reduce((sum, receipt) => sum + tokensOf(receipt), 0);
  return lines(
    rows.length
      ? formatTable([["time", "receipt", "outcome", "ms", "tokens", "detail"], ...rows])
      : "This session has no Jev Gate receipts.",
    rows.length && `${count(read.length, "receipt")}${shown}, ${timeOf(read)} ms, ${tokens} tokens`,
    unread && `${unread} more could not be read.`,
  );
}
