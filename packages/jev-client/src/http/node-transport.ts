import { type Connection, openConnections } from "./connections.ts";
import { JevError } from "./jev-error.ts";
import {
  type Environment,
  type HttpRequest,
  type HttpResponse,
  isFailure,
  patienceWithFailure,
  responseTooLarge,
  type Transport,
} from "./transport.ts";

/** The settings of `createNodeTransport`. */
export interface NodeTransportOptions {
  /** Where the proxy variables and `NODE_TLS_REJECT_UNAUTHORIZED` are read. Default `process.env`. */
  readonly env?: Environment;
}

type Received = Omit<HttpResponse, "body"> & { readonly bytes: Buffer };

const ACCEPTED_ENCODINGS = "gzip, deflate, br";
const MAX_BUFFER_BYTES = 2 ** 31 - 1;
const decoder = new TextDecoder();

/** The limit holds for what comes out, so a small reply cannot fill the memory. zstd needs Node 22.15. */
async function decompress(bytes: Buffer, encoding: string, request: HttpRequest): Promise<Buffer> {
  const name = encoding.trim().toLowerCase();
  if (name === "identity" || bytes.length === 0) return bytes;
  const zlib = await import("node:zlib");
  const other = name === "br" ? zlib.brotliDecompressSync : name === "zstd" && zlib.zstdDecompressSync;
  const maxOutputLength = Math.min(Math.floor(request.maxResponseBytes), MAX_BUFFER_BYTES);
  try {
    return (other || zlib.unzipSync)(bytes, { maxOutputLength });
  } catch (error) {
    if ((error as { code?: string }).code === "ERR_BUFFER_TOO_LARGE") throw responseTooLarge(request);
    throw new JevError("invalid_response", "The reply has a Content-Encoding, and cannot be decompressed.");
  }
}

function dispatch(connection: Connection, path: string, request: HttpRequest): Promise<Received> {
  return new Promise((resolve, reject) => {
    const { method, body, signal } = request;
    const startedAt = Date.now();
    const chunks: Buffer[] = [];
    const headers: Record<string, string> = {};
    let status = 0;
    let size = 0;
    let patience: ReturnType<typeof setTimeout> | undefined;

    function finish(): Received {
      clearTimeout(patience);
      signal.removeEventListener("abort", abort);
      return { status, headers, bytes: Buffer.concat(chunks) };
    }
    function breakOff(error?: unknown): void {
      const received = finish();
      if (isFailure(status) && !signal.aborted) resolve(received);
      else reject(error);
      // Not from inside undici's parser.
      queueMicrotask(connection.destroy);
    }
    const abort = (): void => breakOff(signal.reason);
    signal.addEventListener("abort", abort);

    const sent = { "accept-encoding": ACCEPTED_ENCODINGS, ...request.headers };
    connection.client.dispatch(
      { path, method, headers: sent, body },
      {
        onRequestStart() {},
        onResponseStart(_, code, received) {
          status = code;
          for (const name in received) headers[name] = String(received[name]);
          if (isFailure(status)) patience = setTimeout(breakOff, patienceWithFailure(request, startedAt));
        },
        onResponseData(controller, chunk) {
          size += chunk.length;
          if (size > request.maxResponseBytes) controller.abort(responseTooLarge(request));
          else chunks.push(chunk);
        },
        onResponseEnd() {
          if (size > request.maxResponseBytes) return;
          resolve(finish());
          connection.release();
        },
        onResponseError: (_, error) => breakOff(error),
      },
    );
  });
}

/**
 * A keep-alive transport over undici, which loads on the first request. Neither an idle connection nor a request
 * whose signal has fired holds the process open.
 */
export function createNodeTransport({ env = process.env }: NodeTransportOptions = {}): Transport {
  const origins = new Map<string, Promise<() => Connection>>();
  /** Nearly every request goes where the last one went. */
  let latest: { url: string; path: string; take: () => Connection } | undefined;

  async function routeTo(url: string): Promise<NonNullable<typeof latest>> {
    const target = new URL(url);
    const opening = origins.get(target.origin) ?? openConnections(target, env);
    origins.set(target.origin, opening);
    latest = { url, path: target.pathname + target.search, take: await opening };
    return latest;
  }

  return async (request) => {
    const { path, take } = latest?.url === request.url ? latest : await routeTo(request.url);
    request.signal.throwIfAborted();
    const { status, headers, bytes } = await dispatch(take(), path, request);
    const encoding = headers["content-encoding"];
    try {
      const body = decoder.decode(encoding ? await decompress(bytes, encoding, request) : bytes);
      return { status, headers, body };
    } catch (error) {
      if (isFailure(status)) return { status, headers, body: "" };
      throw error;
    }
  };
}
