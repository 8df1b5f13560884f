import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { RunProcess } from "../reader-ports.ts";

const MAX_OUTPUT_BYTES = 1024 * 1024;

/**
 * Left to itself, Windows looks in the working folder first, where a repository could supply the program, and reports
 * a missing one as exit code 1. So only PATH's absolute folders are searched.
 */
function findOnWindows(program: string, searchPath: string): string | undefined {
  const folders = searchPath.replaceAll('"', "").split(";").filter(isAbsolute);
  const names = [".com", ".exe", ".bat", ".cmd"].map((extension) => program + extension);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** Runs a program through execa, which loads on first use. */
export const runProcess: RunProcess = async ({ argv, stdin, removeEnv, addEnv, timeoutMs, signal }) => {
  const [program, ...args] = argv;
  const { execa } = await import("execa");
  const isWindows = process.platform === "win32";
  // Windows ignores the case of a variable's name, and usually spells this one `Path`.
  const fold = (name: string): string => (isWindows ? name.toUpperCase() : name);
  const replaced = [...removeEnv, ...Object.keys(addEnv)].map(fold);
  const inherited = Object.entries(process.env).filter(([name]) => !replaced.includes(fold(name)));
  const env = { ...Object.fromEntries(inherited), ...addEnv };
  const [, searchPath = ""] = Object.entries(env).find(([name]) => fold(name) === "PATH") ?? [];
  const file = isWindows ? findOnWindows(program, searchPath) : program;
  if (file === undefined) return { failure: "not_installed" };
  const child = execa(file, args, {
    input: stdin,
    env,
    extendEnv: false,
    timeout: timeoutMs,
    // Derived, because ten children listening to one signal would draw Node's leak warning.
    cancelSignal: AbortSignal.any([signal]),
    killSignal: "SIGKILL",
    maxBuffer: MAX_OUTPUT_BYTES,
    stderr: "ignore",
    reject: false,
  });
  // A worker that the child left behind may hold the pipe open, and must not hold up the caller.
  child.once("exit", (code) => code === null && child.stdout.destroy());
  const result = await child;
  if (result.timedOut || result.isCanceled) return { failure: "timeout" };
  if (result.isMaxBuffer) return { failure: "output_too_large" };
  if (result.exitCode === undefined)
    return { failure: result.code === "ENOENT" ? "not_installed" : "spawn_failed" };
  return { exitCode: result.exitCode, stdout: result.stdout };
};
