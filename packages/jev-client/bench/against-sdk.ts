// jev-client beside the official SDK, interleaved, on loopback: node bench/against-sdk.ts
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, realpathSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { describeMachine, median } from "../../../scripts/measure.ts";

const PACKAGE = join(import.meta.dirname, "..");
// A canned reply, because the test server's own checks would be most of what is measured.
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
const server = createServer((request, response) => {
  if (request.url?.startsWith("/stall")) return;
  request.resume().on("end", () => response.setHeader("content-type", "application/json").end(REPLY));
}).listen(0, "127.0.0.1");
await once(server, "listening");

async function compare(measure: string, rounds: number): Promise<Record<string, number>> {
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${measure}`;
  const samples = { ours: [] as number[], sdk: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    for (const client of round % 2 ? (["ours", "sdk"] as const) : (["sdk", "ours"] as const)) {
      const { stdout } = await promisify(execFile)(process.execPath, [
        join(PACKAGE, "bench/contender.ts"),
        client,
        measure,
        url,
      ]);
      samples[client].push(Number(stdout));
    }
  }
  return row(median(samples.ours), median(samples.sdk));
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
  "calls a second, 10 at once": await compare("throughput", 7),
  "import and first call, ms": await compare("cold", 30),
  "stalled server, timeout 1000, ms": await compare("stall", 3),
  "installed, kB": row(kilobytes("dist", "node_modules/undici"), kilobytes("node_modules/@typesafe-ai/sdk")),
});
server.close().closeAllConnections();
