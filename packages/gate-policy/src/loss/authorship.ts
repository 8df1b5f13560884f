import { isLiteral, parentOf, splitPattern, within } from "../shell/pattern.ts";
import type { Change } from "./change.ts";
import type { Disk } from "./disk.ts";
import type { Work } from "./fate.ts";
import { listWork, looseWork } from "./list-work.ts";

/** The agent made a file that was last changed in this time, and that is or lies under `place` if there is one. */
type Claim = [from: number, to: number, place?: number];

/** What outlasts the process. Paths are in it only as numbers. */
export interface SavedAuthorship {
  readonly v: 1;
  readonly claims: readonly Claim[];
  readonly theirs: readonly number[];
}

/**
 * Tells the person's work from the agent's. What is uncommitted when a turn starts is the person's, and stays so until
 * it is committed. Any other file is the agent's only if it was last changed while one of the agent's calls ran.
 */
export interface Authorship {
  /** From now on, a repository is surveyed anew before the agent changes it. */
  forgetSurveys(): void;
  /** Notes whose work lies in the repository that holds `folder`, once a turn. */
  survey(folder: string, disk: Disk): Promise<void>;
  /** Call before a changing call runs. `isOpaque`: it may also change files that `changes` does not name. */
  begin(id: string, changes: readonly Change[], isOpaque: boolean, disk: Disk): Promise<void>;
  /** With no id, ends every call. False if none had begun. */
  end(id?: string): boolean;
  isTheirs(file: Pick<Work, "path" | "isNew">, disk: Disk): Promise<boolean>;
  /** Whether a call was running that could have changed any file. */
  wasBusyAt(time: number): boolean;
  /** For a file in a stash that was made at this time, to the second. */
  isTheirsInStash(path: string, at: number): boolean;
  /** Undefined if nothing has been claimed since the last time. */
  save(): SavedAuthorship | undefined;
}

/** A file's time comes from a clock that may be a tick behind. */
const TICK_MS = 10;
/** While a longer call runs, the person may well save a file. So it claims only new files, and those that tools keep. */
const BRIEF_MS = 2000;
const KEPT_BY_TOOLS = /(?:[.-]lock(?:b|\.\w+)?|\.sum|\.snap)$/;
const FOREVER = Number.MAX_SAFE_INTEGER;
const SAVED_CLAIMS = 300;
const SAVED_PATHS = 1000;

/** FNV-1a. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

const withAncestors = (path: string): string[] =>
  path.lastIndexOf("/") > 0 ? [path, ...withAncestors(parentOf(path))] : [path];
const isNumbers = (value: unknown): value is number[] => Array.isArray(value) && value.every(Number.isFinite);

function isSaved(row: unknown): row is SavedAuthorship {
  const { v, claims, theirs } = (row ?? {}) as Record<string, unknown>;
  return v === 1 && isNumbers(theirs) && Array.isArray(claims) && claims.every(isNumbers);
}

export function createAuthorship(rows: readonly unknown[], now: () => number): Authorship {
  const saved = rows.findLast(isSaved);
  const claims = [...(saved?.claims ?? [])];
  /** From before a resume, or out of the tree in a stash: no survey can confirm these. */
  const kept = new Set(saved?.theirs);
  const theirs = new Set<string>();
  /** What the agent's calls named before it was there. */
  const made = new Set<string>();
  const running = new Map<string, Claim[]>();
  let surveys = new Map<string, { at: number; done: Promise<void> }>();
  let savedClaims = claims.length;
  let hasStashed = false;

  const isListed = (path: string): boolean =>
    withAncestors(path).some((each) => theirs.has(each) || kept.has(hash(each)));

  function isClaimed(path: string, time: number, isNew = true, slack = 0): boolean {
    const places = withAncestors(path).map(hash);
    const fits = ([from, to, place]: Claim): boolean =>
      place === undefined
        ? isNew || Math.min(to, now()) - from < BRIEF_MS || KEPT_BY_TOOLS.test(path)
        : places.includes(place);
    return claims.some((claim) => claim[0] <= time + slack && Math.floor(time) <= claim[1] && fits(claim));
  }

  const isTheirs: Authorship["isTheirs"] = async ({ path, isNew }, disk) => {
    if (claims.length === 0 || isListed(path)) return true;
    const facts = await disk.stat(path);
    return facts !== undefined && !isClaimed(path, facts.mtimeMs, isNew);
  };

  async function readFolder(top: string, isRepository: boolean, disk: Disk): Promise<void> {
    try {
      const files = isRepository
        ? await listWork(disk, top, { nested: true })
        : await disk.walk(top, () => true).then(({ files, unread }) => [...files, ...unread].map(looseWork));
      const verdicts = await Promise.all(files.map((file) => isTheirs(file, disk)));
      for (const path of theirs) if (isRepository && within(top, path) !== undefined) theirs.delete(path);
      for (const [at, { path }] of files.entries()) if (verdicts[at]) theirs.add(path);
    } catch {
      theirs.add(top);
    }
  }

  async function survey(folder: string, disk: Disk): Promise<void> {
    const root = await disk.rootOf(folder);
    const top = root ?? folder;
    if (!surveys.has(top)) surveys.set(top, { at: now(), done: readFolder(top, root !== undefined, disk) });
    await surveys.get(top)?.done;
  }

  /** Whether what is at the path now is the person's, though the agent's change will give it a new time. */
  async function holdsTheirWork(path: string, disk: Disk): Promise<boolean | undefined> {
    const facts = await disk.stat(path);
    const root = await disk.rootOf(facts?.kind === "dir" ? path : parentOf(path));
    // Only git can tell whether it is a new file.
    if (
      root &&
      facts?.kind === "file" &&
      isClaimed(path, facts.mtimeMs) !== isClaimed(path, facts.mtimeMs, false) &&
      !isListed(path)
    )
      surveys.delete(root);
    if (root) await survey(root, disk);
    if (!facts) return undefined;
    if (facts.kind === "dir")
      return (!root && !made.has(path)) || [...theirs].some((each) => within(path, each) !== undefined);
    const wasSurveyed = root !== undefined && facts.mtimeMs < (surveys.get(root)?.at ?? 0) - TICK_MS;
    return isListed(path) || (!wasSurveyed && !isClaimed(path, facts.mtimeMs));
  }

  /** The claims that one change adds. A move, a link, `cp -p` and an archive keep old times, so theirs start at 0. */
  async function prepare({ does, target, to = [], call }: Change, disk: Disk): Promise<Claim[]> {
    const { base } = target;
    if (!/^(?:write|overwrite|move|copy|unpack|make-folder|stash)$/.test(does)) return [];
    const isMany = target.rest !== "" || target.listing !== undefined;
    const root =
      does === "stash" || isMany || (does === "write" && target.isDeep) ? await disk.rootOf(base) : undefined;
    // The person may have saved one of these files since the turn began.
    if (root) surveys.delete(root);
    const isTheirWork = await holdsTheirWork(base, disk);
    if (isTheirWork === undefined) made.add(base);
    if (does === "stash") {
      for (const path of theirs) kept.add(hash(path));
      hasStashed = true;
    } else if (to[0]) {
      const place = (to[1] && (await disk.stat(to[0]))?.kind === "dir" && to[1]) || to[0];
      if (does === "move" && isTheirWork) theirs.add(splitPattern(place)[0]);
      return isLiteral(place) && !(await disk.stat(place)) ? [[0, FOREVER, hash(place)]] : [];
    } else if (does === "unpack") return made.has(base) && !isTheirWork ? [[0, FOREVER, hash(base)]] : [];
    else if (isTheirWork && (await disk.stat(base))?.kind !== "dir") theirs.add(base);
    // A job in the background goes on writing its log.
    else if (call.isBackground && isTheirWork === undefined)
      claims.push([now() - TICK_MS, FOREVER, hash(base)]);
    return does === "stash" ? [] : [[now() - TICK_MS, FOREVER, hash(base)]];
  }

  return {
    survey,
    isTheirs,
    wasBusyAt: (time) => isClaimed("", time),
    isTheirsInStash: (path, at) => isListed(path) || !isClaimed(path, at, true, 1000),
    forgetSurveys() {
      surveys = new Map();
    },
    async begin(id, changes, isOpaque, disk) {
      const own: Claim[] = [];
      for (const change of changes) own.push(...(await prepare(change, disk)));
      // A stash that the agent did not make brings the person's work back with a new time.
      const bringsBack = !hasStashed && changes.some(({ does }) => does === "unstash");
      const added: Claim[] = isOpaque && !bringsBack ? [[now() - TICK_MS, FOREVER], ...own] : own;
      running.set(id, added);
      claims.push(...added);
    },
    end(id) {
      const count = running.size;
      for (const key of id === undefined ? [...running.keys()] : [id]) {
        for (const claim of running.get(key) ?? []) claim[1] = now();
        running.delete(key);
      }
      return running.size < count;
    },
    save() {
      if (claims.length === savedClaims) return undefined;
      savedClaims = claims.length;
      const all = [...new Set([...kept, ...Array.from(theirs, hash)])];
      // Without the list of the person's files, no claim is safe to keep.
      return all.length > SAVED_PATHS
        ? { v: 1, claims: [], theirs: [] }
        : { v: 1, claims: claims.slice(-SAVED_CLAIMS), theirs: all };
    },
  };
}
