import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "..");
const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");

/** The architecture page's table is the rule, so that the two cannot differ. */
function foldersOf(name) {
  const row = read("docs/architecture.md")
    .split("\n")
    .find((line) => line.startsWith(`| [${name}]`));
  return row
    .split("|")
    .at(-2)
    .match(/[\w-]+/g);
}

/** Each source file with the files that it imports, for types and on demand too. */
function importsOf(name) {
  const files = globSync("**/*.ts", { cwd: join(ROOT, "packages", name, "src") });
  const named = (file) =>
    read("packages", name, "src", file).matchAll(/(?:from |import ?\(?)"(\.[^"]+\.ts)"/g);
  return new Map(
    files.map((file) => [file, Array.from(named(file), ([, path]) => join(dirname(file), path))]),
  );
}

/** A file outside the folders is an entry: it may import any of them, and none of them may import it. */
function againstTheFlow(imports, folders) {
  const placeOf = (file) => (file.includes("/") ? folders.indexOf(file.split("/")[0]) : folders.length);
  return [...imports].flatMap(([file, targets]) =>
    targets.filter((target) => placeOf(target) > placeOf(file)).map((target) => `${file} → ${target}`),
  );
}

function circlesIn(imports) {
  const done = new Set();
  function visit(file, trail) {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(" → ")];
    if (done.has(file)) return [];
    done.add(file);
    return (imports.get(file) ?? []).flatMap((target) => visit(target, [...trail, file]));
  }
  return [...imports.keys()].flatMap((file) => visit(file, []));
}

describe.each(globSync("*", { cwd: join(ROOT, "packages") }))("%s", (name) => {
  const imports = importsOf(name);

  test("has the folders that the architecture page lists", () => {
    const folders = [...imports.keys()].flatMap((file) => (file.includes("/") ? file.split("/", 1) : []));
    expect(new Set(folders)).toEqual(new Set(foldersOf(name)));
  });

  test("imports only from folders to the left, and in no circle", () => {
    expect([...againstTheFlow(imports, foldersOf(name)), ...circlesIn(imports)]).toEqual([]);
  });
});

test("the checks see an import against the flow, an imported entry and a circle", () => {
  const imports = new Map([
    ["left/a.ts", ["right/b.ts", "index.ts"]],
    ["right/b.ts", ["left/a.ts"]],
  ]);
  expect([againstTheFlow(imports, ["left", "right"]), circlesIn(imports)]).toEqual([
    ["left/a.ts → right/b.ts", "left/a.ts → index.ts"],
    ["left/a.ts → right/b.ts → left/a.ts"],
  ]);
});
