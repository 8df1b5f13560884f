import { JevError } from "./jev-error.ts";
import { type HttpRequest, responseTooLarge } from "./transport.ts";

export const ACCEPTED_ENCODINGS = "gzip, deflate, br";
const MAX_BUFFER_BYTES = 2 ** 31 - 1;

/** The limit holds for what comes out, so a small reply cannot fill the memory. zstd needs Node 22.15. */
export async function decompress(bytes: Buffer, encoding: string, request: HttpRequest): Promise<Buffer> {
  const name = encoding.trim().toLowerCase();
  if (name === "identity" || bytes.length === 0) return bytes;
  const { default: zlib } = await import("node:zlib");
  const inflate = new Map<string, (bytes: Buffer, options: { maxOutputLength: number }) => Buffer>([
    ["gzip", zlib.gunzipSync],
    ["x-gzip", zlib.gunzipSync],
    ["deflate", zlib.inflateSync],
    ["br", zlib.brotliDecompressSync],
    ["zstd", zlib.zstdDecompressSync],
  ]).get(name);
  if (!inflate)
    throw new JevError("invalid_response", `The reply's Content-Encoding is none of ${ACCEPTED_ENCODINGS}.`);
  try {
    return inflate(bytes, {
      maxOutputLength: Math.min(Math.floor(request.maxResponseBytes), MAX_BUFFER_BYTES),
    });
  } catch (error) {
    if ((error as { code?: string }).code === "ERR_BUFFER_TOO_LARGE") throw responseTooLarge(request);
    throw new JevError("invalid_response", `The reply says that it is ${name}, but cannot be decompressed.`);
  }
}
