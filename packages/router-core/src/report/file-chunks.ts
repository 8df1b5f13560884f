import { closeSync, createReadStream, openSync, readSync } from "node:fs";

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
type OnRead = (bytes: number) => void;

const CHUNK_BYTES = 256 * 1024;
/** Most files show what they are in their first lines. Little goes to a decoder at once, since it may swell. */
const SMALL_CHUNK_BYTES = 4 * 1024;

const spareBuffers: Buffer[] = [];

/** Blocking reads into buffers that are used again: there is nothing else to do meanwhile, and no garbage. */
function* plainChunks(path: string, size: number, onRead?: OnRead): Generator<Uint8Array> {
  const file = openSync(path, "r");
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (;;) {
      const length = readSync(file, buffer, 0, size, null);
      if (length === 0) return;
      onRead?.(length);
      yield buffer.subarray(0, length);
    }
  } finally {
    spareBuffers.push(buffer);
    closeSync(file);
  }
}

async function* gunzipped(path: string, onRead?: OnRead): AsyncGenerator<Uint8Array> {
  const [{ pipeline }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
  const file = createReadStream(path).on("data", ({ length }) => onRead?.(length));
  // An error of either stream ends the iteration too.
  yield* pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
}

async function* unzstded(path: string, onRead?: OnRead): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import("fzstd");
  const blocks: Uint8Array[] = [];
  const decoder = new Decompress((block) => blocks.push(block));
  for (const chunk of plainChunks(path, SMALL_CHUNK_BYTES, onRead)) {
    // A copy, since the decoder keeps what does not yet make a block.
    decoder.push(new Uint8Array(chunk));
    yield* blocks.splice(0);
  }
  decoder.push(new Uint8Array(), true);
  yield* blocks;
}

/** A transcript's text, unpacked if its host packed it. A chunk is valid until the next is asked for. */
export function chunksOf(path: string, { onRead, isPeek }: { onRead?: OnRead; isPeek?: boolean }): Chunks {
  if (/\.gz$/i.test(path)) return gunzipped(path, onRead);
  if (/\.zst$/i.test(path)) return unzstded(path, onRead);
  return plainChunks(path, isPeek ? SMALL_CHUNK_BYTES : CHUNK_BYTES, onRead);
}
