import type { Call, Listing, Value } from "../shell/call.ts";
import {
  FOLDERS,
  isWithin,
  type Matching,
  namesBelow,
  resolvePath,
  STAR,
  splitPattern,
  toRegExp,
  UNKNOWN,
} from "../shell/pattern.ts";

/** Where a file's uncommitted work lies. A file outside any repository is `untracked`. */
export type Layer = "staged" | "unstaged" | "untracked";

export const TRACKED: readonly Layer[] = ["staged", "unstaged"];
export const EVERY_LAYER: readonly Layer[] = [...TRACKED, "untracked"];

/** The files that a change reaches. It is a test on paths, so no wildcard is ever expanded. */
export interface Target {
  /** The folder or file that holds them all. Empty if even that is not known. */
  readonly base: string;
  /** A pattern for the paths under `base`, or empty for `base` itself. */
  readonly rest: string;
  readonly pattern: RegExp;
  readonly listing?: Listing | undefined;
  readonly except?: readonly Target[];
  /** It takes all that is inside a folder too. */
  readonly isDeep: boolean;
  /** It may hold more than the command would really reach. */
  readonly isGuess: boolean;
  /** It goes through `base` if that is a link. */
  readonly followsLink: boolean;
  /** The whole repository that `base` is in. */
  readonly isRepository?: boolean;
}

/** One thing that a command would do to files. */
export interface Change extends Target {
  /**
   * `delete` and `overwrite` are the shell's, and `discard` is git's. `write` keeps what was there, or may. `unpack`
   * fills a folder with files of any date. `drop` deletes stashes.
   */
  readonly does:
    | ("delete" | "overwrite" | "write" | "move" | "copy" | "unpack" | "make-folder")
    | ("discard" | "stage" | "unstage" | "commit" | "stash" | "unstash" | "drop");
  readonly call: Call;
  readonly layers: readonly Layer[];
  /** `base` before its links were followed. */
  readonly spelled?: string;
  /** For a move, a copy or a link: the new path, and the path if that one is a folder. */
  readonly to?: readonly string[] | undefined;
  /** For what a copy overwrites: the folder or the wildcard that is copied. */
  readonly from?: Target | undefined;
  /** The commit that git takes files from. A lone word of `git checkout` may name one or not. */
  readonly commit?: string | undefined;
  /** What it writes is not in the command's text. */
  readonly isUnseen?: boolean;
  /** As `git clean` does without `-d`. */
  readonly sparesNewFolders?: boolean;
  /** Git keeps to one repository, unless it is sent into the `nested` ones or a wildcard names `any`. */
  readonly repositories?: "nested" | "any" | undefined;
  /** For `drop` and `unstash`: the stash. Any other text stands for all. */
  readonly stash?: string;
}

export function targetOf(
  value: Value,
  cwd: string,
  isDeep = false,
  matching: Matching = { hidesDots: true },
): Target {
  const listing = typeof value === "object" ? value : undefined;
  const spelled = listing?.root ?? (value as string);
  const [base, rest] = splitPattern(resolvePath(cwd, spelled));
  return {
    base,
    rest,
    // What is not known may be `.`, so `UNKNOWN/build` is also `build`.
    pattern: toRegExp(base ? rest : rest.replace(`${UNKNOWN}/`, FOLDERS), matching),
    listing,
    isDeep,
    isGuess: listing?.isGuess || rest.includes(UNKNOWN),
    followsLink: rest !== "" || /\/\.?$/.test(spelled),
  };
}

export function covers({ base, rest, pattern, listing, except, isDeep }: Target, file: string): boolean {
  if (!isWithin(base, file) || except?.some((each) => covers(each, file))) return false;
  const names = namesBelow(base, file);
  const [printed] = splitPattern(listing?.root.replace(/(?<=.)\/$/, "") ?? "");
  // `a/*` is never `a` itself, but `a/$x` may be.
  for (let root = rest && !rest.includes(UNKNOWN) ? 1 : 0; root <= (rest ? names.length : 0); root++) {
    if (rest && !pattern.test(names.slice(0, root).join("/"))) continue;
    if (!listing && (isDeep || root === names.length)) return true;
    for (let end = isDeep ? root : names.length; listing && end <= names.length; end++) {
      const path = [printed || [], names.slice(0, end)].flat().join("/");
      if (listing.picks({ path, depth: end - root, isFolder: end < names.length })) return true;
    }
  }
  return false;
}

/** Whether anything inside the folder could be covered, so that a walk must enter it. */
export function mayReach({ base, rest, listing, isDeep }: Target, folder: string): boolean {
  if (!isWithin(base, folder)) return isWithin(folder, base);
  const [wanted, names] = [namesBelow("", rest), namesBelow(base, folder)];
  for (const [at, piece] of wanted.slice(0, names.length).entries()) {
    if (piece.includes(UNKNOWN) || piece.includes(STAR + STAR)) return true;
    if (!toRegExp(piece, {}).test(names[at] as string)) return false;
  }
  return isDeep || listing !== undefined || names.length < wanted.length;
}
