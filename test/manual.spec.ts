import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../packages/gate-policy/src/index.ts";
import { runCli } from "../packages/router-core/test/run-cli.ts";

const ROOT = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const blockOf = (path, language) => read(path).split(`\`\`\`${language}\n`)[1].split("```")[0];

test("the README shows what its first command prints", async () => {
  const [, prompt] = /^npx .* route "(.*)"/m.exec(read("README.md"));
  expect((await runCli(["route", prompt])).stdout).toContain(blockOf("README.md", "text"));
});

test("the gate's example config is valid", () => {
  expect(readConfig(blockOf("packages/omp-gate/README.md", "json"))).toEqual({
    config: expect.objectContaining({ scope: "changes" }),
    ignoredKeys: [],
  });
});

const anchorsOf = (page) =>
  Array.from(read(page).matchAll(/^#+ (.+)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link leads to a file, and to a heading that it has", () => {
  const pages = globSync(["*.md", "docs/*.md", "packages/*/README.md"], { cwd: ROOT });
  const links = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\(([^):#]*)(?:#([^)]+))?\)/g), ([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  expect([links.length > 0, links.filter(isBroken)]).toEqual([true, []]);
});
