import type { Change } from "../loss/change.ts";
import { type Disk, remembering } from "../loss/disk.ts";
import { destroyerOf } from "../loss/fate.ts";
import type { Scene } from "../loss/find-loss.ts";
import { listWork } from "../loss/list-work.ts";
import type { Located } from "../loss/locate.ts";
import { covers, mayReach } from "../loss/target.ts";
import {
  bracesIn,
  expandBraces,
  isAbsolute,
  parentOf,
  resolvePath,
  splitPattern,
  toRegExp,
  wildcardsIn,
  within,
} from "../shell/pattern.ts";

/** The files that an entry of `paths` names, from one folder. */
interface Guarded {
  readonly folder: string;
  readonly pattern: RegExp;
}

const guardedBy = remembering((pattern): Guarded => {
  const [folder, rest] = splitPattern(pattern);
  // A folder's name takes in all that it holds.
  const { source } = toRegExp(rest.normalize().replace(/\/?\uE000\uE000$/, ""));
  return { folder, pattern: new RegExp(source === "^$" ? "" : `${source.slice(0, -1)}(?:/|$)`, "is") };
});

/** Some disks ignore case, and some store an accent apart from its letter. */
const folded = (path: string): string => path.normalize().toLowerCase();

function isGuarded({ folder, pattern }: Guarded, path: string): boolean {
  const relative = within(folded(folder), folded(path));
  return relative !== undefined && pattern.test(relative);
}

/** As in a `.gitignore`: a bare name is found at any depth, and a leading slash may mean the project's top. */
function spellings(entry: string, tops: readonly string[], home: string | undefined): string[] {
  const bare = entry.trim().replace(/(?<=.)\/+$/, "");
  if (bare.startsWith("~/"))
    return expandBraces(bracesIn(wildcardsIn(bare))).map((path) =>
      resolvePath(home ?? "/", `.${path.slice(1)}`),
    );
  return expandBraces(bracesIn(wildcardsIn(bare))).flatMap((path) => [
    ...(isAbsolute(path) ? [resolvePath("/", path)] : []),
    ...tops.map((top) =>
      resolvePath(top, path.includes("/") || path === "." ? `./${path}` : wildcardsIn("**/") + path),
    ),
  ]);
}

/** The files at or under `top` that the change could touch. A folder that git ignores stands for all that it holds. */
async function filesAt(
  top: string,
  change: Change,
  disk: Disk,
): Promise<{ files: string[]; unread: string[] }> {
  const kind = (await disk.stat(top))?.kind;
  const root = kind && (await disk.rootOf(top));
  if (root && change.does === "discard" && !change.isUnseen) {
    const work = await listWork(disk, root, {
      under: [top],
      layers: change.layers,
      newFolders: change.spares?.folders,
    });
    return { files: work.filter((file) => destroyerOf(file, [change])).map(({ path }) => path), unread: [] };
  }
  if (kind !== "dir") return { files: kind ? [top] : [], unread: [] };
  if (!root) return disk.walk(top, (folder) => mayReach(change.target, folder));
  const list = (...kinds: string[]): Promise<string[]> =>
    disk.git(root, "ls-files", "-z", "--exclude-standard", ...kinds, "--", within(root, top) || ".");
  const names = await Promise.all([list("-c", "-o"), list("-o", "-i", "--directory")]);
  return { files: names.flat().map((name) => resolvePath(root, `./${name}`)), unread: [] };
}

/** A file that the change would touch and that one of the patterns guards. */
async function touched(
  change: Located,
  guarded: readonly Guarded[],
  disk: Disk,
): Promise<string | undefined> {
  const { target, spelled, does } = change;
  const { base } = target;
  const isHit = (path: string): boolean =>
    guarded.some((each) => isGuarded(each, path) || isGuarded(each, spelled + path.slice(base.length)));
  if (!target.isRepository && isHit(base)) return base;
  const facts = await disk.stat(base);
  // A link that leads nowhere yet may lead to a new file in a guarded folder.
  if (facts?.isLink) return facts.realPath || does === "delete" || does === "move" ? undefined : base;
  if (facts?.kind !== "dir" || !(target.rest || target.listing || target.isDeep)) return undefined;
  const shared = guarded.flatMap(({ folder }) => {
    if (within(base, folder) !== undefined) return folder;
    return within(folder, base) === undefined ? [] : base;
  });
  for (const top of new Set(shared)) {
    const { files, unread } = await filesAt(top, change, disk);
    const hit = files.find((path) => isHit(path) && covers(target, path)) ?? unread[0];
    if (hit) return hit;
  }
  return undefined;
}

const altersFiles = ({ does }: Change): boolean =>
  /^(?:delete|overwrite|write|move|unpack|discard)$/.test(does);

/** The first change to a file that `entries` name, by any spelling or link, and that file. */
export async function matchPaths(
  entries: readonly string[],
  changes: readonly Located[],
  tops: readonly string[],
  scene: Scene,
): Promise<{ change: Located; path: string } | undefined> {
  // What a judge could not see comes first, so that a change beside it does not hide it.
  for (const change of changes
    .filter(altersFiles)
    .sort((a, b) => Number(!a.isUnseen) - Number(!b.isUnseen))) {
    // A worktree of the project has the same layout.
    const root = await scene.disk.rootOf(parentOf(change.target.base));
    const all = [...new Set(root ? [...tops, root] : tops)];
    const named = entries.flatMap((entry) => spellings(entry, all, scene.folders.home)).map(guardedBy);
    const real = await Promise.all(
      named.map(async (each) => ({ ...each, folder: await scene.disk.realFolder(each.folder) })),
    );
    const path = await touched(change, [...named, ...real], scene.disk);
    if (path) return { change, path };
  }
  return undefined;
}
