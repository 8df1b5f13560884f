import type { RunProcess } from "../reader-ports.ts";
import { findOnWindows } from "./find-on-windows.ts";

const MAX_OUTPUT_BYTES = 1024 * 1024;

/** Runs a program through execa, which loads on first use. */
export const runProcess: RunProcess = async ({
  argv: [program, ...args],
  stdin,
  removeEnv,
  addEnv,
  timeoutMs,
  signal,
}) => {
  const { execa } = await import("execa");
  const isWindows = process.platform === "win32";
  // Windows ignores the case of a variable's name, and usually spells this one `Path`.
  const fold = (name: string): string => (isWindows ? name.toUpperCase() : name);
  const replaced = [...removeEnv, ...Object.keys(addEnv)].map(fold);
  const inherited = Object.entries(process.env).filter(([name]) => !replaced.includes(fold(name)));
  const env = { ...Object.fromEntries(inherited), ...addEnv };
  const [, searchPath = ""] = Object.entries(env).find(([name]) => fold(name) === "PATH") ?? [];
  const file = isWindows ? await findOnWindows(program, searchPath) : program;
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
