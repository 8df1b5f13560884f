// Making receipts, and finding them among a session's entries. Only their types come from the schemas, since a host that
// scans a plugin's code at every start would otherwise scan zod. The tests read every receipt with `receiptFormat`.
import { toToken } from "@evenhand/ledger";
import { RECEIPT_PREFIX } from "../hosts/host.ts";
import { MAX_ID_LENGTH } from "../model/words.ts";
import type { Kind, ReceiptOf } from "./receipt-format.ts";

/** A prompt's signals, or why there were none. */
export type PreflightReceipt = ReceiptOf<"preflight">;
/** A judgment's answer, or why there was none. */
export type JudgmentReceipt = Omit<ReceiptOf<"judgment">, "customType">;
/** A preflight, a judgment, a turn's disposition, or what became of one call. */
export type Receipt = { [K in Kind]: ReceiptOf<K> }[Kind];

/** A receipt before it is given its version and its time. With no `sessionId`, it is the current session's. */
export type Draft<K extends Kind = Kind> = {
  [Each in K]: { readonly of: Each; readonly sessionId?: string } & Omit<
    ReceiptOf<Each>,
    "customType" | "version" | "sessionId" | "recordedAt"
  >;
}[K];

/** An entry of the session. A receipt has the shape that `record` was given. */
export interface StoredEntry {
  readonly customType?: string | undefined;
  /** In the copy of a subagent's receipt: that subagent's name. */
  readonly subagent?: string | undefined;
}

/** Anything that a host or a judge has named goes through this, so that no text gets into a receipt. */
export const asId = (value: unknown): string | undefined => toToken(value, MAX_ID_LENGTH) ?? undefined;

export function issue({ of, ...fields }: Draft, sessionId: string, now: number): Receipt {
  const stamp = { sessionId: asId(sessionId) ?? "unknown", recordedAt: new Date(now).toISOString() };
  // By way of text, which drops what is undefined.
  return JSON.parse(
    JSON.stringify({ customType: `${RECEIPT_PREFIX}${of}-v1`, version: 1, ...fields, ...stamp }),
  );
}

/** A stored receipt of any type. A checkpoint's `status` is its `action`. */
export type Row = Partial<
  Omit<PreflightReceipt, "action" | "picks"> &
    Omit<JudgmentReceipt, "action" | "picks"> &
    Omit<ReceiptOf<"guard">, "action"> &
    Pick<ReceiptOf<"checkpoint">, "status">
> &
  StoredEntry & { readonly of: Kind; readonly action: string; readonly recordedAt: string };

/** `unread` counts those of a later release, and those that are cut short. */
export function readStored(entries: readonly StoredEntry[]): { rows: Row[]; unread: number } {
  const ours = entries.filter(({ customType }) => customType?.startsWith(RECEIPT_PREFIX)) as Row[];
  const rows = ours
    .map((row) => ({
      ...row,
      of: /(\w+)-v1$/.exec(`${row.customType}`)?.[1] as Kind,
      action: row.status ?? row.action,
    }))
    .filter(({ of, version, recordedAt, action }) => of && version === 1 && recordedAt && action);
  return { rows, unread: ours.length - rows.length };
}

/** Whether the last thing on record is the person's opening of a turn that had not begun. */
export function endsInAllowance(entries: readonly StoredEntry[]): boolean {
  const last = readStored(entries).rows.findLast(({ subagent, mode }) => !subagent && mode !== "observe");
  return last?.action === "user_allowed" && !last.turnId;
}
