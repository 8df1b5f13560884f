import type { ProcessRequest, ProcessResult, ReaderPorts } from "@evenhand/router-core/readers";
import type { Host } from "../host/host.ts";
import type { Place } from "../host/place.ts";
import { askSmallModel, projectVariables, transportOf, whyRequestsAreUnsafe } from "../host/ways-out.ts";

const NOT_FOUND = 127;
const SYSTEM_PATH = "/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin";

/**
 * The host can only add to a child's environment, so `env` takes away. Nothing that the project set gets through; in
 * place of its PATH, the usual install folders are searched.
 */
async function runProcess(host: Host, request: ProcessRequest): Promise<ProcessResult> {
  const { argv, stdin, timeoutMs, removeEnv, addEnv } = request;
  const distrusted = (await projectVariables(host)).filter((name) => /^[^=\0]+$/.test(name));
  if (distrusted.includes("HOME")) return { failure: "project_sets_home" };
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

// Decoding in a loop would take ten times as long on a host without a JIT.
const bytes = Uint8Array as unknown as { fromBase64(text: string): Uint8Array };

export const readerPorts = (place: Place): ReaderPorts => ({
  loadWeights: async () => bytes.fromBase64((await place.host.readWeights()).base64),
  runProcess: (request) => runProcess(place.host, request),
  complete: (request) => askSmallModel(place.host, request),
  places: async () => ({
    home: await place.host.home(),
    projectRoot: await place.host.projectRoot(),
    realPath: async (path) => (await place.host.stat(path).catch(() => undefined))?.realPath,
  }),
  openTransport: () => transportOf(() => place.host),
  whyUnsafe: () => whyRequestsAreUnsafe(place.host),
});
