import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { runCli } from "../packages/router-core/test/run-cli.ts";

const ROOT = join(import.meta.dirname, "..");
const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const filesOf = (name) => globSync(join(ROOT, "packages", name, "bundle/*.js"));
const WITH_DEPENDENCIES = ["router-core", "omp-gate"];

/** What a bundle needs installed. Siblings, zod and the ledger's hashes are copied into it. */
function pinsOf(folder) {
  const { dependencies = {} } = JSON.parse(read(folder, "package.json"));
  return Object.fromEntries(
    Object.entries(dependencies).filter(([name]) => !/^(?:@evenhand\/|zod$)/.test(name)),
  );
}

async function packagesImportedBy(name) {
  const { metafile } = await build({
    entryPoints: filesOf(name),
    bundle: true,
    external: ["*"],
    format: "esm",
    outdir: "unused",
    write: false,
    metafile: true,
  });
  const paths = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  // OMP supplies its own packages.
  const bare = paths.filter((path) => !/^(?:\.|@oh-my-pi\/)/.test(path) && !isBuiltin(path));
  return [...new Set(bare.map((path) => /^(?:@[^/]+\/)?[^/]+/.exec(path)[0]))].sort();
}

/** esbuild heads each module's code with its path. */
const copiedInto = (name) =>
  filesOf(name).flatMap((file) => readFileSync(file, "utf8").match(/^\/\/ \S*node_modules\/\S+$/gm) ?? []);

test.each(WITH_DEPENDENCIES)(
  "%s's bundle holds our code, zod and StableLib alone, and depends on what it imports",
  async (name) => {
    expect(copiedInto(name).filter((path) => !/\/node_modules\/(?:zod|@stablelib)\//.test(path))).toEqual([]);
    expect(Object.keys(pinsOf(`packages/${name}`))).toEqual(await packagesImportedBy(name));
  },
);

test("Cockpit's bundle imports nothing, and spares the host a scan of zod", async () => {
  expect(await packagesImportedBy("cockpit-plugin")).toEqual([]);
  expect(read("packages/cockpit-plugin/bundle/register.js")).not.toContain("$ZodType");
});

test("the root, which a git install reads, pins what the bundles' packages pin", () => {
  const pins = WITH_DEPENDENCIES.map((name) => pinsOf(`packages/${name}`));
  expect(pinsOf(".")).toEqual(Object.assign({}, ...pins));
  for (const own of pins) expect(pinsOf(".")).toMatchObject(own);
});

test("each pin is exact, and is the version that every package is tested with", () => {
  const pins = pinsOf(".");
  for (const folder of [".", ...globSync("packages/*", { cwd: ROOT })]) {
    for (const name of Object.keys(pinsOf(folder)).filter((name) => name in pins)) {
      const { version } = JSON.parse(read(folder, "node_modules", name, "package.json"));
      expect(version, `${name} in ${folder}`).toBe(pins[name]);
    }
  }
});

test.each([
  ["route", "The service gets slower every hour until we restart it."],
  ["route", "--json", "Find all callers of the old logger"],
])("`%s %s` loads no third-party module, and no code of the report", async (...args) => {
  const hook = `import { registerHooks } from "node:module";
    registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`;
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(hook)}` };
  const { code, stderr } = await runCli(args, { env });
  expect([code, stderr]).toEqual([0, expect.stringContaining("bundle/evenhand.js")]);
  expect(stderr).not.toContain("node_modules");
  const loaded = stderr.match(/^file:.*/gm).map((url) => readFileSync(new URL(url), "utf8"));
  expect(loaded.join("").match(/^\/\/ src\/(?:report|hosts\/transcripts)\/.*/gm)).toBeNull();
});
