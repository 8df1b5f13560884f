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

const folderOf = (file) => /^(?!entries\/)([^/]+)\//.exec(file)?.[1];

/** A file outside the folders is an entry, and stands to the right of them all, unless it imports nothing. */
function againstTheFlow(imports, folders) {
  function placeOf(file) {
    if (folderOf(file)) return folders.indexOf(folderOf(file));
    return imports.get(file)?.length === 0 ? -1 : folders.length;
  }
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
    const folders = [...imports.keys()].flatMap((file) => folderOf(file) ?? []);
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
