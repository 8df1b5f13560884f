import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import zlib from "node:zlib";
import { play, type ReceivedRequest, type Script } from "./play-script.ts";
import { misuse, Refusal, readRequest } from "./read-request.ts";

/** Picks the script for a valid request when none is queued. */
export type Respond = (request: ReceivedRequest) => Script | Promise<Script>;

/** The settings of `startJevServer`. */
export interface JevServerOptions {
  /** If set, requests need this key. */
  readonly apiKey?: string;
  /** Default true, as at TypeSafe. A local server with one model needs none. */
  readonly needsModel?: boolean;
  readonly respond?: Respond;
}

/** A running test server. Close it when the test ends. */
export interface JevServer {
  readonly url: string;
  /** Every request, the refused ones too. */
  readonly requests: ReceivedRequest[];
  /** Each script answers one valid request, in order, before `respond` is asked. */
  enqueue(...scripts: Script[]): void;
  respondWith(respond: Respond): void;
  close(): Promise<void>;
}

const MAX_BODY_BYTES = 32 * 1024 * 1024;
const ASK_ROUTE = /^(?:\/api|\/typesafe)?\/v1\/systemone$|^\/api\/alpha\/decisions$/;

function decode(bytes: Buffer, encoding = "identity"): Buffer {
  if (bytes.length > MAX_BODY_BYTES) throw new Refusal(413, "Request body too large");
  if (encoding === "identity") return bytes;
  const inflate =
    encoding === "gzip" ? zlib.gunzipSync : encoding === "zstd" ? zlib.zstdDecompressSync : undefined;
  if (!inflate) throw new Refusal(415, "Unsupported content encoding");
  return inflate(bytes, { maxOutputLength: MAX_BODY_BYTES });
}

/** The JSON of a request, and its files if it came as a form. */
async function readBody(
  sent: Buffer,
  headers: IncomingHttpHeaders,
): Promise<{ text: string; form?: FormData }> {
  const { "content-encoding": encoding, "content-type": type = "" } = headers;
  const bytes = decode(sent, encoding);
  if (!type.startsWith("multipart/form-data")) return { text: bytes.toString() };
  const reading = new Response(new Uint8Array(bytes), { headers: { "content-type": type } }).formData();
  const form = await reading.catch(() => Promise.reject(misuse("The form cannot be read.")));
  return { text: String(form.get("request")), form };
}

/** A System One server on loopback. It refuses what the service refuses, and otherwise answers as scripted. */
export async function startJevServer(options: JevServerOptions = {}): Promise<JevServer> {
  const { apiKey, needsModel = true } = options;
  let respond: Respond = options.respond ?? (() => ({}));
  const requests: ReceivedRequest[] = [];
  const queue: Script[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "", url: path = "", headers } = incoming;
    const request = { method, path, headers, text: "", state: undefined, model: undefined, questions: [] };
    try {
      const bytes = await buffer(incoming);
      requests.push(request);
      const { text, form } = await readBody(bytes, headers);
      request.text = text;
      const [route = ""] = path.split("?");
      const isAsk = method === "POST" && ASK_ROUTE.test(route);
      if (!isAsk && !(method === "GET" && route.endsWith("/v1/models"))) throw new Refusal(404, "Not Found");
      if (apiKey !== undefined && headers.authorization !== `Bearer ${apiKey}`) {
        const detail = { error_type: "authentication_error", message: "The API key is missing or wrong." };
        throw new Refusal(headers.authorization ? 401 : 403, detail);
      }
      if (isAsk) Object.assign(request, await readRequest(request, form, needsModel));
      const script = queue.shift() ?? (await respond(request));
      if (script.delayMs) await sleep(script.delayMs, undefined, { ref: false });
      play(script, request, response);
    } catch (error) {
      const { status, detail } = error instanceof Refusal ? error : { status: 500, detail: String(error) };
      play({ status, body: { detail } }, request, response);
    }
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    enqueue: (...scripts) => void queue.push(...scripts),
    respondWith(next) {
      respond = next;
    },
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
