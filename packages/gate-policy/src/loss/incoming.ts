// A copy or a checkout replaces only the files that it brings, and only the disk can say which those are.
import { toRegExp, within } from "../shell/pattern.ts";
import type { Disk } from "./disk.ts";
import type { Located } from "./locate.ts";
import { covers, mayReach, type Target } from "./target.ts";

/** The files with these names under a folder. A name that ends in a slash takes in all that it holds. */
function filesNamed(target: Target, base: string, wanted: readonly string[]): Target {
  const files = new Set(wanted);
  const folders = wanted.filter((name) => name.endsWith("/"));
  const has = (name: string): boolean => files.has(name) || folders.some((folder) => name.startsWith(folder));
  return {
    ...target,
    ...{ base, rest: "", pattern: toRegExp(""), isDeep: false },
    listing: {
      root: base,
      spell: ({ names }) => names.join("/"),
      picks: ({ names }) => has(names.join("/")),
    },
  };
}

async function copied(change: Located, from: Target, disk: Disk): Promise<Located> {
  const { target } = change;
  if (from.isGuess || from.listing || from.rest.includes("/") || target.rest !== from.rest) return change;
  const ends = await Promise.all([from.base, target.base].map(disk.stat));
  if (ends.some((facts) => facts?.kind !== "dir")) return change;
  const { files, roots, unread } = await disk.walk(from.base, (folder) => mayReach(from, folder));
  const paths = [
    ...files.filter((path) => covers(from, path)),
    ...[...roots, ...unread].map((path) => `${path}/`),
  ];
  // An earlier part of the command may be about to make them.
  if (paths.length === 0) return change;
  const names = paths.map((path) => within(from.base, path) ?? "");
  return { ...change, target: filesNamed(target, target.base, names) };
}

async function checkedOut(change: Located, commit: string, disk: Disk): Promise<Located[]> {
  const { target, call, isUnseen } = change;
  const root = await disk.rootOf(target.base);
  if (!root || (!target.isRepository && !isUnseen && !(await disk.stat(target.base)))) return [change];
  const absent = ["diff", "--cached", "-z", "--name-only", "--no-renames", "--diff-filter=D", commit, "--"];
  // It fails for a word that names no commit.
  const names = await disk.git(root, ...absent).catch(() => undefined);
  if (!names) return [change];
  // `git checkout docs` switches to the branch, though there is such a folder too.
  if (!target.isRepository && !isUnseen && call.args.at(-1) === commit) return [];
  const wanted = names.filter((name) => covers(target, `${root}/${name}`));
  const untracked: Located = { ...change, layers: ["untracked"], target: filesNamed(target, root, wanted) };
  return wanted.length > 0 ? [change, untracked] : [change];
}

/** The change, narrowed or widened to the files that it would really replace. */
export async function withIncoming(change: Located, disk: Disk): Promise<Located[]> {
  const { from, commit = "" } = change;
  if (from) return [await copied(change, from, disk)];
  return /^(?!HEAD$)[\w@][\w./@~^{}-]*$/.test(commit) ? checkedOut(change, commit, disk) : [change];
}
