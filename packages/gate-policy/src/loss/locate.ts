// What a command's text leaves open and the disk settles: links, repositories, and which files a copy brings.
import { type Entry, isAmong } from "../shell/call.ts";
import { resolvePath, splitPattern, withAncestors } from "../shell/pattern.ts";
import type { Disk } from "./disk.ts";
import type { Scene } from "./scene.ts";
import { type Change, covers, mayReach, type Target } from "./target.ts";

/** The change, for only these files and all in these folders. */
function narrowedTo(change: Change, base: string, paths: readonly string[]): Change {
  const wanted = new Set(paths);
  const picks = ({ path }: Entry): boolean => withAncestors(path).some((each) => wanted.has(each));
  return { ...change, base, rest: "", isDeep: false, listing: { root: base, picks } };
}

/** A copy of a folder replaces only the files that it brings. */
async function copied(change: Change, from: Target, disk: Disk): Promise<Change> {
  const { base, rest } = change;
  if (from.isGuess || from.listing || from.rest.includes("/") || rest !== from.rest) return change;
  const ends = await Promise.all([from.base, base].map(disk.stat));
  if (ends.some((facts) => facts?.kind !== "dir")) return change;
  const { files, roots, unread } = await disk.walk(from.base, (folder) => mayReach(from, folder));
  const paths = [...files.filter((path) => covers(from, path)), ...roots, ...unread];
  // An earlier part of the command may be about to make them.
  return paths.length > 0
    ? narrowedTo(
        change,
        base,
        paths.map((path) => base + path.slice(from.base.length)),
      )
    : change;
}

/** A checkout also replaces the untracked files that the commit has. */
async function checkedOut(change: Change, commit: string, disk: Disk): Promise<Change[]> {
  const mayBePath = !change.isRepository && !change.isUnseen;
  const root = await disk.rootOf(change.base);
  if (!root || (mayBePath && !(await disk.stat(change.base)))) return [change];
  const absent = "diff --cached -z --name-only --no-renames --diff-filter=D";
  // It fails for a word that names no commit.
  const names = await disk.git(root, absent, commit, "--").catch(() => undefined);
  // `git checkout docs` switches to the branch, though there is such a folder too.
  if (names && mayBePath && change.call.args.at(-1) === commit) return [];
  const paths = names?.map((name) => `${root}/${name}`).filter((path) => covers(change, path));
  return paths?.length ? [change, { ...narrowedTo(change, root, paths), layers: ["untracked"] }] : [change];
}

/** The change by real paths. A target that could be anywhere is sought in the repository that the command starts in. */
export async function locate(given: Change, { disk, cwd, project }: Scene): Promise<Change[]> {
  const { does, rest, isRepository, from, commit = "" } = given;
  const followsLink = given.followsLink || isRepository || !isAmong(does, "delete move discard");
  const real = given.base
    ? await disk.realPath(given.base, followsLink)
    : ((await disk.rootOf(cwd)) ?? project);
  const isWhole = isRepository && (!rest || !given.base);
  const to = given.to?.map(async (path) => {
    const [folder, rest] = splitPattern(path);
    return folder ? resolvePath(await disk.realPath(folder, true), rest) : path;
  });
  const change = {
    ...given,
    base: (isWhole && (await disk.rootOf(real))) || real,
    rest: isWhole ? "" : rest,
    spelled: given.base || real,
    // A tool that is given a folder may change any file in it. Given a file, it changes just that.
    isDeep:
      given.isDeep && (does !== "write" || rest !== "" || (await disk.stat(given.base))?.kind === "dir"),
    to: to && (await Promise.all(to)),
  };
  if (from) return [await copied(change, from, disk)];
  return /^(?!HEAD$)[\w@][\w./@~^{}-]*$/.test(commit) ? checkedOut(change, commit, disk) : [change];
}
