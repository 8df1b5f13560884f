import { parentOf, within } from "../shell/pattern.ts";
import type { Authorship } from "./authorship.ts";
import { type Change, EVERY_LAYER } from "./change.ts";
import { type Disk, isDerived } from "./disk.ts";
import { destroyerOf, destroys, type Work } from "./fate.ts";
import { listStashes, listWork, looseWork } from "./list-work.ts";
import type { Folders } from "./locate.ts";
import { covers, mayReach } from "./target.ts";

/** The person's files that a command would destroy, and those that it might. Real paths. */
export interface Loss {
  readonly certain: readonly string[];
  readonly possible: readonly string[];
}

export interface Scene {
  readonly disk: Disk;
  readonly folders: Folders;
  readonly authorship: Authorship;
}

/** Whether these changes call for a look at the disk. */
export const mayLoseWork = (changes: readonly Change[]): boolean =>
  changes.some((change) => destroys(change) || change.does === "drop");

/** Outside a repository every file is work, except where tools and temporary files live. */
function isLooseWork(path: string, { project, home, temp }: Folders): boolean {
  const isIn = (folder: string | undefined): boolean =>
    folder !== undefined && within(folder, path) !== undefined;
  const isTemporary = isIn(temp) || /^(?:\/private)?\/(?:var\/)?tmp\/|^\/(?:dev|proc)\//.test(path);
  return (
    !isDerived(path) &&
    !path.includes("/Library/Caches/") &&
    (!isTemporary || isIn(project) || (isIn(home) && !(isIn(temp) && within(home ?? "", temp))))
  );
}

/** For `rm *.log`, git need not read the whole tree: only the entries of the folder that the pattern can reach. */
async function narrowed({ target, call }: Change, disk: Disk): Promise<string[]> {
  const { base, rest, isGuess } = target;
  // Git's own wildcards cross folders.
  if (!rest || isGuess || call.program === "git") return [base];
  const paths = (await disk.list(base)).map(({ name }) => `${base}/${name}`);
  return paths.filter((path) => covers(target, path) || mayReach(target, path));
}

/** The uncommitted work within the changes' reach, and the folders that were too large to read. */
async function workInReach(
  changes: readonly Change[],
  scene: Scene,
): Promise<{ work: Work[]; unread: string[] }> {
  const { disk, folders, authorship } = scene;
  const byRoot = new Map<string, { change: Change; base: string }[]>();
  const add = (root: string, change: Change, base: string): unknown =>
    byRoot.set(root, [...(byRoot.get(root) ?? []), { change, base }]);
  const loose: string[] = [];
  const unread: string[] = [];

  async function place(change: Change): Promise<unknown> {
    const { base, rest, listing, isDeep } = change.target;
    const facts = await disk.stat(base);
    const isFolder = facts?.kind === "dir" && !facts.isLink;
    if (!facts || (isFolder && !isDeep && !rest && !listing)) return;
    if (
      !isFolder &&
      change.does !== "discard" &&
      !(await authorship.isTheirs({ path: base, isNew: false }, disk))
    )
      return;
    const root = await disk.rootOf(isFolder ? base : parentOf(base));
    if (root) return (await narrowed(change, disk)).map((path) => add(root, change, path));
    if (change.does === "discard" && !change.repositories) return;
    if (!isFolder) return loose.push(base);
    const found = await disk.walk(base, (folder) => mayReach(change.target, folder));
    const project = await disk.rootOf(folders.project);
    for (const root of new Set([
      ...found.roots,
      ...(project && within(base, project) && mayReach(change.target, project) ? [project] : []),
    ]))
      add(root, change, root);
    if (change.does === "discard") return;
    unread.push(...found.unread);
    for (const file of found.files) loose.push(file);
  }

  await Promise.all(changes.map(place));
  const listed = Array.from(byRoot, ([root, found]) =>
    listWork(disk, root, {
      under: found.map(({ base }) => base),
      // `git add` turns an untracked file into one that a reset deletes.
      layers: found.flatMap(({ change }) =>
        change.does.endsWith("stage") ? EVERY_LAYER : (change.layers ?? EVERY_LAYER),
      ),
      nested: found.some(({ change }) => change.does === "delete" || change.repositories),
      newFolders: found.some(({ change }) => change.spares?.folders),
    }),
  );
  const files = loose.filter((path) => isLooseWork(path, folders)).map(looseWork);
  return {
    work: [...(await Promise.all(listed)).flat(), ...files],
    unread: unread.filter((path) => isLooseWork(path, folders)),
  };
}

async function droppedStashes(changes: readonly Change[], { disk, authorship }: Scene): Promise<string[]> {
  const dropped = changes.map(async ({ does, target, stash, call }, at) => {
    if (does !== "drop" && !(does === "unstash" && call.args.includes("pop"))) return [];
    const earlier = changes.slice(0, at);
    // A stash that this command has just made is followed with the work in the tree.
    if (stash === "stash@{0}" && earlier.some((each) => each.does === "stash")) return [];
    if ((await disk.rootOf(target.base)) !== target.base) return [];
    const isApplied =
      does === "unstash" ||
      earlier.some(
        (each) =>
          each.does === "unstash" && each.stash === stash && call.chain && each.call.chain === call.chain,
      );
    const isLost = (file: Work): unknown => !isApplied || destroyerOf(file, changes.slice(at + 1));
    return (await listStashes(disk, target.base, stash)).flatMap(({ at, work }) =>
      work
        .filter((file) => isLost(file) && authorship.isTheirsInStash(file.path, at))
        .map(({ path }) => path),
    );
  });
  return (await Promise.all(dropped)).flat();
}

/** Looks at what located changes would really destroy. Rejects if the disk or git cannot be read. */
export async function findLoss(changes: readonly Change[], scene: Scene): Promise<Loss> {
  const leadsToLoss = ({ does }: Change, at: number): boolean =>
    (does === "move" &&
      changes.slice(at).some((later) => later.does === "delete" || later.does === "discard")) ||
    (does.endsWith("stage") && changes.slice(at).some((later) => later.does === "discard")) ||
    (does === "stash" && changes.slice(at).some((later) => later.does === "drop"));
  const [{ work, unread }, stashed] = await Promise.all([
    workInReach(
      changes.filter((change, at) => destroys(change) || leadsToLoss(change, at)),
      scene,
    ),
    droppedStashes(changes, scene),
  ]);
  const certain = new Set(stashed);
  const possible = new Set(unread);
  await Promise.all(
    work.map(async (file) => {
      const destroyer = destroyerOf(file, changes);
      if (destroyer && (await scene.authorship.isTheirs(file, scene.disk)))
        (destroyer.target.isGuess ? possible : certain).add(file.path);
    }),
  );
  return { certain: [...certain].sort(), possible: [...possible].sort() };
}
