import { execFile } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { resolve } from "node:path";
import type { FileFacts, Workspace } from "./workspace.ts";

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

const kindOf = (entry: Pick<Stats, "isFile" | "isDirectory">): FileFacts["kind"] =>
  entry.isFile() ? "file" : entry.isDirectory() ? "dir" : "other";

/**
 * This machine's disk, for an agent that works in `folder`. Its reads are synchronous, since a trip through the
 * thread pool costs many times what one look at a file does.
 */
export function nodeWorkspace(folder: string | (() => string) = process.cwd()): Workspace {
  const cwd = (): string => resolve(typeof folder === "string" ? folder : folder());
  return {
    folders: async () => ({ project: cwd(), home: homedir(), temp: tmpdir() }),
    cwd: async () => cwd(),
    run: ([program = "", ...args], { cwd, env, timeoutMs }) =>
      new Promise((done, fail) => {
        const options = {
          cwd,
          env: { ...process.env, ...env },
          timeout: timeoutMs,
          maxBuffer: MAX_OUTPUT_BYTES,
        };
        execFile(program, args, options, (error, stdout) => {
          const exitCode = error ? error.code : 0;
          if (typeof exitCode === "number") done({ exitCode, stdout });
          else fail(error);
        });
      }),
    async stat(path) {
      const own = lstatSync(path);
      const isLink = own.isSymbolicLink();
      const found = isLink ? statSync(path, { throwIfNoEntry: false }) : own;
      const { size, mtimeMs } = found ?? own;
      return {
        kind: kindOf(found ?? own),
        size,
        mtimeMs,
        isLink,
        realPath: found && realpathSync.native(path),
      };
    },
    list: async (path) =>
      readdirSync(path, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
    read: async (path) => readFileSync(path, "utf8"),
  };
}
