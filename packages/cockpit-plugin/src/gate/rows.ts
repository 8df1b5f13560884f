import type { Choices, StoredEntry } from "@evenhand/gate-policy";
import type { Place } from "../host/place.ts";

const FORMAT = { format: "gate-conversation", v: 1 } as const;
/** A receipt has at most 6,000 characters, and the host takes 100,000 in a row. */
const RECEIPTS_PER_ROW = 12;

interface Row {
  /** How many receipts came before these, so that one written again counts once. */
  readonly after: number;
  readonly receipts: readonly StoredEntry[];
  readonly choices?: Choices | undefined;
  /** Which files the agent has made. It is long, so a row has it only if it has changed. */
  readonly work?: object | undefined;
}

/** What the gate keeps of a conversation, in the rows that the host stores with it. */
export interface Rows {
  readonly receipts: StoredEntry[];
  work: object | undefined;
  /** As they were found. */
  readonly choices: Choices | undefined;
  /** Writes what the host has not had, or with `isLost` everything. Never rejects: the next call tries again. */
  save(choices: Choices | undefined, isLost?: boolean): Promise<void>;
}

function isRow(value: unknown): value is Row {
  const { format, v, after, receipts } = Object(value);
  return format === FORMAT.format && v === FORMAT.v && Number.isInteger(after) && Array.isArray(receipts);
}

export async function openRows(place: Place): Promise<Rows> {
  const values = await place.host.readRows("cockpit.gate").catch(() => []);
  const stored = values.map(({ data }) => data).filter(isRow);
  const byPlace: StoredEntry[] = [];
  for (const { after, receipts } of stored)
    for (const [index, receipt] of receipts.entries()) byPlace[after + index] = receipt;
  const receipts = Object.values(byPlace);
  // With earlier rows gone, counting goes on from the last place and not from the number that is left.
  const missing = byPlace.length - receipts.length;
  const found = { choices: stored.at(-1)?.choices, work: stored.findLast(({ work }) => work)?.work };
  let written: Partial<typeof found> & { count: number } = { count: receipts.length, ...found };
  let queue = Promise.resolve();

  async function write(choices: Choices | undefined, isLost?: boolean): Promise<void> {
    if (isLost) written = { count: 0 };
    while (written.count < receipts.length || written.choices !== choices || written.work !== rows.work) {
      const [{ count }, { work }] = [written, rows];
      const some = receipts.slice(count, count + RECEIPTS_PER_ROW);
      const row = {
        ...FORMAT,
        after: missing + count,
        receipts: some,
        choices,
        ...(work !== written.work && { work }),
      };
      // By way of text, since the host refuses a row that holds `undefined`.
      await place.host.appendGateRow(JSON.parse(JSON.stringify(row)));
      written = { count: count + some.length, choices, work };
    }
  }

  const rows: Rows = {
    ...found,
    receipts,
    save(choices, isLost) {
      queue = queue.then(() => write(choices, isLost)).catch(() => {});
      return queue;
    },
  };
  return rows;
}
