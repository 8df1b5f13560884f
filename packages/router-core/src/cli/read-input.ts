import { createReadStream, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { isTooLarge, MAX_PROMPT_BYTES } from "../prompt/take-in.ts";
import { describeFileError, InputError } from "./input-error.ts";

const MEGABYTE = 1024 * 1024;
export const MAX_FILE_BYTES: number = 200 * MEGABYTE;
const overLimit = (what: string, limit: number): string =>
  `${what} is over the limit of ${limit / MEGABYTE} MB`;

export const PROMPT_TOO_LARGE: string = overLimit("the prompt", MAX_PROMPT_BYTES);
export const LINE_TOO_LONG: string = overLimit("the line", MAX_FILE_BYTES);
export const nameOfFile = (path: string): string => (path === "-" ? "stdin" : path);

interface ReadOptions {
  /** In bytes. A larger file is refused unread, and a pipe when it gets there. */
  readonly limit?: number;
  readonly name?: string;
  readonly onProgress?: (bytes: number) => void;
}

/** A file, or standard input for `-`. */
export async function* readChunks(
  path: string,
  { limit = Number.POSITIVE_INFINITY, name = nameOfFile(path), onProgress }: ReadOptions,
): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    if (path !== "-" && statSync(path).size > limit) throw new InputError(overLimit(name, limit));
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > limit) throw new InputError(overLimit(name, limit));
      onProgress?.(size);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${nameOfFile(path)}: ${describeFileError(error)}`);
  }
}

/** A byte order mark, or a NUL beside each of the first two letters. */
const UTF_16 = /^(?:fffe|feff|(?:(?!00)..00){2}|(?:00(?!00)..){2})/;

/** Read as UTF-8, UTF-16 would give a wrong result and no error. One message serves the whole input. */
export async function* refusingUtf16(name: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let head = "";
  for await (const chunk of chunks) {
    if (head.length < 8) head += chunk.toString("hex", 0, 4);
    if (UTF_16.test(head)) throw new InputError(`${name} is UTF-16 text; save it as UTF-8`);
    yield chunk;
  }
}

/** UTF-8 without its byte order mark. Anything else is refused, since it would be sent and written back damaged. */
export async function* decodeText(name: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const chunk of refusingUtf16(name, chunks)) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw error instanceof TypeError ? new InputError(`${name} is not UTF-8 text; save it as UTF-8`) : error;
  }
}

/** The words on the command line, or else standard input. */
export async function readPrompt(words: readonly string[]): Promise<string> {
  if (words.length === 0 && process.stdin.isTTY)
    throw new InputError("give a prompt, as an argument or on stdin");
  if (words.length === 0 || (words.length === 1 && words[0] === "-")) {
    const chunks = readChunks("-", { limit: MAX_PROMPT_BYTES, name: "the prompt" });
    return new TextDecoder().decode(await buffer(refusingUtf16("the prompt", chunks)));
  }
  const prompt = words.join(" ");
  if (isTooLarge(prompt)) throw new InputError(PROMPT_TOO_LARGE);
  return prompt;
}
