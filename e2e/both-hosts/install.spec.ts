// The README's install lines, as written, in a fresh clone.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bash, createClaudeWorld } from "../claude-code/host.ts";
import { createOmpWorld, judge, write } from "../omp/host.ts";
import { runToEnd } from "../support/processes.ts";
import { serveRegistry } from "../support/registry.ts";
import { snapshotRepository } from "../support/repository.ts";
import { put, ROOT } from "../support/sandbox.ts";

const SEARCH = "Find all callers of the old logger";

async function install(world, program) {
  const lines = readFileSync(join(ROOT, "README.md"), "utf8").split("\n");
  const line = lines.find((each) => each.startsWith(`${program} plugin install `));
  const clone = join(world.root, "a clone");
  execFileSync("git", ["clone", "--quiet", snapshotRepository(world.root), clone]);
  const { code, stdout, stderr } = await runToEnd({ ...world, project: clone }, ["bash", "-c", line]);
  expect([code, stdout], stderr).toEqual([0, expect.not.stringContaining("not yet set")]);
  execFileSync("git", ["init", "--quiet"], { cwd: world.project, env: world.env });
  put(join(world.project, "notes.md"), "The person's own, and not committed.");
}

test.each(["claude-code", "claude-code-oldest"])(
  "one line leaves the router and protect on in %s",
  async (host) => {
    const world = await createClaudeWorld(host);
    onTestFinished(world.close);
    await install(world, "claude");
    const { lines } = await world
      .start({ plugins: [], options: null })
      .say(SEARCH, [world.write("free")], [bash("git clean -fd")]);
    expect([lines, world.has("free"), world.has("notes.md")]).toEqual([
      ["Cockpit router: scout"],
      true,
      true,
    ]);
  },
);

test("one line leaves the router and protect on in OMP, and enforce can be turned on", async () => {
  const world = await createOmpWorld();
  onTestFinished(world.close);
  rmSync(world.configPath);
  world.env.NPM_CONFIG_REGISTRY = await serveRegistry(world);
  await install(world, "omp");
  // Given a folder in place of a git URL, Bun installs the workspace's tools too, which is 500 MB.
  const isInstalled = (name) => existsSync(join(world.home, ".omp/plugins/node_modules", name));
  expect(["strip-json-comments", "vitest"].map(isInstalled)).toEqual([true, false]);
  // Bun fetches a missing package at run time, which would hide a dependency that the install left out.
  delete world.env.NPM_CONFIG_REGISTRY;
  rmSync(join(world.home, ".bun"), { recursive: true, force: true });

  await world.print("Tidy up", [[["bash", { command: "git clean -fd" }]]], []);
  expect([world.model.requests.length, world.has("notes.md")]).toEqual([2, true]);
  world.model.requests.length = 0;

  const omp = await world.startRpc([]);
  await omp.prompt(SEARCH, [write("free")]);
  expect(JSON.stringify(world.model.requests[0])).toMatch(/Cockpit router: scout/);
  expect(JSON.stringify(world.model.requests[0].tools)).toContain("cockpit-architect");
  world.configure("enforce");
  await omp.prompt("Go", [write("early")], [judge()], [write("late")]);
  expect(["free", "early", "late"].map(world.has)).toEqual([true, false, true]);
});
