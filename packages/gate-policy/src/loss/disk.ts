import { nameOf, parentOf, resolvePath } from "../shell/pattern.ts";
import type { FileFacts, Workspace } from "./workspace.ts";

const GIT_TIMEOUT_MS = 8000;
const MAX_FOLDERS = 400;
/** Made by tools, and as good as ignored. */
const DERIVED = /^(?:node_modules|__pycache__|\.?venv|\.\w*_?cache|\.npm|\.DS_Store|.*\.pyc)$/;

/** A partial clone would fetch a missing object, through a program that its config names. */
const GIT_ENV = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  GIT_LITERAL_PATHSPECS: "1",
};

const NO_PROGRAMS = "-c core.fsmonitor= -c core.hooksPath=/dev/null -c log.showSignature=false";

/** A workspace, read with care. It remembers what it has seen, so it serves one call or one turn. */
export interface Disk {
  /** Undefined if nothing is there. */
  stat(path: string): Promise<FileFacts | undefined>;
  readonly list: Workspace["list"];
  /** The path with its links followed, as far as it exists. The last name is followed only if `followsLink`. */
  realPath(path: string, followsLink: boolean): Promise<string>;
  /** The same with the last name followed, and looked up only once. */
  realFolder(path: string): Promise<string>;
  /** The top of the repository that holds a real path. */
  rootOf(path: string): Promise<string | undefined>;
  /** The fields of git's output. Rejects if it fails. No program that the repository names is run. */
  git(root: string, ...args: string[]): Promise<string[]>;
  /** The files under a folder, the repositories among its folders, and the folders that a limit left unread. */
  walk(
    folder: string,
    enters: (folder: string) => boolean,
  ): Promise<Record<"files" | "roots" | "unread", string[]>>;
}

export const withSlashes = (path: string): string =>
  /^[A-Za-z]:\\/.test(path) ? path.replaceAll("\\", "/") : path;
export const isDerived = (path: string): boolean => path.split("/").some((name) => DERIVED.test(name));

export function remembering<Result>(find: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => known.get(key) ?? (known.set(key, find(key)).get(key) as Result);
}

/** `turn` lends what it knows of folders and repositories, which seldom change. */
export function openDisk(workspace: Workspace, turn?: Disk): Disk {
  const stat = remembering((path) =>
    workspace.stat(path).catch((error) => {
      if (/ENOENT|ENOTDIR|ENAMETOOLONG/.test(String(error?.message))) return undefined;
      throw error;
    }),
  );
  const isTop = (path: string): boolean => path.lastIndexOf("/") < 0 || path === "/";

  async function realPath(path: string, followsLink: boolean): Promise<string> {
    const facts = await stat(path);
    if (facts?.realPath && (followsLink || !facts.isLink)) return withSlashes(facts.realPath);
    return isTop(path) ? path : resolvePath(await realPath(parentOf(path), true), `./${nameOf(path)}`);
  }
  const realFolder = turn?.realFolder ?? remembering((path): Promise<string> => realPath(path, true));

  const rootOf =
    turn?.rootOf ??
    remembering(async (path): Promise<string | undefined> => {
      if (await stat(resolvePath(path, ".git"))) return path;
      return isTop(path) ? undefined : rootOf(parentOf(path));
    });

  async function run(root: string, args: readonly string[], mayFail = false): Promise<string[]> {
    const result = await workspace.run(["git", ...args], {
      cwd: root,
      env: GIT_ENV,
      timeoutMs: GIT_TIMEOUT_MS,
    });
    if (result.exitCode > (mayFail ? 1 : 0) || result.isStdoutTruncated) throw new Error("git failed");
    return result.stdout.split("\0").filter((field) => field.trim() !== "");
  }

  /** To compare a file, git passes it through the filter that the repository's config names. */
  const disarming = remembering(async (root) => {
    const keys = await run(root, ["config", "-z", "--name-only", "--get-regexp", "^filter\\..*\\."], true);
    if (keys.some((key) => key.includes("="))) throw new Error("a filter's name cannot be overridden");
    return keys.flatMap((key) => ["-c", `${key}=`]);
  });

  async function walk(top: string, enters: (folder: string) => boolean): ReturnType<Disk["walk"]> {
    const found = { files: [] as string[], roots: [] as string[], unread: [top] };
    for (let count = 0; count < MAX_FOLDERS && found.unread.length > 0; count++) {
      const folder = found.unread.shift() as string;
      const entries = await workspace.list(folder).catch(() => []);
      if (folder !== top && entries.some(({ name }) => name === ".git")) found.roots.push(folder);
      else
        for (const { name, kind } of entries) {
          const path = `${folder === "/" ? "" : folder}/${name}`;
          if (DERIVED.test(name) || name === ".git") continue;
          if (kind !== "dir") found.files.push(path);
          else if (enters(path)) found.unread.push(path);
        }
    }
    return found;
  }

  const output = remembering(async (key) => {
    const [root = "", ...args] = key.split("\0");
    const compares = args[0] === "status" || args[0] === "diff";
    return run(root, [...NO_PROGRAMS.split(" "), ...(compares ? await disarming(root) : []), ...args]);
  });

  return {
    list: (path) => workspace.list(path),
    stat,
    realPath,
    realFolder,
    rootOf,
    walk,
    git: (...words) => output(words.join("\0")),
  };
}
