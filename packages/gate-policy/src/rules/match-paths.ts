import type { Change } from "../loss/change.ts";
import { remembering } from "../loss/disk.ts";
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
  // A folder's name takes in all that it holds. Case is ignored, as some disks ignore it.
  const { source } = toRegExp(rest.replace(/\/?\uE000\uE000$/, ""), { ignoresCase: true });
  return { folder, pattern: new RegExp(source === "^$" ? "" : `${source.slice(0, -1)}(?:/|$)`, "is") };
});

function isGuarded({ folder, pattern }: Guarded, path: string): boolean {
  const relative = within(folder.toLowerCase(), path.toLowerCase());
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

/** A file that the change would touch and that one of the patterns guards. */
async function touched(
  change: Located,
  guarded: readonly Guarded[],
  { disk }: Scene,
): Promise<string | undefined> {
  const { target, spelled, does } = change;
  const isHit = (path: string): boolean =>
    guarded.some(
      (each) => isGuarded(each, path) || isGuarded(each, spelled + path.slice(target.base.length)),
    );
  if (!target.isRepository && isHit(target.base)) return target.base;
  if (does === "discard" && !change.isUnseen) {
    const root = await disk.rootOf(target.base);
    const work = root
      ? await listWork(disk, root, { under: [target.base], newFolders: change.spares?.folders })
      : [];
    return work.find((file) => isHit(file.path) && destroyerOf(file, [change]))?.path;
  }
  if (!target.rest && !target.listing && !target.isDeep) {
    // A link that leads nowhere yet may lead to a new file in a guarded folder.
    const facts = does === "delete" || does === "move" ? undefined : await disk.stat(target.base);
    return facts?.isLink && !facts.realPath ? target.base : undefined;
  }
  for (const top of new Set(
    guarded.map(({ folder }) =>
      within(target.base, folder) ? folder : within(folder, target.base) !== undefined && target.base,
    ),
  )) {
    const facts = top ? await disk.stat(top) : undefined;
    if (!top || !facts || facts.isLink) continue;
    const found =
      facts.kind === "dir"
        ? await disk.walk(top, (folder) => mayReach(target, folder))
        : { files: [top], unread: [] };
    const hit = found.files.find((path) => isHit(path) && covers(target, path)) ?? found.unread[0];
    if (hit) return hit;
  }
  return undefined;
}

/** Whether a change alters what is at its target. */
export const altersFiles = ({ does }: Change): boolean =>
  /^(?:delete|overwrite|write|move|discard)$/.test(does);

/** The first change to a file that `entries` name, by any spelling or link, and that file. */
export async function matchPaths(
  entries: readonly string[],
  changes: readonly Located[],
  tops: readonly string[],
  scene: Scene,
): Promise<{ change: Located; path: string } | undefined> {
  for (const change of changes.filter(altersFiles)) {
    // A worktree of the project has the same layout.
    const root = await scene.disk.rootOf(parentOf(change.target.base));
    const all = [...new Set(root ? [...tops, root] : tops)];
    const named = entries.flatMap((entry) => spellings(entry, all, scene.folders.home)).map(guardedBy);
    const real = await Promise.all(
      named.map(async (each) => ({ ...each, folder: await scene.disk.realFolder(each.folder) })),
    );
    const path = await touched(change, [...named, ...real], scene);
    if (path) return { change, path };
  }
  return undefined;
}
