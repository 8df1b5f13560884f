import { describeFileError, InputError } from "./output.ts";

const { createReadStream, statSync } = process.getBuiltinModule("node:fs");

/** A byte order mark, or a NUL beside each of the first two letters. */
const UTF_16 = /^(?:fffe|feff|(?:(?!00)..00){2}|(?:00(?!00)..){2})/;

export const nameOfFile = (path: string): string => (path === "-" ? "stdin" : path);
export const overLimit = (what: string, bytes: number): string =>
  `${what} is over the limit of ${bytes / 1024 ** 2} MB`;

interface ReadOptions {
  /** In bytes. A larger file is refused unread, and a pipe when it gets there. */
  readonly limit?: number;
  readonly name?: string;
  readonly onProgress?: (bytes: number) => void;
}

/** A file, or standard input for `-`. UTF-16 is refused: read as UTF-8, it would give a wrong result and no error. */
export async function* readChunks(
  path: string,
  { limit = Number.POSITIVE_INFINITY, name = nameOfFile(path), onProgress }: ReadOptions = {},
): AsyncGenerator<Buffer> {
  let [size, head] = [0, ""];
  try {
    if (path !== "-" && statSync(path).size > limit) throw new InputError(overLimit(name, limit));
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > limit) throw new InputError(overLimit(name, limit));
      if (head.length < 8) head += chunk.toString("hex", 0, 4);
      if (UTF_16.test(head)) throw new InputError(`${name} is UTF-16 text; save it as UTF-8`);
      onProgress?.(size);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${nameOfFile(path)}: ${describeFileError(error)}`);
  }
}

/** UTF-8 without its byte order mark. Anything else is refused, since it would be sent and written back damaged. */
export async function* readText(path: string, options?: ReadOptions): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const chunk of readChunks(path, options)) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw error instanceof TypeError ? new InputError(`${path} is not UTF-8 text; save it as UTF-8`) : error;
  }
}
