import { execFile } from "node:child_process";
import { readFile, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { createNodeTransport } from "@evenhand/jev-client/node";
import type { Mode } from "@evenhand/router-core";
import {
  type OpenedReader,
  openReader,
  type ProcessRequest,
  type ProcessResult,
} from "@evenhand/router-core/readers";
import { complete } from "../host/complete.ts";
import { inspectSurroundings, withoutProjectVariables } from "../host/trusted-environment.ts";
import type { Conversation } from "./place.ts";

const FAILURES: Readonly<Record<string, Extract<ProcessResult, { failure: string }>["failure"]>> = {
  ENOENT: "not_installed",
  ABORT_ERR: "timeout",
  ERR_CHILD_PROCESS_STDIO_MAXBUFFER: "output_too_large",
};

/** Not execa: the standalone binary cannot find its dependencies. */
function runProcess(request: ProcessRequest): Promise<ProcessResult> {
  const {
    argv: [program, ...args],
    stdin,
    removeEnv,
    addEnv,
    timeoutMs,
    signal,
  } = request;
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
    const child = execFile(program, args, options, (error, stdout) => {
      const code = error ? error.code : 0;
      if (typeof code === "number") resolve({ exitCode: code, stdout });
      else resolve({ failure: FAILURES[code ?? ""] ?? (error?.killed ? "timeout" : "spawn_failed") });
    });
    // Bun ends an aborted child with SIGTERM, which it may ignore.
    options.signal.addEventListener("abort", () => child.kill("SIGKILL"));
    child.stdin?.on("error", () => {}).end(stdin);
  });
}

export async function openOmpReader(
  { omp, ctx, settings }: Conversation,
  mode: Exclude<Mode, "off">,
): Promise<OpenedReader> {
  const directJev = settings.directJev && {
    ...settings.directJev,
    // Bun's own fetch obeys a proxy from the project's `.env`.
    transport: createNodeTransport({ env: inspectSurroundings(omp.pi.getAgentDir()).env }),
  };
  return openReader(
    mode,
    {
      loadWeights: () => readFile(new URL("builtin.bin", import.meta.url)),
      runProcess,
      complete: (request) => complete(ctx, request),
      places: () => ({
        home: homedir(),
        projectRoot: ctx.sessionManager.getCwd(),
        realPath: (path) => realpath(path).catch(() => undefined),
      }),
    },
    { directJev, configDir: settings.routerConfigDir, caller: "cockpit" },
  );
}
