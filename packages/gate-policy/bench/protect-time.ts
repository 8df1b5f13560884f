// Usage: node packages/gate-policy/bench/protect-time.ts [FILES]
// What the checks add to a call, in a throw-away repository of 50,000 files. No command is run.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeMachine, median, timeAsync } from "../../../scripts/measure.ts";
import { nodeWorkspace } from "../src/loss/node-workspace.ts";
import type { PendingCall } from "../src/rules/rule.ts";
import { createGuards } from "../test/loss/guards.ts";

const files = Number(process.argv[2] ?? 50_000);
const root = mkdtempSync(join(tmpdir(), "protect-time-"));
const git = (...args: string[]): unknown =>
  execFileSync(
    "git",
    ["-c", "user.name=T", "-c", "user.email=t@example.invalid", "-c", "gc.auto=0", ...args],
    { cwd: root },
  );
const pathOf = (at: number): string => `packages/p${at % 50}/src/d${at % 2000}/f${at}.ts`;
function put(path: string, text: string): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

const rules = [
  { name: "migrations", paths: ["db/migrations/**"] },
  { name: "publishing", commands: ["npm publish", "terraform apply"] },
];
const shell = (command: string): [string, Partial<PendingCall>] => [command, { command }];
const ORDINARY = [
  ...["git status --short | head", "npm test 2>&1 | tail -20", "node build.js > out.log"].map(shell),
  ["an edit", { tool: "edit", writes: [pathOf(7)] }] as const,
];
const LOOKS = [
  ...["rm notes0.txt", "rm -f *.txt", "rm -rf packages/p1", "git clean -fd", "git reset --hard"],
  ...["git reset --hard && git clean -fd", "find . -name '*.txt' -delete", 'rm -rf "$UNKNOWN"'],
].map(shell);

try {
  for (let at = 0; at < files; at++) put(pathOf(at), `export const n = ${at % 100};\n`);
  // Git reads a file again if it is as new as the index.
  await sleep(1100);
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "first");
  for (let at = 0; at < 20; at++) for (const path of [pathOf(at), `notes${at}.txt`]) put(path, "work\n");

  const guards = createGuards({ workspace: nodeWorkspace(root) });
  await guards.started({ id: "first", tool: "bash", input: {}, command: "make" });
  guards.finished("first");
  const rows = [];
  for (const [cases, rounds] of [
    [ORDINARY, 300],
    [LOOKS, 15],
  ] as const)
    for (const [name, fields] of cases) {
      const call = { id: name, tool: "bash", input: {}, ...fields };
      const times: number[] = [];
      let isAsked = false;
      for (let round = 0; round < rounds; round++)
        times.push(
          await timeAsync(async () => {
            isAsked = (await guards.check(call, { rules })).length > 0;
            if (!isAsked) await guards.started(call);
            guards.finished(call.id);
          }),
        );
      rows.push({
        name,
        isAsked,
        "median, ms": +median(times).toFixed(2),
        "least, ms": +Math.min(...times).toFixed(2),
      });
    }
  const status: number[] = [];
  for (let round = 0; round < 15; round++)
    status.push(await timeAsync(async () => git("status", "--porcelain")));
  console.table(rows);
  console.log(`git status itself: ${median(status).toFixed(0)} ms. ${describeMachine()}`);
} finally {
  rmSync(root, { recursive: true });
}
