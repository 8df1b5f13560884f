import { within } from "../shell/pattern.ts";
import { EVERY_LAYER, type Layer } from "./change.ts";
import { type Disk, isDerived } from "./disk.ts";
import type { Work } from "./fate.ts";

/** Git writes this file once, when it makes the repository. */
export const HISTORY = "/.git/description";
/** Past this many, the whole repository is read, to keep the command line short. */
const MAX_PATHSPECS = 100;

export interface Wanted {
  /** Real paths. Default: everything. */
  readonly under?: readonly string[];
  readonly layers?: readonly Layer[] | undefined;
  /** Also what is in submodules and in untracked repositories. */
  readonly nested?: boolean;
  readonly newFolders?: boolean | undefined;
}

export const looseWork = (path: string): Work => ({ path, layers: ["untracked"], isNew: true });

function readStatus(root: string, line: string): Work[] {
  const [index = " ", tree = " "] = line;
  const isConflict = /U|AA/.test(index + tree);
  // A deletion that is undone loses no text.
  const layers: Layer[] = [];
  if (/[MATU]/.test(index) || isConflict) layers.push("staged");
  if (/[MATU]/.test(tree)) layers.push("unstaged");
  return layers.length > 0 ? [{ path: `${root}/${line.slice(3)}`, layers, isNew: index === "A" }] : [];
}

async function submodulesOf(disk: Disk, root: string): Promise<string[]> {
  if (!(await disk.stat(`${root}/.gitmodules`))) return [];
  const rows = await disk.git(root, "config", "-z", "--file", ".gitmodules", "--list");
  const folders = rows.flatMap((row) => /^submodule\..*\.path\n(?!.*\.\.)(.+)/.exec(row)?.[1] ?? []);
  const roots = await Promise.all(folders.map((folder) => disk.rootOf(`${root}/${folder}`)));
  return roots.filter((found): found is string => found !== undefined && found !== root);
}

/** The uncommitted work in a repository. Ignored files are none. */
export async function listWork(disk: Disk, root: string, wanted: Wanted = {}): Promise<Work[]> {
  const { under = [root], layers = EVERY_LAYER, nested, newFolders } = wanted;
  const names = under.map((path) => within(root, path) || ".");
  const paths = ["--", ...(names.length > MAX_PATHSPECS || names.includes(".") ? [] : names)];
  const others = ["ls-files", "-z", "--others", "--exclude-standard"];
  // Apart, the two halves of `git status` run side by side. A submodule has a config of its own, so git must not enter it.
  const [changed, untracked, folders, submodules] = await Promise.all([
    layers.some((layer) => layer !== "untracked")
      ? disk.git(
          root,
          "status",
          "--porcelain",
          "-z",
          "-uno",
          "--no-renames",
          "--ignore-submodules=all",
          ...paths,
        )
      : [],
    layers.includes("untracked") ? disk.git(root, ...others, ...paths) : [],
    newFolders ? disk.git(root, ...others, "--directory", ...paths) : undefined,
    nested ? submodulesOf(disk, root) : [],
  ]);
  const shown = new Set(folders);
  const work: Work[] = changed.flatMap((line) => readStatus(root, line));
  const inner = submodules.filter((folder) => under.some((path) => within(path, folder) !== undefined));
  for (const name of untracked) {
    if (isDerived(name)) continue;
    if (name.endsWith("/")) inner.push(`${root}/${name.slice(0, -1)}`);
    else work.push({ ...looseWork(`${root}/${name}`), isInNewFolder: folders && !shown.has(name) });
  }
  if (!nested) return work;
  const deeper = await Promise.all(inner.map((folder) => listWork(disk, folder, { nested })));
  // A worktree's or a submodule's `.git` is a file, and its history is elsewhere.
  const hasHistory = (await disk.stat(`${root}/.git`))?.kind === "dir";
  const history: Work[] = hasHistory ? [{ ...looseWork(root + HISTORY), isHistory: true }] : [];
  return [...work, ...deeper.flat().map((each) => ({ ...each, isNested: true })), ...history];
}

/** A stash's files, less those that the tree holds just as they are, and when it was made. */
export async function listStashes(
  disk: Disk,
  root: string,
  wanted?: string,
): Promise<{ at: number; work: Work[] }[]> {
  const rows = (await disk.git(root, "stash", "list", "-z", "--format=%gd %ct %H %P")).map((row) =>
    row.split(" "),
  );
  const isKnown = /^stash@\{\d+\}$/.test(wanted ?? "");
  const names = [
    "diff",
    "-z",
    "--name-only",
    "--no-renames",
    "--no-ext-diff",
    "--no-textconv",
    "--ignore-submodules",
  ];
  return Promise.all(
    rows
      .filter(([name]) => !isKnown || name === wanted)
      .map(async ([, seconds, commit = "", parent = "", , untracked]) => {
        const [changed, absent, extra] = await Promise.all([
          disk.git(root, ...names, parent, commit),
          disk.git(root, ...names, commit),
          untracked ? disk.git(root, "ls-tree", "-z", "-r", "--name-only", untracked) : [],
        ]);
        const isThere = await Promise.all(extra.map((name) => disk.stat(`${root}/${name}`)));
        const work = [
          ...changed
            .filter((name) => absent.includes(name))
            .flatMap((name) => readStatus(root, ` M ${name}`)),
          ...extra.filter((_, at) => !isThere[at]).map((name) => looseWork(`${root}/${name}`)),
        ];
        return { at: Number(seconds) * 1000, work };
      }),
  );
}
