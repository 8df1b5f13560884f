import { isLiteral, nameOf, parentOf, within } from "../shell/pattern.ts";
import type { Change, Layer } from "./change.ts";
import { covers } from "./target.ts";

/** A file with something in it that no commit holds. */
export interface Work {
  readonly path: string;
  readonly layers: readonly Layer[];
  /** The last commit has no such file. */
  readonly isNew: boolean;
  /** It stands for a repository's history, which only the shell can delete. */
  readonly isHistory?: boolean;
  /** It is in a repository that lies inside the one that was looked at. */
  readonly isNested?: boolean;
  /** Its folder holds no tracked file. */
  readonly isInNewFolder?: boolean;
}

export const destroys = ({ does, target, layers }: Change): boolean =>
  layers?.length !== 0 &&
  (does === "delete" || does === "discard" || (does === "overwrite" && !target.isGuess));

function reaches({ does, target, spares, repositories }: Change, work: Work): boolean {
  if (work.isHistory && (target.isGuess || !(does === "delete" || spares))) return false;
  const entersRepositories = /^(?:delete|overwrite|move|copy)$/.test(does) || repositories === "any";
  if (!entersRepositories && (work.isNested ?? false) !== (repositories === "nested")) return false;
  if (spares && work.isHistory && !work.isNested) return false;
  if (work.layers.every((layer) => target.listing?.isTracked === (layer === "untracked"))) return false;
  if (spares?.folders && work.isInNewFolder) return false;
  return !spares?.names.some((name) => name.test(`${work.path}/`)) && covers(target, work.path);
}

/** A commit is often refused by a hook, so it saves nothing unless `&&` makes the later call wait for it. */
const canBeReliedOn = ({ does, call, target }: Change, later: Change): boolean =>
  !target.isGuess &&
  ((call.chain !== undefined && call.chain === later.call.chain) || (call.isSure && does !== "commit"));

/** Whether the work is gone for good once `changes[at]` has run, given what the changes before it did. */
function isDestroyedAt(work: Work, changes: readonly Change[], at: number): boolean {
  const last = changes[at] as Change;
  let layers = work.layers;
  let stashed: readonly Layer[] = [];
  let copies: readonly string[] = [];
  let isMoved = false;
  for (const change of changes.slice(0, at)) {
    const taken = layers.filter((layer) => change.layers?.includes(layer) ?? true);
    if (change.does === "unstash") [layers, stashed] = [[...layers, ...stashed], []];
    if (destroys(change)) copies = copies.some((path) => reaches(change, { ...work, path })) ? [] : copies;
    if (taken.length === 0 || !reaches(change, work)) continue;
    if (change.does === "stage") layers = [change.call.args.includes("-N") ? "unstaged" : "staged"];
    if (change.does === "unstage") {
      const isUntracked = work.isNew || change.call.args.includes("--cached");
      layers = [...layers, isUntracked ? "untracked" : "unstaged"];
    }
    if (!canBeReliedOn(change, last)) continue;
    if (change.does === "stash") stashed = taken;
    if (change.does === "stash" || change.does === "commit")
      layers = layers.filter((layer) => !taken.includes(layer));
    if (change.to && change.does !== "write") {
      const below = change.target.rest ? "" : within(change.target.base, work.path);
      copies = change.to.map((path) =>
        below ? `${path}/${below}` : isLiteral(path) ? path : `${parentOf(path)}/${nameOf(work.path)}`,
      );
      isMoved ||= change.does === "move";
    }
  }
  if (last.does === "drop") return stashed.length > 0;
  if (isMoved) return copies.some((path) => reaches(last, { ...work, path }));
  return (
    copies.length === 0 &&
    layers.some((layer) => last.layers?.includes(layer) ?? true) &&
    reaches(last, { ...work, layers })
  );
}

/** The change that would destroy the work, if there is one. */
export const destroyerOf = (work: Work, changes: readonly Change[]): Change | undefined =>
  changes.find(
    (change, at) => (destroys(change) || change.does === "drop") && isDestroyedAt(work, changes, at),
  );
