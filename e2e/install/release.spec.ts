import { appendFileSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { entriesIn } from "../../scripts/entries.ts";
import { createClaudeWorld, judge as judgeInClaude } from "../claude-code/host.ts";
import { createOmpWorld, judge, withThinkingModels, write } from "../omp/host.ts";
import { runToEnd } from "../support/processes.ts";
import { put, ROOT } from "../support/sandbox.ts";
import {
  createProject,
  expectWorkingCommand,
  expectWorkingPrograms,
  keepToLoopback,
  RUNTIMES,
  succeed,
  tool,
} from "./project.ts";
import { startRehearsal } from "./rehearsal.ts";

const PACKAGES = readdirSync(join(ROOT, "packages"));
const CORES = ["ledger", "jev-client", "router-core", "gate-policy"];
const SEARCH = "Find all callers of the old logger";

let release;
let tags;
beforeAll(async () => {
  release = await startRehearsal();
  await release.version("patch", PACKAGES);
  await expect(release.publish("wrong-token")).rejects.toThrow(/401/);
  tags = await release.publish();
}, 600_000);
afterAll(() => release?.close());

const latest = (name) => release.published.findLast(({ manifest }) => manifest.name === `@evenhand/${name}`);
const tagOf = (name) => `@evenhand/${name}@${latest(name).manifest.version}`;
const committed = (path) => readFileSync(join(release.project, "packages", path), "utf8");

async function open(create) {
  const sandbox = await create();
  onTestFinished(sandbox.close);
  await keepToLoopback(sandbox);
  return sandbox;
}
const install = (sandbox, name) =>
  succeed(
    sandbox,
    release.npm,
    "install",
    "--prefix=.",
    "--no-audit",
    `--registry=${release.registry}`,
    `@evenhand/${name}`,
  );

test("every package is published and tagged, and the checkout is left as it was", async () => {
  expect([tags.toSorted(), await release.git("status", "--porcelain")]).toEqual([PACKAGES.map(tagOf), ""]);
});

test.each(PACKAGES)("%s names its repository, and passes the package linters", async (name) => {
  const tarball = join(release.root, `${name}.tgz`);
  writeFileSync(tarball, latest(name).tarball);
  expect(
    JSON.parse(await succeed(release, "tar", "-xzOf", tarball, "package/package.json")).repository,
  ).toEqual({
    type: "git",
    url: "git+https://github.com/owner/evenhand.git",
    directory: `packages/${name}`,
  });
  const project = await open(createProject);
  await succeed(project, tool("publint"), "--strict", tarball);
  // The plugins have no types.
  if (CORES.includes(name))
    await succeed(project, tool("attw"), tarball, "--profile=esm-only", "--exclude-entrypoints=weights.bin");
});

test.each(CORES)("%s installs alone, and its entries and examples run", async (name) => {
  const project = await open(createProject);
  await install(project, name);
  const imports = entriesIn(ROOT)
    .filter(({ folder }) => folder.endsWith(name))
    .map(({ specifier }) => `import "${specifier}";`);
  put(join(project.project, "entries.js"), imports.join(""));
  for (const runtime of Object.values(RUNTIMES)) await succeed(project, runtime, "entries.js");
  if (name === "gate-policy") {
    // Its examples also use the router and the AI SDK.
    await install(project, "router-core");
    symlinkSync(join(ROOT, "node_modules/ai"), join(project.project, "node_modules/ai"));
  }
  await expectWorkingPrograms(project, name, RUNTIMES);
  if (name === "router-core") await expectWorkingCommand(project);
});

test("OMP installs its plugin, which routes with its weights, has its architect and gates", async () => {
  const world = await open(createOmpWorld);
  withThinkingModels(world, { async: { enabled: false } });
  const env = { ...world.env, NPM_CONFIG_REGISTRY: release.registry };
  await succeed({ ...world, env }, "omp", "plugin", "install", "@evenhand/omp-gate[router]");
  // Bun fetches a missing package at run time, which would hide a dependency that the install left out.
  rmSync(join(world.home, ".bun"), { recursive: true, force: true });
  await world.print(SEARCH, [[write("early")], [judge()], [write("late")]], []);
  expect(["early", "late"].map(world.has)).toEqual([false, true]);
  const [{ messages, tools }] = world.model.requests;
  expect(JSON.stringify(messages)).toContain("Cockpit router: scout");
  expect(JSON.stringify({ messages, tools })).toContain("cockpit-architect");
});

test("Cockpit, as npm installs it, routes with its weights, has its architect and gates", async () => {
  const world = await open(createClaudeWorld);
  world.jev.respondWith(() => ({}));
  await install(world, "cockpit-plugin");
  const claude = world.start({
    plugins: [join(world.project, "node_modules/@evenhand/cockpit-plugin")],
    options: { startMode: "builtin", gateMode: "enforce", jevBaseUrl: world.jev.url },
  });
  const { lines } = await claude.say(
    SEARCH,
    [world.write("early")],
    [judgeInClaude()],
    [world.write("late")],
  );
  expect([lines, ["early", "late"].map(world.has)]).toEqual([["Cockpit router: scout"], [false, true]]);
  expect(claude.frames.find(({ subtype }) => subtype === "init").agents).toContain("cockpit:architect");
});

test("one adapter is released without the other, and a changed bundle needs a changeset", async () => {
  const next = `${Number.parseInt(latest("cockpit-plugin").manifest.version, 10) + 1}.0.0`;
  await release.version("major", ["cockpit-plugin"]);
  expect([
    await release.publish(),
    JSON.parse(committed("cockpit-plugin/.claude-plugin/plugin.json")).version,
    committed("cockpit-plugin/bundle/register.js").includes(`"${next}"`),
  ]).toEqual([[`@evenhand/cockpit-plugin@${next}`], next, true]);

  const complaints = async () => (await runToEnd(release, ["bash", "scripts/check-bundles.sh"])).stderr;
  expect(await complaints()).not.toMatch(/stale|has changed/);
  appendFileSync(join(release.project, "packages/omp-gate/bundle/index.js"), "\n");
  expect(await complaints()).toContain("stale");
  await release.commit();
  expect(await complaints()).toContain("name @evenhand/omp-gate");
});
