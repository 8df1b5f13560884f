import { execFile } from "node:child_process";
import { readFile, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { createNodeTransport } from "@evenhand/jev-client/node";
import type { ProcessRequest, ProcessResult, ReaderPorts } from "@evenhand/router-core/readers";
import { complete } from "../host/complete.ts";
import type { Context, Omp } from "../host/omp.ts";
import { inspectSurroundings, withoutProjectVariables } from "../host/trusted-environment.ts";

const FAILURES: Readonly<Record<string, string>> = {
  ENOENT: "not_installed",
  ABORT_ERR: "timeout",
  ERR_CHILD_PROCESS_STDIO_MAXBUFFER: "output_too_large",
};

/** Not router-core's, which uses execa: OMP's standalone binary cannot find execa's own dependencies. */
function runProcess({
  argv,
  stdin,
  removeEnv,
  addEnv,
  timeoutMs,
  signal,
}: ProcessRequest): Promise<ProcessResult> {
  const inherited = Object.entries(withoutProjectVariables()).filter(([name]) => !removeEnv.includes(name));
  const env = { ...Object.fromEntries(inherited), ...addEnv };
  // Derived, because ten children listening to one signal would draw a leak warning.
  const options = {
    env,
    timeout: timeoutMs,
    signal: AbortSignal.any([signal]),
    killSignal: "SIGKILL",
  } as const;
  return new Promise((resolve) => {
    const child = execFile(argv[0], argv.slice(1), options, (error, stdout) => {
      const code = error ? error.code : 0;
      if (typeof code === "number") resolve({ exitCode: code, stdout });
      else resolve({ failure: FAILURES[code ?? ""] ?? (error?.killed ? "timeout" : "spawn_failed") });
    });
    // Bun ends an aborted child with SIGTERM, which it may ignore.
    options.signal.addEventListener("abort", () => child.kill("SIGKILL"));
    child.stdin?.on("error", () => {}).end(stdin);
  });
}

export const readerPorts = (omp: Omp, ctx: Context): ReaderPorts => ({
  loadWeights: () => readFile(new URL("builtin.bin", import.meta.url)),
  runProcess,
  complete: (request) => complete(ctx, request),
  places: () => ({
    home: homedir(),
    projectRoot: ctx.sessionManager.getCwd(),
    realPath: (path) => realpath(path).catch(() => undefined),
  }),
  // Bun's own fetch obeys a proxy from the project's `.env`.
  openTransport: () => createNodeTransport({ env: inspectSurroundings(omp.pi.getAgentDir()).env }),
});
