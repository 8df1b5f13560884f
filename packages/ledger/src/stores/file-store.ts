import { readFile } from "node:fs/promises";
import type { RecordFormat } from "../records/define-record.ts";
import { queueAppend } from "./append-queue.ts";
import { type RecordStore, readLines, toLine } from "./store.ts";

/**
 * An append-only JSON Lines file, created with mode 0600. On a local file system several processes can share it without
 * a lock: a record whose `append` has resolved is on the disk and is read back once, whatever another writer left torn.
 */
export function createFileStore<T>({
  path,
  format,
}: {
  path: string;
  format: RecordFormat<T>;
}): RecordStore<T> {
  return {
    append: async (record) => queueAppend(path, toLine(format, record)),
    async readAll() {
      const text = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT") return "";
        throw error;
      });
      return readLines(format, text.split("\n"));
    },
  };
}
