import { execFile } from "node:child_process";
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { startJevServer } from "../packages/jev-client/src/testing/index.ts";
import { printedBy, programsIn } from "../scripts/programs.ts";

const ROOT = join(import.meta.dirname, "..");
const run = promisify(execFile);

/** What users copied from the docs of the last release. Never edit one to make a test pass. */
const RELEASED = globSync(join(ROOT, "test/compatibility/examples/*.ts")).map((path) => ({
  name: basename(path, ".ts"),
  source: readFileSync(path, "utf8"),
}));

/** A project outside the checkout that has the compiled packages installed. */
function createProject() {
  const project = mkdtempSync(join(tmpdir(), "evenhand-programs-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  mkdirSync(join(project, "node_modules"));
  const links = {
    "@evenhand": "packages",
    "@types": "node_modules/@types",
    ai: "node_modules/ai",
    zod: "node_modules/zod",
  };
  for (const [name, path] of Object.entries(links))
    symlinkSync(join(ROOT, path), join(project, "node_modules", name));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  return project;
}

test.each([
  ["today's", globSync(join(ROOT, "packages/*")).flatMap(programsIn)],
  ["the last release's", RELEASED],
])("%s examples compile, and print what they say", async (_, programs) => {
  const cwd = createProject();
  for (const { name, source } of programs) writeFileSync(join(cwd, `${name}.ts`), source);
  const flags = [
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "--types",
    "node",
  ];
  const files = programs.map(({ name }) => `${name}.ts`);
  const { stdout } = await run(join(ROOT, "node_modules/.bin/tsc"), [...flags, ...files], { cwd }).catch(
    (error) => error,
  );
  expect([programs.length > 4, stdout]).toEqual([true, ""]);

  const jev = await startJevServer();
  onTestFinished(jev.close);
  const options = { cwd, env: { TYPESAFE_API_KEY: "dummy", TYPESAFE_BASE_URL: jev.url } };
  for (const { name, source } of programs)
    expect((await run(process.execPath, [`${name}.js`], options)).stdout, name).toBe(printedBy(source));
});
