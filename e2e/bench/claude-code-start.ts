// A whole `claude -p` run with Cockpit switched off, against one with no plugin:
// pnpm e2e node e2e/bench/claude-code-start.ts [FOLDER…]. Each FOLDER is another build of the plugin, to compare.
import { describeMachine, median } from "../../scripts/measure.ts";
import { createClaudeWorld, PLUGIN_FOLDER } from "../claude-code/host.ts";
import { runToEnd } from "../support/processes.ts";

const ROUNDS = 15;
const TIMED = 'TIMEFORMAT="%R %U %S"; time claude -p Go --model sonnet "$@"';

const world = await createClaudeWorld();
try {
  const folders = [["Cockpit", PLUGIN_FOLDER], ...process.argv.slice(2).map((folder) => [folder, folder])];
  const arms = [["no plugin"], ...folders].map(([name, folder]) => ({ name, folder, clock: [], cpu: [] }));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { folder, clock, cpu } of round % 2 ? arms.toReversed() : arms) {
      const flags = folder ? ["--plugin-dir", folder] : [];
      const { stderr, code } = await runToEnd(world, ["bash", "-c", TIMED, "bash", ...flags]);
      if (code !== 0) throw new Error(stderr);
      // The first round fills the host's caches.
      if (round === 0) continue;
      const [real, user, system] = stderr.trim().split(/\s/).slice(-3).map(Number);
      clock.push(real * 1000);
      cpu.push((user + system) * 1000);
    }
  }
  const timesBare = (arm, kind) => Number((median(arm[kind]) / median(arms[0][kind])).toFixed(2));
  console.log(describeMachine());
  console.table(
    arms.map((arm) => ({
      name: arm.name,
      ms: Math.round(median(arm.clock)),
      times: timesBare(arm, "clock"),
      "CPU ms": Math.round(median(arm.cpu)),
      "CPU times": timesBare(arm, "cpu"),
    })),
  );
} finally {
  await world.close();
}
