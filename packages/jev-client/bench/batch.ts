// askEach against a server that limits its rate and fails 3% of requests: node bench/batch.ts [all|0|1|2|kills] [ROWS] [RATE]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describeMachine } from "../../../scripts/measure.ts";
import { LIMITS, startLimitedServer } from "./batch/limited-server.ts";

const KILLS = 20;
const [only, rows, rate] = [
  process.argv[2] ?? "all",
  Number(process.argv[3] ?? 100_000),
  Number(process.argv[4] ?? 500),
];
const folder = mkdtempSync(join(tmpdir(), "batch-"));

/** What the job printed. It is killed a random moment after it has given `killAt` rows. */
async function runJob(url: string, journal: string, killAt = Number.POSITIVE_INFINITY) {
  const job = ["--expose-gc", join(import.meta.dirname, "batch/job.ts"), url, `${rows}`, journal];
  const child = spawn(process.execPath, job, { stdio: ["ignore", "pipe", "inherit"] });
  const printed: { done: number; wrong: number; mb?: number }[] = [];
  createInterface(child.stdout).on("line", (line) => {
    printed.push(JSON.parse(line));
    if ((printed.at(-1)?.done ?? 0) >= killAt) setTimeout(() => child.kill("SIGKILL"), Math.random() * 200);
  });
  await once(child, "close");
  return { ...printed.at(-1), heapMb: printed.flatMap(({ mb }) => mb ?? []).join(" ") };
}

console.log(describeMachine());
for (const limit of LIMITS.filter((_, index) => only === "all" || only === `${index}`)) {
  const server = await startLimitedServer(limit, rate, rows);
  const start = performance.now();
  const { done, wrong, heapMb } = await runJob(server.url, join(folder, `${limit}.jsonl`));
  const seconds = (performance.now() - start) / 1000;
  const { refused, failed } = server.counts;
  const shareOfRate = ((rows + failed) / seconds / rate).toFixed(3);
  console.log(limit, { done, wrong, seconds: Math.round(seconds), shareOfRate, refused, failed, heapMb });
  server.close();
}
if (only === "all" || only === "kills") {
  const server = await startLimitedServer(LIMITS[0], rate, rows);
  const journal = join(folder, "killed.jsonl");
  for (let kill = 1; kill <= KILLS; kill++) await runJob(server.url, journal, (rows * kill) / (KILLS + 1));
  const { done, wrong, heapMb } = await runJob(server.url, journal);
  const keys = readFileSync(journal, "utf8").match(/"key":"\w+"(?=.*\}$)/gm) ?? [];
  const askedAgain = server.answered.filter((times) => times > 1).length;
  console.log(`${KILLS} kills`, {
    done,
    wrong,
    journalled: keys.length,
    distinct: new Set(keys).size,
    askedAgain,
    heapMb,
  });
  server.close();
}
rmSync(folder, { recursive: true });
