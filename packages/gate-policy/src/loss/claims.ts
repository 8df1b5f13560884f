// The look-ups behind `authorship.ts`.
import { isAmong } from "../shell/call.ts";
import { isLiteral, isWithin, parentOf, splitPattern } from "../shell/pattern.ts";
import { type Claim, FOREVER, hash, isClaimed, isListed } from "./authorship.ts";
import type { Work } from "./fate.ts";
import { listWork, looseWork } from "./list-work.ts";
import type { Scene } from "./scene.ts";
import type { Change } from "./target.ts";

/** A file's time comes from a clock that may be a tick behind. */
const TICK_MS = 10;

export async function isTheirs(
  { path, isNew }: Pick<Work, "path" | "isNew">,
  { disk, authorship, now }: Scene,
): Promise<boolean> {
  if (authorship().claims.length === 0 || isListed(authorship(), path)) return true;
  const facts = await disk.stat(path);
  return facts !== undefined && !isClaimed(authorship(), path, facts.mtimeMs, isNew ? undefined : now());
}

/** Notes the person's work in a repository, or with none in the project. Never rejects. */
export async function survey(root: string | undefined, scene: Scene): Promise<void> {
  const { disk, note, project } = scene;
  const at = scene.now();
  let paths = [root ?? project];
  try {
    const files = root
      ? await listWork(disk, root)
      : await disk
          .walk(project, () => true)
          .then(({ files, unread }) => [...files, ...unread].map(looseWork));
    const verdicts = await Promise.all(files.map((file) => isTheirs(file, scene)));
    paths = files.filter((_, at) => verdicts[at]).map(({ path }) => path);
  } catch {
    // All of it counts as theirs.
  }
  note(root ? { kind: "surveyed", root, paths, at } : { kind: "theirs", paths });
}

/** Makes sure that the repository around a folder has been surveyed in this turn, and after `time`. */
export async function surveyAfter(time: number, folder: string, scene: Scene): Promise<string | undefined> {
  const root = await scene.disk.rootOf(folder);
  const last = root && scene.authorship().surveys[root];
  if (root && (typeof last !== "number" || time >= last - TICK_MS)) await survey(root, scene);
  return root;
}

/**
 * Notes the person's work that the changes touch, before they give it a new time, and claims the rest for the call.
 * `isOpaque`: the call may also change files that the changes do not name.
 */
export async function claimChanges(
  id: string,
  changes: readonly Change[],
  isOpaque: boolean,
  scene: Scene,
): Promise<void> {
  const { disk, authorship, note, now } = scene;
  const claims: Claim[] = [];
  const made: string[] = [];
  const claim = (from: number, path: string): unknown =>
    claims.push({ from, to: FOREVER, place: hash(path), id });

  for (const { does, base, rest, listing, isDeep, to = [], call } of changes) {
    if (!isAmong(does, "write overwrite move copy unpack make-folder stash")) continue;
    const facts = await disk.stat(base);
    const isFolder = facts?.kind === "dir";
    const isDoubtful =
      facts?.kind === "file" &&
      !isListed(authorship(), base) &&
      !isClaimed(authorship(), base, facts.mtimeMs, now());
    // The person may have saved one of the files since the turn began.
    const isMany = does === "stash" || rest || listing || (does === "write" && isDeep);
    const savedAt = isMany ? FOREVER : isDoubtful ? facts.mtimeMs : 0;
    const root = await surveyAfter(savedAt, isFolder ? base : parentOf(base), scene);
    if (!root && isDoubtful && !isClaimed(authorship(), base, facts.mtimeMs))
      note({ kind: "theirs", paths: [base] });
    if (!facts) made.push(base);

    const isMade = made.includes(base) || authorship().made.includes(base);
    const holdsTheirs = (): boolean =>
      isListed(authorship(), base) ||
      (isFolder && ((!root && !isMade) || [...authorship().theirs].some((path) => isWithin(base, path))));
    // A move, a link, `cp -p` and an archive keep old times, so their claims start at 0.
    if (does === "stash") note({ kind: "stashed" });
    else if (to[0]) {
      const place = ((await disk.stat(to[0]))?.kind === "dir" && to[1]) || to[0];
      if (does === "move" && holdsTheirs()) note({ kind: "theirs", paths: [splitPattern(place)[0]] });
      if (isLiteral(place) && !(await disk.stat(place))) claim(0, place);
    } else if (does !== "unpack") {
      claim(now() - TICK_MS, base);
      // A job in the background goes on writing its log.
      if (call.isBackground && !facts) claims.push({ from: now() - TICK_MS, to: FOREVER, place: hash(base) });
    } else if (isMade && !holdsTheirs()) claim(0, base);
  }
  // A stash that the agent did not make brings the person's work back with a new time.
  const bringsBack = !authorship().hasStashed && changes.some(({ does }) => does === "unstash");
  if (isOpaque && !bringsBack) claims.push({ from: now() - TICK_MS, to: FOREVER, id });
  note({ kind: "claimed", claims, made });
}
