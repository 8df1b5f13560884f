import type { Listing, Value } from "../shell/call.ts";
import {
  type Matching,
  resolvePath,
  STAR,
  splitPattern,
  toRegExp,
  UNKNOWN,
  within,
} from "../shell/pattern.ts";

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

export function targetOf(
  value: Value,
  cwd: string,
  isDeep: boolean,
  matching: Matching = { hidesDots: true },
): Target {
  const listing = typeof value === "object" ? value : undefined;
  const spelled = typeof value === "object" ? value.root : value;
  const [base, rest] = splitPattern(resolvePath(cwd, spelled));
  const isGuess = listing?.isGuess === true || rest.includes(UNKNOWN);
  // What is not known may be `.`, so `UNKNOWN/build` is also `build`.
  const pattern = toRegExp(rest.replace(`${UNKNOWN}/`, base ? "$&" : `${STAR}${STAR}/`), matching);
  return {
    base,
    rest,
    pattern,
    listing,
    isDeep,
    isGuess,
    followsLink: rest !== "" || /\/\.?$/.test(spelled),
  };
}

export function covers({ base, rest, pattern, listing, except, isDeep }: Target, file: string): boolean {
  const relative = within(base, file);
  if (relative === undefined || except?.some((each) => covers(each, file))) return false;
  if (!rest && !listing) return isDeep || relative === "";
  const names = relative ? relative.split("/") : [];
  // `a/*` is never `a` itself, but `a/$x` may be.
  for (let root = rest && !rest.includes(UNKNOWN) ? 1 : 0; root <= (rest ? names.length : 0); root++) {
    if (!pattern.test(names.slice(0, root).join("/"))) continue;
    for (let end = isDeep ? root : names.length; end <= names.length; end++)
      if (listing?.picks({ names: names.slice(root, end), isFolder: end < names.length }) ?? end === root)
        return true;
  }
  return false;
}

/** Whether anything inside the folder could be covered, so that a walk must enter it. */
export function mayReach({ base, rest, listing, isDeep }: Target, folder: string): boolean {
  const relative = within(base, folder);
  if (relative === undefined) return within(folder, base) !== undefined;
  const wanted = rest ? rest.split("/") : [];
  for (const [at, name] of (relative ? relative.split("/") : []).entries()) {
    const piece = wanted[at];
    if (piece === undefined) break;
    if (piece.includes(UNKNOWN) || piece.includes(STAR + STAR)) return true;
    if (!toRegExp(piece).test(name)) return false;
  }
  return isDeep || listing !== undefined || (relative ? relative.split("/").length : 0) < wanted.length;
}
