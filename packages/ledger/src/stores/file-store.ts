import { createReadStream } from "node:fs";
import type { RecordFormat } from "../records/define-record.ts";
import { queueAppend } from "./append-lines.ts";
import type { JsonLine } from "./json-lines.ts";
import { type RecordStore, readRows, toLine } from "./store.ts";
import { streamJsonLines } from "./stream-json-lines.ts";

/**
 * An append-only JSON Lines file, created with mode 0600. On a local file system several processes can share it without
 * a lock: a record whose `append` has resolved is on the disk and is read back once, whatever another writer left torn.
 */
export function createFileStore<T>(options: { path: string; format: RecordFormat<T> }): RecordStore<T> {
  const { path, format } = options;
  return {
    append: async (record) => queueAppend(path, toLine(format, record)),
    async readAll() {
      const rows: JsonLine[] = [];
      try {
        // As a stream, since a file can outgrow the longest string.
        const lines = streamJsonLines(createReadStream(path), { maxLineBytes: Number.POSITIVE_INFINITY });
        for await (const row of lines) rows.push(row as JsonLine);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      }
      return readRows(format, rows);
    },
  };
}
