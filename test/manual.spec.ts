import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../packages/gate-policy/src/index.ts";
import { runCli } from "../packages/router-core/test/run-cli.ts";

const ROOT = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const blockOf = (path, language) => read(path).split(`\`\`\`${language}\n`)[1].split("```")[0];

test("the README shows what its first command prints", async () => {
  const [, prompt] = /evenhand route "(.*)"/.exec(blockOf("README.md", "sh"));
  expect((await runCli(["route", prompt])).stdout).toBe(blockOf("README.md", "text"));
});

test("the gate's example config is valid", () => {
  expect(readConfig(blockOf("packages/omp-gate/README.md", "json"))).toEqual({
    config: expect.objectContaining({ scope: "wide" }),
    ignoredKeys: [],
  });
});

test("every link leads to a file", () => {
  const pages = globSync(["*.md", "docs/*.md", "packages/*/README.md"], { cwd: ROOT });
  const targets = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\(([^):#]+)[)#]/g), ([, link]) => join(dirname(page), link)),
  );
  expect([targets.length > 0, targets.filter((target) => !existsSync(join(ROOT, target)))]).toEqual([
    true,
    [],
  ]);
});
