// What the router adds inside the real hosts: pnpm e2e node e2e/bench/router.ts [claude-code|omp] [FILE]
// FILE is JSON Lines with `prompt`. Each turn writes a file and runs a failing check, so every prompt follows a change.
// A prompt's time runs until the model receives its request, a tool call's from a reply to the next request, and a turn's
// end from the last request to the host's report of it. The arms take turns, and each is compared with no plugin.
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { EXAMPLES_FILE } from "../../packages/router-core/src/package-files.ts";
import { readJsonLines } from "../../scripts/json-lines.ts";
import { describeMachine, median } from "../../scripts/measure.ts";
import * as claude from "../claude-code/host.ts";
import * as omp from "../omp/host.ts";
import { put, ROOT } from "../support/sandbox.ts";

const ARMS = ["no plugin", "off", "builtin", "haiku", "haiku protect"];
const MOMENTS = ["prompt", "edit", "check", "turn's end"];
/** A real model takes longer over its first reply. Work that a prompt starts in the background has this long. */
const THINKING_MS = 200;

const HOSTS = {
  async "claude-code"() {
    const world = await claude.createClaudeWorld();
    world.model.complete = claude.picking(() => "no");
    const open = (arm) => {
      const session = world.start(
        arm === "no plugin"
          ? { plugins: [] }
          : { options: { startMode: arm.split(" ")[0], gateMode: arm.split(" ")[1] ?? "off" } },
      );
      return { ...session, prompt: session.say };
    };
    return { world, open, write: world.write, bash: claude.bash };
  },
  async omp() {
    const world = await omp.createOmpWorld();
    world.model.pick = () => "no";
    omp.withThinkingModels(world);
    const open = async (arm) => {
      // The gate reads its file at each prompt, so each arm has a folder of its own.
      const folder = join(world.root, arm);
      world.env.OMP_JEV_GATE_CONFIG = join(folder, "jev-gate.json");
      put(world.env.OMP_JEV_GATE_CONFIG, { mode: arm.split(" ")[1] ?? "off", fallback: "continue" });
      put(join(folder, "cockpit.json"), { startMode: arm === "no plugin" ? "off" : arm.split(" ")[0] });
      const session = await world.startRpc([
        "--no-extensions",
        ...(arm === "no plugin" ? [] : ["-e", join(ROOT, "packages/omp-gate")]),
      ]);
      // The options are read as the session starts, which a first turn outlasts.
      await session.prompt("hello");
      return session;
    };
    return { world, open, write: omp.write, bash: (command) => ["bash", { command }] };
  },
};

const [only, file = EXAMPLES_FILE] = process.argv.slice(2);
const prompts = readJsonLines(file)
  .slice(0, 60)
  .map(({ prompt }) => prompt)
  .filter((prompt) => !prompt.startsWith("/"));
console.log(describeMachine());
for (const name of only ? [only] : Object.keys(HOSTS)) {
  const { world, open, write, bash } = await HOSTS[name]();
  try {
    const runner = join(world.root, "bin/vitest");
    put(
      runner,
      `#!/bin/sh\necho "FAIL  cart.spec.ts > case $$\nAssertionError: expected $$ to be 0\n Tests  1 failed | 4 passed (5)"\n`,
    );
    chmodSync(runner, 0o755);
    execFileSync("git", ["init", "--quiet"], { cwd: world.project, env: world.env });
    const arms = [];
    for (const arm of ARMS) arms.push({ arm, session: await open(arm), rows: [] });
    for (const [round, prompt] of prompts.entries()) {
      for (const [index] of arms.entries()) {
        const { session, rows } = arms[(round + index) % arms.length];
        world.model.requests.length = 0;
        const start = performance.now();
        let thought = 0;
        const think = async () => {
          await sleep(THINKING_MS);
          thought = performance.now();
          return [write(`page-${round}.ts`)];
        };
        await session.prompt(prompt, think, [bash("vitest run")]);
        rmSync(join(world.project, `page-${round}.ts`));
        const [first, second, third] = world.model.requests.map(({ receivedAt }) => receivedAt);
        rows.push([first - start, second - thought, third - second, session.endedAt() - third]);
      }
    }
    const [{ rows: bare }] = arms;
    const cells = (rows) =>
      MOMENTS.map((moment, at) => [
        moment,
        +median(rows.map((row, round) => row[at] - (rows === bare ? 0 : bare[round][at]))).toFixed(1),
      ]);
    console.log(
      `${name}, ${prompts.length} turns: median milliseconds with no plugin, and added in each mode`,
    );
    console.table(Object.fromEntries(arms.map(({ arm, rows }) => [arm, Object.fromEntries(cells(rows))])));
  } finally {
    await world.close();
  }
}
