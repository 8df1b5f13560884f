import { remembering } from "../shell/call.ts";
import { nameOf, parentOf, resolvePath } from "../shell/pattern.ts";
import type { FileFacts, Workspace } from "./workspace.ts";

const GIT_TIMEOUT_MS = 8000;
const MAX_FOLDERS = 400;
/** Made by tools, and as good as ignored. */
export const DERIVED =
  /(?:^|\/)(?:node_modules|__pycache__|\.?venv|\.\w*_?cache|\.npm|\.DS_Store|[^/]*\.pyc)(?:\/|$)/;

/** A partial clone would fetch a missing object, through a program that its config names. */
const GIT_ENV = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  GIT_LITERAL_PATHSPECS: "1",
};
const GIT_WITHOUT_PROGRAMS = "git -c core.fsmonitor= -c core.hooksPath=/dev/null -c log.showSignature=false";

/** Gives each setting that matters here as its key, a line break and its value. */
export const READ_CONFIG = "config -z --get-regexp ^(filter\\..*\\.|alias\\.|clean\\.requireforce)";

/** A workspace, read with care. It remembers what it has seen, so it serves one call or one turn. */
export interface Disk {
  /** Undefined if nothing is there. */
  stat(path: string): Promise<FileFacts | undefined>;
  /** The path with its links followed, as far as it exists. The last name is followed only if `followsLink`. */
  realPath(path: string, followsLink: boolean): Promise<string>;
  /** The same with the last name followed, and looked up once a turn. */
  realFolder(path: string): Promise<string>;
  /** The top of the repository that holds a real folder. */
  rootOf(folder: string): Promise<string | undefined>;
  /** The fields of git's output. Rejects if it fails. No program that the repository names is run. */
  git(root: string, command: string, ...args: string[]): Promise<string[]>;
  /** The files under a folder, the repositories among its folders, and the folders that a limit left unread. */
  walk(
    top: string,
    enters: (folder: string) => boolean,
  ): Promise<Record<"files" | "roots" | "unread", string[]>>;
}

export const withSlashes = (path: string): string =>
  /^[A-Za-z]:\\/.test(path) ? path.replaceAll("\\", "/") : path;

const isTop = (path: string): boolean => !/\/./s.test(path);

/** `turn` lends what it knows of folders and repositories, which seldom change. */
export function openDisk(workspace: Workspace, turn?: Disk): Disk {
  const stat = remembering((path) =>
    workspace.stat(path).catch((error) => {
      if (!/ENOENT|ENOTDIR|ENAMETOOLONG/.test(error?.message)) throw error;
      return undefined;
    }),
  );

  async function realPath(path: string, followsLink = true): Promise<string> {
    const facts = await stat(path);
    if (facts?.realPath && (followsLink || !facts.isLink)) return withSlashes(facts.realPath);
    return isTop(path) ? path : resolvePath(await realPath(parentOf(path)), `./${nameOf(path)}`);
  }

  const rootOf: Disk["rootOf"] =
    turn?.rootOf ??
    remembering(async (folder) => {
      if (await stat(resolvePath(folder, ".git"))) return folder;
      return isTop(folder) ? undefined : rootOf(parentOf(folder));
    });

  const run = remembering(async (line) => {
    const [cwd = "", ...argv] = line.split("\0");
    const result = await workspace.run(argv, { cwd, env: GIT_ENV, timeoutMs: GIT_TIMEOUT_MS });
    // A search of the config that finds nothing exits with 1.
    if (result.exitCode > Number(argv.includes("--get-regexp")) || result.isStdoutTruncated)
      throw new Error("git failed");
    return result.stdout.split("\0").filter((field) => field.trim());
  });

  const git: Disk["git"] = async (root, command, ...args) => {
    // To compare a file, git passes it through the filter that the repository's config names.
    const settings = /^(?:status|diff)/.test(command) ? await git(root, READ_CONFIG) : [];
    const filters = settings.flatMap((row) => /^filter[^\n]*/.exec(row) ?? []);
    if (filters.some((key) => key.includes("="))) throw new Error("a filter's name cannot be overridden");
    const disarmed = filters.flatMap((key) => ["-c", `${key}=`]);
    return run(
      [root, ...GIT_WITHOUT_PROGRAMS.split(" "), ...disarmed, ...command.split(" "), ...args].join("\0"),
    );
  };

  const walk: Disk["walk"] = async (top, enters) => {
    const [files, roots, unread]: [string[], string[], string[]] = [[], [], [top]];
    for (let count = 0; count < MAX_FOLDERS && unread.length > 0; count++) {
      const folder = unread.shift() as string;
      const entries = await workspace.list(folder).catch(() => []);
      if (folder !== top && entries.some(({ name }) => name === ".git")) roots.push(folder);
      else
        for (const { name, kind } of entries) {
          const path = resolvePath(folder, `./${name}`);
          if (DERIVED.test(name) || name === ".git") continue;
          if (kind !== "dir") files.push(path);
          else if (enters(path)) unread.push(path);
        }
    }
    return { files, roots, unread };
  };

  return { stat, realPath, realFolder: turn?.realFolder ?? remembering(realPath), rootOf, git, walk };
}
