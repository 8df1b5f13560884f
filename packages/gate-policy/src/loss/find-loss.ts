import { isAmong } from "../shell/call.ts";
import { isWithin, parentOf } from "../shell/pattern.ts";
import { isClaimed, isListed } from "./authorship.ts";
import { isTheirs } from "./claims.ts";
import { DERIVED } from "./disk.ts";
import { destroyerOf, destroys, mayLoseWork, type Work } from "./fate.ts";
import { listStashed, listWork, looseWork } from "./list-work.ts";
import type { Scene } from "./scene.ts";
import { type Change, covers, mayReach } from "./target.ts";

/** The person's files that a command would destroy, and those that it might. Real paths. */
export type Loss = Record<"certain" | "possible", string[]>;

/** Work is also lost if it is first put into the way of a later change, or of a redirection. */
const EXPOSES_TO: Partial<Record<Change["does"], string>> = {
  move: "delete discard >",
  stage: "discard delete",
  unstage: "discard",
  stash: "drop",
};

/** Outside a repository every file is work, except where tools and temporary files live. */
function isLooseWork(path: string, { project, home, temp = "/tmp" }: Scene): boolean {
  if (DERIVED.test(path) || path.includes("/Library/Caches/")) return false;
  // Of these folders, one may lie inside another, and the innermost counts.
  if (isWithin(project, path)) return true;
  if (home && isWithin(home, path)) return !(isWithin(temp, path) && isWithin(home, temp));
  return !isWithin(temp, path) && !/^(?:\/private)?\/(?:var\/)?tmp\/|^\/(?:dev|proc)\//.test(path);
}

/** The uncommitted work within the changes' reach, and the folders that were too large to read. */
async function workInReach(
  changes: readonly Change[],
  scene: Scene,
): Promise<{ work: Work[]; unread: string[] }> {
  const { disk } = scene;
  const pathsByRoot = new Map<string, string[]>();
  const add = (root: string, path = root): unknown =>
    pathsByRoot.set(root, [...(pathsByRoot.get(root) ?? []), path]);
  let loose: string[] = [];
  let unread: string[] = [];

  async function place(change: Change): Promise<unknown> {
    const { does, base, rest, listing, isDeep } = change;
    const facts = await disk.stat(base);
    const isFolder = facts?.kind === "dir" && !facts.isLink;
    if (!facts || (isFolder && !isDeep && !rest && !listing)) return;
    // For a file of the agent's own, git need not be asked.
    if (!isFolder && does !== "discard" && !(await isTheirs({ path: base, isNew: false }, scene))) return;
    const root = await disk.rootOf(isFolder ? base : parentOf(base));
    if (root) {
      // Nor need it read the whole tree for `rm *.log`. Its own wildcards cross folders.
      if (!rest || change.isGuess || change.call.program === "git") return add(root, base);
      for (const { name } of await scene.workspace.list(base))
        if (covers(change, `${base}/${name}`) || mayReach(change, `${base}/${name}`))
          add(root, `${base}/${name}`);
      return;
    }
    if (does === "discard" && !change.repositories) return;
    if (!isFolder) return loose.push(base);
    const found = await disk.walk(base, (folder) => mayReach(change, folder));
    // The walk may have ended before it got to the project.
    const project = await disk.rootOf(scene.project);
    if (project && isWithin(base, project) && mayReach(change, project)) add(project);
    for (const root of found.roots) add(root);
    if (does === "discard") return;
    loose = loose.concat(found.files);
    unread = unread.concat(found.unread);
  }

  await Promise.all(changes.map(place));
  const listed = await Promise.all(
    Array.from(pathsByRoot, ([root, paths]) => listWork(disk, root, paths, changes)),
  );
  const isWork = (path: string): boolean => isLooseWork(path, scene);
  return { work: listed.flat().concat(loose.filter(isWork).map(looseWork)), unread: unread.filter(isWork) };
}

const takesStash = ({ does, call }: Change): boolean =>
  does === "drop" || (does === "unstash" && call.args.includes("pop"));

/** The person's files that go with a stash which is there already. */
async function lostWithStash(
  change: Change,
  at: number,
  changes: readonly Change[],
  scene: Scene,
): Promise<string[]> {
  const { does, base, stash, call } = change;
  if (!takesStash(change) || (await scene.disk.rootOf(base)) !== base) return [];
  const earlier = changes.slice(0, at);
  const shift = earlier.filter(({ does }) => does === "stash").length - earlier.filter(takesStash).length;
  // A stash that this command has just made is followed with the work in the tree.
  if (shift > 0 && stash === "stash@{0}") return [];
  const isApplied =
    does === "unstash" ||
    (shift === 0 &&
      earlier.some(
        (each) =>
          each.does === "unstash" && each.stash === stash && call.chain && each.call.chain === call.chain,
      ));
  const known = scene.authorship();
  // Once the stashes have moved up or down, the name may mean any. A stash is dated to the second.
  return (await listStashed(scene.disk, base, shift === 0 ? stash : undefined))
    .filter((file) => !isApplied || destroyerOf(file, changes.slice(at + 1)))
    .filter(({ path, at }) => isListed(known, path) || !isClaimed(known, path, at, undefined, 1000))
    .map(({ path }) => path);
}

/** Looks at what located changes would really destroy. Rejects if the disk or git cannot be read. */
export async function findLoss(changes: readonly Change[], scene: Scene): Promise<Loss> {
  if (!changes.some(mayLoseWork)) return { certain: [], possible: [] };
  const harmful = changes.filter(
    (change, at) =>
      destroys(change) ||
      changes
        .slice(at)
        .some(({ does, call }) =>
          [does, call.program].some((each) => isAmong(each, EXPOSES_TO[change.does] ?? "")),
        ),
  );
  const [{ work, unread }, ...stashed] = await Promise.all([
    workInReach(harmful, scene),
    ...changes.map((change, at) => lostWithStash(change, at, changes, scene)),
  ]);
  const loss = { certain: stashed.flat(), possible: unread };
  await Promise.all(
    work.map(async (file) => {
      const destroyer = destroyerOf(file, changes);
      if (destroyer && (await isTheirs(file, scene)))
        loss[destroyer.isGuess ? "possible" : "certain"].push(file.path);
    }),
  );
  return loss;
}
