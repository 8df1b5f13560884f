import { appendFile, readFile, stat } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { createFileStore, openDigestKey, readDigestKey } from "@evenhand/ledger/node";
import {
  hasFailed,
  type RecordedAnswers,
  recordedAnswers,
  replay,
  replayableWith,
  withRecording,
} from "../evaluation/recording.ts";
import type { Reader } from "../reading/reader.ts";
import { chooseReader, withFilter } from "./choose-reader.ts";
import type { ReaderFlags } from "./flags.ts";
import { requireHome } from "./home.ts";
import { cannotWrite, describeFileError, InputError, warn } from "./output.ts";
import { readRows } from "./read-rows.ts";

interface EvalReader {
  readonly reader: Reader | undefined;
  /** Writes what was recorded. It runs between readings, so that the disk's time does not count as the reader's. */
  flush?(): Promise<void>;
}

function defaultKeyFile(): string {
  const { XDG_STATE_HOME: state = "" } = process.env;
  const folder = isAbsolute(state)
    ? state
    : join(requireHome("name a key with --key-file"), ".local", "state");
  return join(folder, "evenhand", "digest.key");
}

function withKeyFile<Key>(given: string | undefined, use: (path: string) => Key): { key: Key; path: string } {
  if (given === "") throw new InputError("--key-file needs the name of a file");
  const path = given ?? defaultKeyFile();
  try {
    return { key: use(path), path };
  } catch (error) {
    throw new InputError(
      `cannot use the key ${path}; name another with --key-file: ${describeFileError(error)}`,
    );
  }
}

async function replayFrom(path: string, keyFile: string | undefined): Promise<Reader> {
  const { rows: all, problems } = await readRows(path, (fields) => {
    const read = recordedAnswers.read(fields);
    if (!read.ok) throw new InputError(`not recorded answers (${read.problem})`);
    return read.record;
  });
  if (all.length === 0) throw new InputError(`${path} holds no recorded answers`);
  // No key is made here: a new one would match nothing.
  const keyed = all.some(({ v }) => v !== 1) ? withKeyFile(keyFile, readDigestKey) : undefined;
  const records = all.filter(replayableWith(keyed?.key));
  const otherKey = `recorded with a key that is not in ${keyed?.path}; name that key with --key-file, or record again`;
  const good = records.filter((record) => !hasFailed(record));
  const last = good.at(-1) ?? records.at(-1);
  if (!last) throw new InputError(`${path} was ${otherKey}`);
  for (const problem of problems) warn(`skipped ${problem}`);
  if (records.length < all.length) warn(`skipped ${all.length - records.length} reading(s) ${otherKey}`);
  if (good.some(({ provider }) => provider !== last.provider))
    throw new InputError(`${path} mixes several readers`);
  return replay(records, last.provider, keyed?.key);
}

async function holdsSomethingElse(path: string, provider: string): Promise<boolean> {
  // A device or a pipe holds nothing, and may never end.
  if (!(await stat(path)).isFile()) return false;
  const { records, skipped } = await createFileStore({ path, format: recordedAnswers }).readAll();
  if (records.length > 0) return records.some((record) => record.provider !== provider && !hasFailed(record));
  // A disk that filled up during the first reading leaves only its start.
  return skipped.length > 0 && !(await readFile(path, "utf8")).startsWith('{"v":2,"keyId":');
}

async function recordTo(
  path: string,
  keyFile: string | undefined,
  reader: Reader | undefined,
): Promise<EvalReader> {
  if (reader?.kind !== "model") throw new InputError("--record needs --reader jev, chat or nobodywho");
  const refuse = (error: unknown): never => {
    throw cannotWrite(path, error);
  };
  // Fail before the first paid request, and never append to a file of another kind.
  const { key } = withKeyFile(keyFile, openDigestKey);
  await appendFile(path, "", { mode: 0o600 }).catch(refuse);
  if (await holdsSomethingElse(path, reader.provider).catch(refuse))
    throw new InputError(`${path} holds something other than this reader's answers; name a new file`);
  const store = createFileStore({ path, format: recordedAnswers });
  const pending: RecordedAnswers[] = [];
  return {
    reader: withRecording(reader, key, (record) => pending.push(record)),
    async flush() {
      for (const record of pending.splice(0)) await store.append(record).catch(refuse);
    },
  };
}

export async function openEvalReader(
  flags: ReaderFlags & { record?: string; replay?: string; "key-file"?: string },
): Promise<EvalReader> {
  const { "key-file": keyFile } = flags;
  if (flags.replay !== undefined && flags.record !== undefined)
    throw new InputError("give --record or --replay, not both");
  if (flags.replay !== undefined)
    return { reader: withFilter(await replayFrom(flags.replay, keyFile), flags) };
  if (flags.record !== undefined) return recordTo(flags.record, keyFile, await chooseReader(flags));
  if (keyFile !== undefined) throw new InputError("--key-file goes with --record or --replay");
  return { reader: await chooseReader(flags) };
}
