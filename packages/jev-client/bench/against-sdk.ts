// jev-client beside the official SDK, interleaved, on loopback: node bench/against-sdk.ts [throughput|cold|stall]
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, realpathSync, statSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { describeMachine, median } from "../../../scripts/measure.ts";

const PACKAGE = join(import.meta.dirname, "..");
const REPLY = JSON.stringify({
  model: "jev-1.14.0",
  answers: {
    kind: {
      type: "choice",
      choice: "billing",
      confidence: 0.7,
      probabilities: { billing: 0.8, bug: 0.2, other: 0 },
    },
    urgency: { type: "score", score: 1.9, confidence: 0.85, probabilities: { 0: 0, 1: 0.1, 2: 0.9 } },
    refund: { type: "noul", noul: 0.9 },
  },
  usage: { input_tokens: 400, output_tokens: 70 },
});
const RESPONSE = `HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: ${REPLY.length}\r\n\r\n${REPLY}`;
// A bare socket with a canned reply: with Node's HTTP server, the faster client spends a fifth of its time waiting.
const server = createServer({ noDelay: true }, (socket) => {
  let received = "";
  socket.setEncoding("latin1").on("error", () => {});
  socket.on("data", (chunk) => {
    received += chunk;
    const length = Number(/content-length: (\d+)/i.exec(received)?.[1]);
    const headEnd = received.indexOf("\r\n\r\n");
    if (headEnd < 0 || received.length < headEnd + 4 + length) return;
    if (!received.startsWith("POST /stall")) socket.write(RESPONSE);
    received = "";
  });
}).listen(0, "127.0.0.1");
await once(server, "listening");

async function compare(measure: string, rounds: number): Promise<Record<string, number>> {
  if (process.argv[2] && process.argv[2] !== measure) return {};
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${measure}`;
  const samples = { ours: [] as [number, number][], sdk: [] as [number, number][] };
  for (let round = 0; round < rounds; round++) {
    for (const client of round % 2 ? (["ours", "sdk"] as const) : (["sdk", "ours"] as const)) {
      const { stdout } = await promisify(execFile)(process.execPath, [
        join(PACKAGE, "bench/contender.ts"),
        client,
        measure,
        url,
      ]);
      samples[client].push(JSON.parse(stdout));
    }
  }
  const medians = (at: 0 | 1): Record<string, number> =>
    row(median(samples.ours.map((sample) => sample[at])), median(samples.sdk.map((sample) => sample[at])));
  return {
    ...medians(0),
    ...Object.fromEntries(Object.entries(medians(1)).map(([name, value]) => [`${name}, by CPU`, value])),
  };
}

function row(ours: number, sdk: number): Record<string, number> {
  return { "jev-client": Math.round(ours), SDK: Math.round(sdk), ratio: +(ours / sdk).toFixed(2) };
}

function kilobytes(...folders: string[]): number {
  const files = folders.flatMap((folder) =>
    readdirSync(realpathSync(join(PACKAGE, folder)), { recursive: true, withFileTypes: true }),
  );
  return (
    files
      .filter((file) => file.isFile())
      .reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0) / 1000
  );
}

console.log(describeMachine());
console.table({
  "calls a second, 10 at once": await compare("throughput", 9),
  "import and first call, ms": await compare("cold", 30),
  "stalled server, timeout 1000, ms": await compare("stall", 3),
  "installed, kB": row(
    kilobytes("dist", "node_modules/undici", "node_modules/zod", "../ledger/dist"),
    kilobytes("node_modules/@typesafe-ai/sdk"),
  ),
});
server.close();
