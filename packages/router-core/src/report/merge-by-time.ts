import type { Placed } from "./read-transcript.ts";

type Batches = AsyncGenerator<readonly Placed[]>;

/** A subagent's transcript, which stays shut until the conversation reaches its start. */
interface Branch {
  readonly startsAt: number;
  open(): Batches;
}

interface Cursor {
  readonly batches: Batches;
  /** What is left of its batch, last first. */
  rest: Placed[];
}

const MAX_OPEN = 32;

const nextTime = ({ rest }: Cursor): number => rest.at(-1)?.entry.at ?? 0;

/** One conversation's files as one stream, so that a subagent's work falls into the task that it served. */
export async function* mergeByTime(main: Batches, branches: readonly Branch[]): Batches {
  const shut = branches.toSorted((a, b) => b.startsAt - a.startsAt);
  const open = new Set<Cursor>();
  const merged: Placed[] = [];

  async function fill(cursor: Cursor): Promise<void> {
    open.add(cursor);
    while (cursor.rest.length === 0) {
      const next = await cursor.batches.next();
      if (next.done) return void open.delete(cursor);
      cursor.rest = next.value.toReversed();
    }
  }

  await fill({ batches: main, rest: [] });
  while (open.size > 0 || shut.length > 0) {
    let first: Cursor | undefined;
    for (const cursor of open) if (!first || nextTime(cursor) < nextTime(first)) first = cursor;
    const branch = shut.at(-1);
    if (branch && (!first || (open.size < MAX_OPEN && branch.startsAt < nextTime(first)))) {
      shut.pop();
      await fill({ batches: branch.open(), rest: [] });
    } else if (first) {
      merged.push(first.rest.pop() as Placed);
      if (first.rest.length > 0) continue;
      yield merged.splice(0);
      await fill(first);
    }
  }
}
