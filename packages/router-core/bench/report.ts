// `evenhand report` beside ccusage, offline, on the same transcripts.
// usage: node bench/report.ts CCUSAGE FOLDER…
// CCUSAGE is its `src/cli.js`, installed outside this repository. Each FOLDER holds `projects/`, as ~/.claude does.
import { spawnSync } from "node:child_process";
import { globSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { describeMachine, median } from "../../../scripts/measure.ts";

const CLI = join(import.meta.dirname, "../bundle/evenhand.js");
const ROUNDS = Number(process.env.ROUNDS ?? 5);
const PEAK = `--import=data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))`;

const [ccusage, ...folders] = process.argv.slice(2).map((path) => resolve(path));
if (!ccusage || folders.length === 0) throw new Error("usage: node bench/report.ts CCUSAGE FOLDER…");
const HOME = mkdtempSync(join(tmpdir(), "evenhand-bench-"));

/** The shell's `time` also counts ccusage's native child. */
function run(
  folder: string,
  args: string[],
): { wall: number; cpu: number; peak: number; result: Record<string, Record<string, number>> } {
  const { stdout, stderr, status } = spawnSync(
    "bash",
    ["-c", 'time "$@"', "bash", process.execPath, ...args],
    {
      env: { HOME, CLAUDE_CONFIG_DIR: folder, TIMEFORMAT: "%R %U %S", PATH: process.env.PATH },
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    },
  );
  if (status !== 0) throw new Error(stderr);
  const [peak = 0, wall = 0, user = 0, system = 0] = ["0", ...stderr.trim().split(/\s+/)]
    .slice(-4)
    .map(Number);
  return { wall, cpu: user + system, peak: peak / 1024, result: JSON.parse(stdout) };
}

function compare(folder: string, theirs: string): Record<string, string | number> {
  const files = globSync(join(folder, "projects/**/*.jsonl"));
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: run(folder, [PEAK, CLI, "report", "--json"]),
    theirs: run(folder, [theirs, "claude", "daily", "--offline", "--json"]),
  }));
  const middle = (pick: (round: (typeof rounds)[number]) => number): number =>
    Number(median(rounds.map(pick)).toFixed(2));
  return {
    files: files.length,
    MB: Math.round(files.reduce((sum, path) => sum + statSync(path).size, 0) / 1024 ** 2),
    "report, s": middle(({ ours }) => ours.wall),
    "ccusage, s": middle(({ theirs }) => theirs.wall),
    "time ratio": middle(({ ours, theirs }) => ours.wall / theirs.wall),
    "CPU ratio": middle(({ ours, theirs }) => ours.cpu / theirs.cpu),
    "report's peak, MB": Math.round(middle(({ ours }) => ours.peak)),
    "report's tokens": middle(({ ours }) => ours.result.tokens?.total ?? 0),
    "ccusage's tokens": middle(({ theirs }) => theirs.result.totals?.totalTokens ?? 0),
  };
}

try {
  console.log(describeMachine());
  console.table(folders.map((folder) => compare(folder, ccusage)));
} finally {
  rmSync(HOME, { recursive: true, force: true });
}
