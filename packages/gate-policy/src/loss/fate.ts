import { isAmong } from "../shell/call.ts";
import { isLiteral, nameOf, parentOf } from "../shell/pattern.ts";
import { type Change, covers, type Layer } from "./target.ts";

/** A file with something in it that no commit holds. */
export interface Work {
  readonly path: string;
  readonly layers: readonly Layer[];
  /** The last commit has no such file. */
  readonly isNew: boolean;
  /** It stands for a repository's history. */
  readonly isHistory?: boolean;
  /** It is in a repository that lies inside the one that was looked at. */
  readonly isNested?: boolean;
  /** Its folder holds no tracked file. */
  readonly isInNewFolder?: boolean | undefined;
}

export const destroys = ({ does, isGuess, layers }: Change): boolean =>
  layers.length > 0 && (does === "delete" || does === "discard" || (does === "overwrite" && !isGuess));

/** Whether the change calls for a look at the disk. */
export const mayLoseWork = (change: Change): boolean => destroys(change) || change.does === "drop";

function reaches(change: Change, work: Work, path = work.path): boolean {
  const { does, repositories, listing } = change;
  const { isNested = false, isHistory } = work;
  // Git deletes a history only when it cleans away a whole repository.
  if (isHistory && (change.isGuess || !(does === "delete" || (isNested && repositories === "any"))))
    return false;
  const entersAny = repositories === "any" || isAmong(does, "delete overwrite move copy");
  return (
    (entersAny || isNested === (repositories === "nested")) &&
    work.layers.some((layer) => listing?.isTracked !== (layer === "untracked")) &&
    !(change.sparesNewFolders && work.isInNewFolder) &&
    covers(change, path)
  );
}

/** A commit is often refused by a hook, so it saves nothing unless `&&` makes the later call wait for it. */
const canBeReliedOn = ({ does, call, isGuess }: Change, later: Change): boolean | undefined =>
  !isGuess && ((call.chain && call.chain === later.call.chain) || (call.isSure && does !== "commit"));

/** Whether the work is gone for good once `last` has run, given what the earlier changes did. */
function isDestroyedBy(last: Change, earlier: readonly Change[], work: Work): boolean {
  let { layers } = work;
  let stashed: readonly Layer[] = [];
  let copies: readonly string[] = [];
  let isMoved = false;
  const reachesCopy = (change: Change): boolean => copies.some((path) => reaches(change, work, path));
  const takenBy = (change: Change): Layer[] => layers.filter((layer) => change.layers.includes(layer));
  for (const change of earlier) {
    const { does, call, to, base, rest } = change;
    const taken = takenBy(change);
    if (does === "unstash") [layers, stashed] = [[...layers, ...stashed], []];
    if (destroys(change) && reachesCopy(change)) copies = [];
    if (taken.length === 0 || !reaches(change, work)) continue;
    if (does === "stage") layers = [call.args.includes("-N") ? "unstaged" : "staged"];
    if (does === "unstage")
      layers = [...layers, work.isNew || call.args.includes("--cached") ? "untracked" : "unstaged"];
    if (!canBeReliedOn(change, last)) continue;
    if (does === "stash") stashed = taken;
    if (does === "stash" || does === "commit") layers = layers.filter((layer) => !taken.includes(layer));
    if (to && does !== "write") {
      const below = rest ? "" : work.path.slice(base.length);
      copies = to.map((path) =>
        below || isLiteral(path) ? path + below : `${parentOf(path)}/${nameOf(work.path)}`,
      );
      isMoved ||= does === "move";
    }
  }
  if (last.does === "drop") return stashed.length > 0;
  if (isMoved) return reachesCopy(last);
  return copies.length === 0 && takenBy(last).length > 0 && reaches(last, { ...work, layers });
}

/** The change that would destroy the work, if there is one. */
export const destroyerOf = (work: Work, changes: readonly Change[]): Change | undefined =>
  changes.find((change, at) => mayLoseWork(change) && isDestroyedBy(change, changes.slice(0, at), work));
