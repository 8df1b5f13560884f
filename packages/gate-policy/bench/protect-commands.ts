// Usage: node packages/gate-policy/bench/protect-commands.ts FOLDER
// Classifies the shell commands in the Claude Code transcripts under FOLDER, one subfolder a source. None is run.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeMachine, timeSync } from "../../../scripts/measure.ts";
import { changesOf } from "../src/loss/changes.ts";
import { destroys, mayLoseWork } from "../src/loss/fate.ts";
import { UNPARSED } from "../src/shell/call.ts";
import { isReadOnlyCommand } from "../src/shell/read-only-command.ts";
import { traceCommand } from "../src/shell/trace.ts";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder of transcripts.");

function blocksOf(line: string): { id?: string; name?: string; input?: { command?: unknown } }[] {
  try {
    return [JSON.parse(line).message.content].flat();
  } catch {
    return [];
  }
}

// A resumed conversation repeats its earlier calls, so each id counts once.
const commands = new Map<unknown, string>();
const sources = new Set<string | undefined>();
for (const file of globSync("**/*.jsonl", { cwd: folder }))
  for (const line of readFileSync(join(folder, file), "utf8").split("\n"))
    for (const { id, name, input } of line.includes('"Bash"') ? blocksOf(line).filter(Boolean) : []) {
      if (name !== "Bash" || typeof input?.command !== "string") continue;
      commands.set(id, input.command);
      sources.add(file.split("/")[0]);
    }

const counts: Record<string, number> = {};
const times = Array.from(commands.values(), (command) => {
  const start = { cwd: "/project", home: "/home/someone" };
  // The least of three, so that a busy machine does not show as a slow command.
  const ms = Math.min(...[1, 2, 3].map(() => timeSync(() => changesOf(traceCommand(command, start)))));
  const calls = traceCommand(command, start);
  const changes = changesOf(calls);
  const facts = {
    "read-only": isReadOnlyCommand(command),
    "makes us look": changes.some(mayLoseWork),
    "… for more than an overwritten file": changes.some(
      (change) => mayLoseWork(change) && change.does !== "overwrite",
    ),
    "target cannot be worked out": changes.some((change) => destroys(change) && change.isGuess),
    "not parsed": calls.some(({ program }) => program === UNPARSED),
  };
  for (const [name, isSo] of Object.entries(facts)) counts[name] = (counts[name] ?? 0) + Number(isSo);
  return ms;
}).sort((a, b) => a - b);

console.log(`${commands.size} commands from ${sources.size} sources`);
for (const [name, count] of Object.entries(counts))
  console.log(`${name}: ${count} (${((100 * count) / commands.size).toFixed(2)}%)`);
const at = (share: number): string =>
  `${(1000 * (times[Math.floor(share * (times.length - 1))] ?? 0)).toFixed(0)} µs`;
console.log(`reading a command: median ${at(0.5)}, p99 ${at(0.99)}, longest ${at(1)}`);
console.log(describeMachine());
