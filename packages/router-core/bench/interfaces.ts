// What `route`, `ask` and `defineRouter` cost on small and large inputs: node bench/interfaces.ts [PROMPTS.jsonl]
// The judge is a loopback mock that answers at once, so this is our own share. CPU time holds up on a busy machine.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { openJudge } from "@evenhand/jev-client";
import { startJevServer } from "@evenhand/jev-client/testing";
import { stringify } from "csv-stringify/sync";
import { readJsonLines } from "../../../scripts/json-lines.ts";
import { describeMachine, median } from "../../../scripts/measure.ts";
import { defineRouter } from "../src/index.ts";
import { EXAMPLES_FILE } from "../src/package-files.ts";

const CLI = process.env.EVENHAND_CLI ?? fileURLToPath(new URL("../bundle/evenhand.js", import.meta.url));
const LARGE = 20_000;
const REPORT_AT_EXIT = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

const prompts = readJsonLines<{ prompt: string }>(process.argv[2] ?? EXAMPLES_FILE).map(
  ({ prompt }) => prompt,
);
// Numbered, so that no row is another's copy in the journal.
const texts = Array.from({ length: LARGE }, (_, index) => `${prompts[index % prompts.length]} (${index})`);
const folder = mkdtempSync(join(tmpdir(), "evenhand-bench-"));
const server = await startJevServer();
const results: Record<string, object> = {};

function put(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function timeProcess(name: string, rounds: number, argsOf: (round: number) => string[]): Promise<void> {
  const runs: { wall: number; cpu: number; memory: number }[] = [];
  for (let round = 0; round < rounds; round++) {
    const startedAt = performance.now();
    const child = spawn(process.execPath, ["--import", REPORT_AT_EXIT, ...argsOf(round)], {
      env: { TYPESAFE_BASE_URL: server.url },
      stdio: ["ignore", "ignore", "pipe"],
    });
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
    if (code !== 0) throw new Error(stderr);
    const used = JSON.parse(stderr.trim().split("\n").at(-1) ?? "");
    runs.push({
      wall: performance.now() - startedAt,
      cpu: (used.userCPUTime + used.systemCPUTime) / 1000,
      memory: used.maxRSS / 1024,
    });
    server.requests.length = 0;
  }
  const middle = (key: "wall" | "cpu" | "memory"): number => Math.round(median(runs.map((run) => run[key])));
  results[name] = { ms: middle("wall"), "CPU ms": middle("cpu"), MB: middle("memory") };
}

async function timeCalls(
  name: string,
  count: number,
  call: (index: number) => Promise<unknown>,
): Promise<void> {
  await call(0);
  const [startedAt, cpu] = [performance.now(), process.cpuUsage()];
  for (let index = 0; index < count; index++) await call(index);
  const { user, system } = process.cpuUsage(cpu);
  const each = (ms: number): number => Number((ms / count).toFixed(3));
  results[name] = { ms: each(performance.now() - startedAt), "CPU ms": each((user + system) / 1000) };
}

const batch = put(
  "batch.jsonl",
  texts.map((prompt) => JSON.stringify({ prompt, afterChange: true })).join("\n"),
);
await timeProcess("a bare Node", 15, () => [put("empty.mjs", "")]);
await timeProcess("route, one prompt", 15, (round) => [CLI, "route", "--", texts[round] ?? ""]);
await timeProcess(`route --batch, ${LARGE} rows`, 1, () => [CLI, "route", "--batch", batch]);

const questions = put(
  "questions.json",
  '{"urgent": "Is it urgent?", "team": {"question": "Whose?", "options": ["a", "b", "c"]}}',
);
for (const [count, rounds] of [
  [10, 5],
  [LARGE, 1],
] as const) {
  const rows = put(
    "rows.csv",
    stringify([["id", "text"], ...texts.slice(0, count).map((each, id) => [id, each])]),
  );
  const args = (round: number): string[] => [
    CLI,
    "ask",
    rows,
    "--questions",
    questions,
    "--journal",
    join(folder, `${count}-${round}`),
  ];
  await timeProcess(`ask, ${count} rows`, rounds, args);
  await timeProcess(`ask, ${count} rows, from the journal`, rounds, args);
}

// In the process, so that the mock's time is not counted as ours.
const judge = openJudge({
  judge: {
    ask: ({ questions }) => ({
      answers: Object.fromEntries(Object.keys(questions).map((id) => [id, { choice: "no" }])),
    }),
  },
});
for (const size of [2, 7, 100]) {
  const routes = Object.fromEntries(
    Array.from({ length: size }, (_, index) => [`route${index}`, `Is it ${index}?`]),
  );
  const router = defineRouter({ routes, fallback: "none" });
  await timeCalls(`defineRouter, ${size} routes, a call`, 10_000 / size, (index) =>
    router.route(texts[index] ?? "", { judge }),
  );
  const long = texts.join("\n").slice(0, 1_000_000);
  if (size === 7) await timeCalls("defineRouter, 7 routes, 1 MB", 5, () => router.route(long, { judge }));
}

console.log(describeMachine());
console.table(results);
await server.close();
rmSync(folder, { recursive: true });
