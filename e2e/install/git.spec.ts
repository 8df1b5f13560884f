// The README's commands, as written, in a fresh clone. Only npm gets the caller's environment, for its registry.
import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { snapshotRepository } from "../support/repository.ts";
import { ROOT } from "../support/sandbox.ts";
import { createProject, expectWorkingCommand, succeed } from "./project.ts";

const README = readFileSync(join(ROOT, "README.md"), "utf8");

async function aClone() {
  const project = await createProject();
  onTestFinished(project.close);
  const repository = snapshotRepository(project.root);
  const clone = join(project.root, "a clone");
  execFileSync("git", ["clone", "--quiet", repository, clone]);
  const env = {
    ...process.env,
    npm_config_cache: join(project.root, "cache"),
    npm_config_prefix: project.root,
  };
  const run = (line, cwd = clone) =>
    execFileSync("bash", ["-c", line], { cwd, env, stdio: "pipe" }).toString();
  return { project, repository, run };
}

test("the main command runs, and installs none of the tools", async () => {
  const { project, run } = await aClone();
  expect(run(/^npx .* route .*/m.exec(README)[0])).toContain("route   effort");
  const installed = globSync("**/node_modules/{vitest,execa}", { cwd: project.root });
  expect(installed).toEqual([expect.stringMatching(/execa$/)]);
});

test("the command installs for use outside the clone", async () => {
  const { project, run } = await aClone();
  run(/`(npm install -g .*?)`/.exec(README)[1]);
  expect(JSON.parse(await succeed(project, "evenhand", "eval", "--json")).rows).toBe(56);
});

test("npm installs a working command from the repository's git URL", async () => {
  const { project, repository, run } = await aClone();
  run(`npm install --no-audit --no-fund 'git+file://${repository}'`, project.project);
  await expectWorkingCommand(project);
});
