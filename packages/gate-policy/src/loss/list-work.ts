import { isWithin, namesBelow } from "../shell/pattern.ts";
import { DERIVED, type Disk } from "./disk.ts";
import type { Work } from "./fate.ts";
import type { Change, Layer } from "./target.ts";

/** Git writes this file once, when it makes the repository. */
export const HISTORY = ".git/description";
/** Past this many, the whole repository is read, to keep the command line short. */
const MAX_PATHSPECS = 100;
/** A submodule has a config of its own, so git must not enter it. */
const CHANGED = "status --porcelain -z -uno --no-renames --ignore-submodules=all";
const UNTRACKED = "ls-files -z --others --exclude-standard";

export const looseWork = (path: string): Work => ({ path, layers: ["untracked"], isNew: true });

function readStatus(root: string, line: string): Work[] {
  // A deletion that is undone loses no text. A conflict is in the index.
  const layers: Layer[] = [];
  if (/^(?:[MATU]|.U)/.test(line)) layers.push("staged");
  if (/^.[MATU]/.test(line)) layers.push("unstaged");
  return layers.length > 0 ? [{ path: `${root}/${line.slice(3)}`, layers, isNew: line[0] === "A" }] : [];
}

async function submodulesOf(disk: Disk, root: string): Promise<string[]> {
  if (!(await disk.stat(`${root}/.gitmodules`))) return [];
  const rows = await disk.git(root, "config -z --file .gitmodules --list");
  const names = rows.flatMap((row) => /^submodule\..*\.path\n(?!.*\.\.)(.+)/.exec(row)?.[1] ?? []);
  const roots = await Promise.all(names.map((name) => disk.rootOf(`${root}/${name}`)));
  return roots.filter((found): found is string => found !== undefined && found !== root);
}

/**
 * The uncommitted work in a repository and in those inside it, under some real paths. Ignored files are none.
 * Given `changes`, it reads only the kinds of work that they could reach.
 */
export async function listWork(
  disk: Disk,
  root: string,
  under: readonly string[] = [root],
  changes?: readonly Change[],
): Promise<Work[]> {
  const needs = (test: (change: Change) => unknown): boolean => changes?.some(test) ?? true;
  const needsTracked = needs(({ layers }) => layers.some((layer) => layer !== "untracked"));
  const needsUntracked = needs(({ layers }) => layers.includes("untracked"));
  const isNested = needs(({ does, repositories }) => does === "delete" || repositories);
  const isWhole = under.length > MAX_PATHSPECS || under.includes(root);
  const names = isWhole ? [] : under.map((path) => namesBelow(root, path).join("/"));
  const git = (command: string): Promise<string[]> => disk.git(root, command, "--", ...names);
  // Apart, the two halves of `git status` run side by side.
  const [changed, untracked, outermost, submodules] = await Promise.all([
    needsTracked ? git(CHANGED) : [],
    needsUntracked ? git(UNTRACKED) : [],
    changes?.some(({ sparesNewFolders }) => sparesNewFolders) ? git(`${UNTRACKED} --directory`) : [],
    isNested ? submodulesOf(disk, root) : [],
  ]);
  const shown = new Set(outermost);
  const work = changed.flatMap((line) => readStatus(root, line));
  const inner = submodules.filter((folder) => under.some((path) => isWithin(path, folder)));
  for (const name of untracked) {
    if (DERIVED.test(name)) continue;
    if (name.endsWith("/")) inner.push(`${root}/${name.slice(0, -1)}`);
    else work.push({ ...looseWork(`${root}/${name}`), isInNewFolder: !shown.has(name) });
  }
  if (!isNested) return work;
  for (const file of (await Promise.all(inner.map((folder) => listWork(disk, folder)))).flat())
    work.push({ ...file, isNested: true });
  // A worktree's or a submodule's `.git` is a file, and its history is elsewhere.
  if ((await disk.stat(`${root}/.git`))?.kind === "dir")
    work.push({ ...looseWork(`${root}/${HISTORY}`), isHistory: true });
  return work;
}

/** The files of one stash or of all, less those that the tree holds just as they are, and when each was stashed. */
export async function listStashed(disk: Disk, root: string, wanted = ""): Promise<(Work & { at: number })[]> {
  const diff = "diff -z --name-only --no-renames --no-ext-diff --no-textconv --ignore-submodules";
  const found: (Work & { at: number })[] = [];
  for (const row of await disk.git(root, "stash list -z", "--format=%gd %ct %H %P")) {
    const [name, seconds, commit = "", parent = "", , untracked] = row.split(" ");
    if (/^stash@\{\d+\}$/.test(wanted) && name !== wanted) continue;
    const at = Number(seconds) * 1000;
    const [changed, absent, extra] = await Promise.all([
      disk.git(root, diff, parent, commit),
      disk.git(root, diff, commit),
      untracked ? disk.git(root, "ls-tree -z -r --name-only", untracked) : [],
    ]);
    for (const name of changed)
      if (absent.includes(name))
        found.push({ path: `${root}/${name}`, layers: ["unstaged"], isNew: false, at });
    for (const name of extra)
      if (!(await disk.stat(`${root}/${name}`))) found.push({ ...looseWork(`${root}/${name}`), at });
  }
  return found;
}
