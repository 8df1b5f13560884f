import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

export interface Entry {
  /** As it is imported. */
  readonly specifier: string;
  readonly folder: string;
}

/** Every typed entry of every library in a checkout. */
export function entriesIn(root: string): Entry[] {
  return globSync(join(root, "packages/*"))
    .sort()
    .flatMap((folder) => {
      const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      return Object.entries<{ types?: string }>(manifest.exports ?? {}).flatMap(([subpath, { types }]) => {
        return types ? [{ specifier: `@evenhand/${basename(folder)}${subpath.slice(1)}`, folder }] : [];
      });
    });
}
