import type { ProcessRequest, ProcessResult } from "@evenhand/router-core/readers";
import type { Host } from "./host.ts";

const NOT_FOUND = 127;
const SYSTEM_PATH = "/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin";

/**
 * The host can only add to a child's environment, so `env` takes away. Nothing that the project set gets through; in
 * place of its PATH, the usual install folders are searched.
 */
export async function runProcess(
  host: Host,
  fromProject: readonly string[],
  request: ProcessRequest,
): Promise<ProcessResult> {
  const { argv, stdin, timeoutMs, removeEnv, addEnv } = request;
  const distrusted = fromProject.filter((name) => /^[^=\0]+$/.test(name));
  const path = distrusted.includes("PATH") ? [`PATH=${await host.home()}/.local/bin:${SYSTEM_PATH}`] : [];
  const unset = [...removeEnv, ...distrusted].flatMap((name) => ["-u", name]);
  const set = Object.entries(addEnv).map(([name, value]) => `${name}=${value}`);
  // Blanked as well, or a variable such as LD_PRELOAD would act on `env` itself.
  const env = Object.fromEntries(distrusted.map((name) => [name, ""]));
  try {
    const { exitCode, stdout, isStdoutTruncated } = await host.run(
      ["/usr/bin/env", ...unset, ...path, ...set, ...argv],
      { env, stdin, timeoutMs },
    );
    if (isStdoutTruncated) return { failure: "output_too_large" };
    return exitCode === NOT_FOUND ? { failure: "not_installed" } : { exitCode, stdout };
  } catch (error) {
    return { failure: String(error).includes("still running") ? "timeout" : "spawn_failed" };
  }
}
