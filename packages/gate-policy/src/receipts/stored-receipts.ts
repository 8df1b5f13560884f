import { RECEIPT_PREFIX } from "../hosts/host.ts";
import { type Receipt, receiptFormat } from "./receipts.ts";

/** An entry of the session. A receipt has the shape that `record` was given. */
export interface StoredEntry {
  readonly customType?: string | undefined;
  /** Added by the host to a subagent's receipt: that subagent's name. */
  readonly subagent?: string | undefined;
}

export function readStored(entries: readonly StoredEntry[]): {
  read: (Receipt & StoredEntry)[];
  unread: number;
} {
  const ours = entries.filter(({ customType }) => customType?.startsWith(RECEIPT_PREFIX));
  const read = ours.flatMap(({ subagent, ...entry }) => {
    const result = receiptFormat.read(entry);
    return result.ok ? { ...result.record, subagent } : [];
  });
  return { read, unread: ours.length - read.length };
}

export const actionOf = (receipt: Receipt): string => ("status" in receipt ? receipt.status : receipt.action);

export const timeOf = (receipts: readonly Receipt[]): number =>
  receipts.reduce((sum, receipt) => sum + (("durationMs" in receipt && receipt.durationMs) || 0), 0);

/** Whether the last thing on record is the person's opening of a turn that had not begun. */
export function endsInAllowance(entries: readonly StoredEntry[]): boolean {
  const last = readStored(entries).read.findLast(
    (one) => !one.subagent && !("mode" in one && one.mode === "observe"),
  );
  return last !== undefined && actionOf(last) === "user_allowed" && !last.turnId;
}
