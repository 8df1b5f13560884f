import type { Disk } from "../loss/disk.ts";
import { destroyerOf } from "../loss/fate.ts";
import { listWork } from "../loss/list-work.ts";
import { type Change, covers, mayReach } from "../loss/target.ts";
import { isAmong, remembering } from "../shell/call.ts";
import {
  bracesIn,
  expandBraces,
  FOLDERS,
  isAbsolute,
  isWithin,
  parentOf,
  resolvePath,
  splitPattern,
  toRegExp,
  UNKNOWN,
} from "../shell/pattern.ts";
import type { Turn } from "./turn.ts";

// A folder's name takes in all that it holds. Some disks ignore case, and some store an accent apart from its letter.
const regExpOf = remembering((pattern) =>
  toRegExp(`${pattern.normalize()}/${UNKNOWN}`, { ignoresCase: true }),
);
/** The empty name at the end lets `db/*` take in `db` itself. */
const isGuarded = (path: string, patterns: readonly string[]): boolean =>
  patterns.some((pattern) => regExpOf(pattern).test(`${path.normalize()}//`));

/** As in a `.gitignore`: a bare name is found at any depth, and a leading slash may mean the project's top. */
function spellings(entry: string, tops: readonly string[], home = "/"): string[] {
  return expandBraces(bracesIn(entry.trim().replace(/(?<=.)\/+$/, ""))).flatMap((path) => {
    if (path.startsWith("~/")) return resolvePath(home, `.${path.slice(1)}`);
    const below = path.includes("/") || path === "." ? `./${path}` : FOLDERS + path;
    return [...(isAbsolute(path) ? ["/"] : []), ...tops].map((top) => resolvePath(top, below));
  });
}

/** The files at or under `top` that the change could touch. A folder that git ignores stands for all that it holds. */
async function filesAt(
  top: string,
  change: Change,
  disk: Disk,
): Promise<{ files: string[]; unread?: string[] }> {
  const kind = (await disk.stat(top))?.kind;
  const root = kind && (await disk.rootOf(top));
  if (root && change.does === "discard" && !change.isUnseen) {
    const work = await listWork(disk, root, [top], [change]);
    return { files: work.filter((file) => destroyerOf(file, [change])).map(({ path }) => path) };
  }
  if (kind !== "dir") return { files: kind ? [top] : [] };
  if (!root) return disk.walk(top, (folder) => mayReach(change, folder));
  const names = await Promise.all(
    ["-c -o", "-o -i --directory"].map((kinds) =>
      disk.git(root, `ls-files -z --exclude-standard ${kinds} --`, `.${top.slice(root.length)}`),
    ),
  );
  return { files: names.flat().map((name) => resolvePath(root, `./${name}`)) };
}

/** A file that the change would touch and that one of the patterns guards. */
async function touched(change: Change, patterns: readonly string[], disk: Disk): Promise<string | undefined> {
  const { base, spelled, does } = change;
  const isHit = (path: string): boolean =>
    isGuarded(path, patterns) || isGuarded(spelled + path.slice(base.length), patterns);
  if (!change.isRepository && isHit(base)) return base;
  const facts = await disk.stat(base);
  // A link that leads nowhere yet may lead to a new file in a guarded folder.
  if (facts?.isLink) return facts.realPath || isAmong(does, "delete move") ? undefined : base;
  if (facts?.kind !== "dir" || !(change.rest || change.listing || change.isDeep)) return undefined;
  const shared = patterns.flatMap((pattern) => {
    const [folder] = splitPattern(pattern);
    return isWithin(base, folder) ? folder : isWithin(folder, base) ? base : [];
  });
  for (const top of new Set(shared)) {
    const { files, unread } = await filesAt(top, change, disk);
    const hit = files.find((path) => isHit(path) && covers(change, path)) ?? unread?.[0];
    if (hit) return hit;
  }
  return undefined;
}

/** The first change to a file that `entries` name, by any spelling or link, and that file. */
export async function matchPaths(
  entries: readonly string[],
  changes: readonly Change[],
  { disk, tops, home }: Turn,
): Promise<(Change & { path: string }) | undefined> {
  const altering = changes.filter(({ does }) => isAmong(does, "delete overwrite write move unpack discard"));
  // What a judge could not see comes first, so that a change beside it does not hide it.
  for (const change of altering.sort((a, b) => Number(!a.isUnseen) - Number(!b.isUnseen))) {
    // A worktree of the project has the same layout.
    const root = await disk.rootOf(parentOf(change.base));
    const named = entries.flatMap((entry) => spellings(entry, [...new Set(tops.concat(root ?? []))], home));
    const real = named
      .map(splitPattern)
      .map(async ([folder, rest]) => resolvePath(await disk.realFolder(folder), `./${rest}`));
    const path = await touched(change, [...new Set(named.concat(await Promise.all(real)))], disk);
    if (path) return { ...change, path };
  }
  return undefined;
}
