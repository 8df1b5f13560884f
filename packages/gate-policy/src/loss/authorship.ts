// Tells the person's work from the agent's. What is uncommitted when a turn starts is the person's, and stays so until
// it is committed. Any other file is the agent's only if it was last changed while one of the agent's calls ran.
import { isWithin, withAncestors } from "../shell/pattern.ts";

/** The agent made a file that was last changed in this time, and that is or lies under `place` if there is one. */
export interface Claim {
  readonly from: number;
  /** `FOREVER` while it is open. */
  readonly to: number;
  /** The hash of a path. */
  readonly place?: number | undefined;
  /** The running call whose end closes it. */
  readonly id?: string | undefined;
}

/** What is known of who made what, in one conversation and its subagents. */
export interface Authorship {
  readonly claims: readonly Claim[];
  /** The person's files and folders. */
  readonly theirs: ReadonlySet<string>;
  /** Hashes of more, which no survey can confirm: from before a resume, or out of the tree in a stash. */
  readonly kept: ReadonlySet<number>;
  /** What the agent's calls named before it was there. */
  readonly made: readonly string[];
  /** When each repository was last surveyed in this turn. */
  readonly surveys: Readonly<Record<string, number>>;
  readonly hasStashed?: boolean;
}

export type Note =
  | { readonly kind: "prompt" }
  /** With no id, every call has ended. */
  | { readonly kind: "ended"; readonly id?: string | undefined; readonly at: number }
  | { readonly kind: "claimed"; readonly claims: readonly Claim[]; readonly made: readonly string[] }
  | { readonly kind: "theirs"; readonly paths: readonly string[] }
  /** The paths are all of the person's work in that repository. */
  | {
      readonly kind: "surveyed";
      readonly root: string;
      readonly paths: readonly string[];
      readonly at: number;
    }
  | { readonly kind: "stashed" };

/** What outlasts the process. Paths are in it only as numbers. */
export interface SavedAuthorship {
  readonly v: 1;
  readonly claims: readonly (readonly [from: number, to: number, place?: number])[];
  readonly theirs: readonly number[];
}

export const FOREVER = Number.MAX_SAFE_INTEGER;
/** While a longer call runs, the person may well save a file. So it claims only new files, and those that tools keep. */
const BRIEF_MS = 2000;
const KEPT_BY_TOOLS = /(?:[.-]lock(?:b|\.\w+)?|\.sum|\.snap)$/;
const SAVED_CLAIMS = 300;
const SAVED_PATHS = 1000;

/** FNV-1a. */
export function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

const hashesOf = ({ kept, theirs }: Authorship): Set<number> =>
  new Set([...kept, ...Array.from(theirs, hash)]);

export function remember(known: Authorship, note: Note): Authorship {
  const { claims, theirs, made, surveys } = known;
  switch (note.kind) {
    case "prompt":
      return Object.keys(surveys).length > 0 ? { ...known, surveys: {} } : known;
    case "ended": {
      const ends = ({ id }: Claim): boolean => id !== undefined && id === (note.id ?? id);
      if (!claims.some(ends)) return known;
      return {
        ...known,
        claims: claims.map((each) => (ends(each) ? { ...each, to: note.at, id: undefined } : each)),
      };
    }
    case "claimed":
      return { ...known, claims: claims.concat(note.claims), made: made.concat(note.made) };
    case "theirs":
      return { ...known, theirs: new Set([...theirs, ...note.paths]) };
    case "surveyed": {
      const elsewhere = [...theirs].filter((path) => !isWithin(note.root, path));
      return {
        ...known,
        theirs: new Set([...elsewhere, ...note.paths]),
        surveys: { ...surveys, [note.root]: note.at },
      };
    }
    case "stashed":
      return { ...known, kept: hashesOf(known), hasStashed: true };
  }
}

/** Whether the path, or a folder above it, is known to be the person's. */
export const isListed = ({ theirs, kept }: Authorship, path: string): boolean =>
  withAncestors(path).some((each) => theirs.has(each) || kept.has(hash(each)));

/**
 * Whether the agent made a file that was last changed at this time, or up to `slack` later.
 * `now` is given for a file that git tracks, which a long call does not claim.
 */
export function isClaimed(
  { claims }: Authorship,
  path: string,
  time: number,
  now?: number,
  slack = 0,
): boolean {
  const places = withAncestors(path).map(hash);
  const fits = ({ from, to, place }: Claim): boolean =>
    place === undefined
      ? now === undefined || Math.min(to, now) - from < BRIEF_MS || KEPT_BY_TOOLS.test(path)
      : places.includes(place);
  return claims.some((claim) => claim.from <= time + slack && Math.floor(time) <= claim.to && fits(claim));
}

const isNumbers = (value: unknown): boolean => Array.isArray(value) && value.every(Number.isFinite);

function isSaved(row: unknown): row is SavedAuthorship {
  const { v, claims, theirs } = Object(row);
  return v === 1 && isNumbers(theirs) && Array.isArray(claims) && claims.every(isNumbers);
}

/** From the last sound row. With none, everything is the person's. */
export function restoreAuthorship(rows: readonly unknown[]): Authorship {
  const saved = rows.findLast(isSaved);
  const claims = saved?.claims.map(([from, to, place]) => ({ from, to, place })) ?? [];
  return { claims, theirs: new Set(), kept: new Set(saved?.theirs), made: [], surveys: {} };
}

export function storedAuthorship(known: Authorship): SavedAuthorship {
  const theirs = [...hashesOf(known)];
  // Without the list of the person's files, no claim is safe to keep.
  if (theirs.length > SAVED_PATHS) return { v: 1, claims: [], theirs: [] };
  const claims = known.claims.slice(-SAVED_CLAIMS);
  return {
    v: 1,
    claims: claims.map(({ from, to, place }) => (place === undefined ? [from, to] : [from, to, place])),
    theirs,
  };
}
