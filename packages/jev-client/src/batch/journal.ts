import { createHash } from "node:crypto";
import { readSync } from "node:fs";
import { type FileHandle, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { createFileStore, createLineCutter, readLineBytes } from "@evenhand/ledger/node";
import { JevError } from "../http/jev-error.ts";
import { systemCodeOf } from "../http/transport.ts";
import type { JudgeResult } from "../judges/judge.ts";
import type { Assets } from "../system-one/images.ts";
import type { Content, Questions } from "../system-one/questions.ts";
import { writeState } from "../system-one/write-request.ts";
import { journalRecord, packAnswers, unpackAnswers } from "./stored-answers.ts";

const LINE_START = '{"v":1,"key":"';
/** An entry of the index is the first digits of a key, and then the place of its line: eight bytes a row. */
const KEY_DIGITS = 6;
const PLACE_BITS = 40n;

/** The answers of earlier runs, and the place where this run's go. */
export interface Journal {
  /** Throws a `JevError` for a state that cannot be sent. */
  keyOf(state: Content): string;
  find(key: string): JudgeResult["answers"] | undefined;
  add(key: string, answers: JudgeResult["answers"]): Promise<void>;
  close(): Promise<void>;
}

/** An image's reference is random, so the image itself stands in its place. */
function canonical(content: Content): string {
  const assets: Assets = new Map();
  const json = writeState(content, assets);
  return [...assets].reduce((text, [reference, asset]) => text.replaceAll(reference, asset), json);
}

const firstEntryOf = (key: string): bigint =>
  BigInt(Number.parseInt(key.slice(0, KEY_DIGITS), 16) || 0) << PLACE_BITS;

async function readIndex(file: FileHandle): Promise<{ index: BigUint64Array; longest: number }> {
  let index = new BigUint64Array(1024);
  let [count, longest] = [0, 0];
  let isForeign = false;
  const cutter = createLineCutter((bytes, _, place) => {
    // An editor may have put a byte order mark first.
    const head = bytes?.toString("utf8", 0, 32).trimStart() ?? "?";
    if (!bytes || !head.startsWith(LINE_START)) {
      isForeign ||= !LINE_START.startsWith(head);
      return;
    }
    if (count === index.length) {
      const full = index;
      index = new BigUint64Array(2 * count);
      index.set(full);
    }
    index[count++] = firstEntryOf(head.slice(LINE_START.length)) | BigInt(place);
    longest = Math.max(longest, bytes.length);
  });
  for await (const chunk of file.createReadStream({ start: 0, autoClose: false })) cutter.push(chunk);
  cutter.end();
  // Most likely the rows' own file, which appending would spoil.
  if (isForeign && count === 0)
    throw new JevError("invalid_config", "The journal's file holds something else. Name a new file.");
  return { index: index.subarray(0, count).sort(), longest };
}

/** The position of the first entry that is at least `entry`. */
function search(index: BigUint64Array, entry: bigint): number {
  let [low, high] = [0, index.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((index[middle] as bigint) < entry) low = middle + 1;
    else high = middle;
  }
  return low;
}

function fail(error: unknown): never {
  if (error instanceof JevError) throw error;
  throw new JevError(
    "invalid_config",
    `The journal cannot be written (${systemCodeOf(error) ?? "the disk may be full"}).`,
  );
}

/** Opens the file for writing too, so that a bad path shows before anything is paid for. */
export async function openJournal(
  path: string,
  questions: Questions,
  model: readonly unknown[],
): Promise<Journal> {
  const start = createHash("sha256").update(canonical([model, questions]));
  await mkdir(dirname(path), { recursive: true }).catch(fail);
  const file = await open(path, "a+", 0o600).catch(fail);
  const { index, longest } = await readIndex(file).catch((error) => file.close().then(() => fail(error)));
  const store = createFileStore({ path, format: journalRecord });
  const buffer = Buffer.alloc(longest + 1);

  function recordAt(place: number) {
    const bytes = buffer.subarray(0, readSync(file.fd, buffer, 0, buffer.length, place));
    const end = bytes.indexOf("\n");
    const row = readLineBytes(end < 0 ? bytes : bytes.subarray(0, end), 0);
    const read = journalRecord.read(row && "value" in row ? row.value : undefined);
    return read.ok ? read.record : undefined;
  }

  return {
    keyOf: (state) => start.copy().update(canonical(state)).digest("hex").slice(0, 32),
    find(key) {
      const first = firstEntryOf(key);
      for (const entry of index.subarray(search(index, first))) {
        if (entry >> PLACE_BITS !== first >> PLACE_BITS) break;
        const record = recordAt(Number(entry - first));
        if (record?.key === key && record.answers.length === Object.keys(questions).length)
          return unpackAnswers(record, questions);
      }
    },
    add: (key, answers) => store.append({ v: 1, key, answers: packAnswers(answers, questions) }).catch(fail),
    close: () => file.close(),
  };
}
