import { RECEIPT_PREFIX } from "../hosts/stored-names.ts";
import { type Receipt, receiptFormat } from "./receipts.ts";

/** An entry of the session. A receipt has the shape that `record` was given. */
export interface StoredEntry {
  readonly customType?: string | undefined;
  /** Added by the host to a subagent's receipt: that subagent's name. */
  readonly subagent?: string | undefined;
}

export interface SessionReceipt {
  readonly receipt: Receipt;
  readonly subagent?: string | undefined;
}

export function readStored(entries: readonly StoredEntry[]): { read: SessionReceipt[]; unread: number } {
  const ours = entries.filter(({ customType }) => customType?.startsWith(RECEIPT_PREFIX));
  const read = ours.flatMap(({ subagent, ...entry }) => {
    const result = receiptFormat.read(entry);
    return result.ok ? [{ receipt: result.record, subagent }] : [];
  });
  return { read, unread: ours.length - read.length };
}

/** Whether the last thing on record is the person's opening of a turn that had not begun. */
export function endsInAllowance(entries: readonly StoredEntry[]): boolean {
  const last = readStored(entries).read.findLast(
    ({ receipt, subagent }) => !subagent && !("mode" in receipt && receipt.mode === "observe"),
  );
  return (
    last !== undefined &&
    "action" in last.receipt &&
    last.receipt.action === "user_allowed" &&
    !last.receipt.turnId
  );
}
