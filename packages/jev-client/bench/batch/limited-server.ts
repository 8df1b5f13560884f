import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const LATENCY_MS = 30;
const FAILING_SHARE = 0.03;

/** How the server counts, and whether a 429 says how long to wait. */
export const LIMITS = ["bucket", "bucket, Retry-After", "window, Retry-After"] as const;

export interface LimitedServer {
  readonly url: string;
  readonly counts: { refused: number; failed: number };
  /** How often each row has been answered. */
  readonly answered: Uint8Array;
  close(): void;
}

/** The answer that a row's number must get, so that a mixed-up answer shows. */
export const probabilityFor = (row: number): number => (row % 101) / 100;

/** Admits `rate` requests a second, from a bucket that holds a tenth of a second's, or in each second of the clock. */
export async function startLimitedServer(limit: string, rate: number, rows: number): Promise<LimitedServer> {
  const counts = { refused: 0, failed: 0 };
  const answered = new Uint8Array(rows);
  let [room, last] = [rate / 10, performance.now()];

  function admits(): boolean {
    const now = performance.now();
    if (limit.startsWith("bucket")) room = Math.min(rate / 10, room + ((now - last) * rate) / 1000);
    else if (Math.floor(now / 1000) > Math.floor(last / 1000)) room = rate;
    last = now;
    return room >= 1 && room-- > 0;
  }

  const server = createServer(async (request, response) => {
    const row = Number(/ticket (\d+)/.exec(await text(request).catch(() => ""))?.[1]);
    if (!admits()) {
      counts.refused += 1;
      return response.writeHead(429, limit.endsWith("Retry-After") ? { "retry-after": "1" } : {}).end();
    }
    const fails = Math.random() < FAILING_SHARE;
    if (fails) counts.failed += 1;
    else answered[row] = (answered[row] ?? 0) + 1;
    const reply = {
      answers: { urgent: { type: "noul", noul: probabilityFor(row) } },
      usage: { input_tokens: 300 },
    };
    setTimeout(() => response.writeHead(fails ? 503 : 200).end(JSON.stringify(reply)), LATENCY_MS);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, counts, answered, close: () => server.close().closeAllConnections() };
}
