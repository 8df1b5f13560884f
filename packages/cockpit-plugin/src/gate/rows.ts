import type { StoredEntry } from "@evenhand/gate-policy";
import type { Entered } from "./job.ts";
import type { Choices } from "./settings.ts";

const FORMAT = { format: "gate-conversation", v: 1 } as const;
/** A receipt has at most 6,000 characters, and the host takes 100,000 in a row. */
const RECEIPTS_PER_ROW = 12;

/** What stands at the time of a row. */
interface Standing {
  readonly choices?: Choices | undefined;
  /** Which files the agent has made. It is long, so a row has it only if it has changed. */
  readonly work?: object | undefined;
}

interface Row extends Standing {
  /** How many receipts came before these, so that one written again counts once. */
  readonly after: number;
  readonly receipts: readonly StoredEntry[];
}

/** A conversation's receipts, in the rows that the host keeps with it. */
export interface Rows {
  readonly receipts: StoredEntry[];
  /** What the rows held last. */
  readonly found: Standing;
  /** Writes what the host has not had. Never rejects: a conversation that cannot be resumed still works. */
  save(standing: Standing): Promise<void>;
  /** The next `save` writes everything again. */
  markLost(): void;
}

function isRow(value: unknown): value is Row {
  const { format, v, after, receipts } = Object(value);
  return format === FORMAT.format && v === FORMAT.v && Number.isInteger(after) && Array.isArray(receipts);
}

export async function openRows({ place, calls }: Entered): Promise<Rows> {
  const values = await place.host.readRows("cockpit.gate").catch(() => []);
  const stored = values.map(({ data }) => data).filter(isRow);
  const byPlace = new Map(
    stored.flatMap(({ after, receipts }) =>
      receipts.map((receipt, index) => [after + index, receipt] as const),
    ),
  );
  const receipts = [...byPlace].sort(([one], [other]) => one - other).map(([, receipt]) => receipt);
  const found = { choices: stored.at(-1)?.choices, work: stored.findLast(({ work }) => work)?.work };
  // With earlier rows gone, counting goes on from the last place and not from the number that is left.
  const missing = [...byPlace.keys()].reduce((end, place) => Math.max(end, place + 1), 0) - receipts.length;
  let written: Standing & { count: number } = { count: receipts.length, ...found };
  let queue = Promise.resolve();

  async function write({ choices, work }: Standing): Promise<void> {
    while (written.count < receipts.length || written.choices !== choices || written.work !== work) {
      const { count } = written;
      const some = receipts.slice(count, count + RECEIPTS_PER_ROW);
      const row = {
        ...FORMAT,
        after: missing + count,
        receipts: some,
        choices,
        work: work === written.work ? undefined : work,
      };
      // By way of text, since the host refuses a row that holds `undefined`.
      await calls.appendRow(JSON.parse(JSON.stringify(row)));
      written = { count: count + some.length, choices, work };
    }
  }

  return {
    receipts,
    found,
    save(standing) {
      // What failed is still unwritten, so the next save tries it again.
      queue = queue.then(() => write(standing)).catch(() => {});
      return queue;
    },
    markLost() {
      queue = queue.then(() => {
        written = { count: 0 };
      });
    },
  };
}
