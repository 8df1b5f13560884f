import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { snapshotRepository } from "../support/repository.ts";
import { createSandbox, put } from "../support/sandbox.ts";

test("one adapter is versioned without the other, and a changed bundle needs a changeset", () => {
  const { root, project, close } = createSandbox();
  onTestFinished(close);
  const run = (program, ...args) => execFileSync(program, args, { cwd: project, stdio: "pipe" });
  const commit = () =>
    run("git", "add", "-A") &&
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Change");
  const release = (name) => {
    put(join(project, ".changeset/test.md"), `---\n"@evenhand/${name}": major\n---\n\nA change.\n`);
    run("pnpm", "changeset", "version");
    commit();
  };
  const read = (path) => readFileSync(join(project, "packages", path), "utf8");
  const versions = () =>
    ["omp-gate/package.json", "cockpit-plugin/package.json", "cockpit-plugin/.claude-plugin/plugin.json"].map(
      (path) => JSON.parse(read(path)).version,
    );
  const checkBundles = () =>
    spawnSync("bash", ["scripts/check-bundles.sh"], { cwd: project, encoding: "utf8" }).stderr;

  run("git", "clone", snapshotRepository(root), ".");
  run("pnpm", "install", "--frozen-lockfile");
  // This also uses up any changesets that are pending in the checkout.
  release("omp-gate");
  const [gate, cockpit] = versions();
  release("cockpit-plugin");
  const next = `${Number.parseInt(cockpit, 10) + 1}.0.0`;
  expect([
    versions(),
    read("cockpit-plugin/bundle/register.js").includes(`"${next}"`),
    checkBundles(),
  ]).toEqual([[gate, next, next], true, ""]);

  appendFileSync(join(project, "packages/omp-gate/bundle/index.js"), "\n");
  expect(checkBundles()).toContain("stale");
  commit();
  expect(checkBundles()).toContain("name @evenhand/omp-gate");
});
