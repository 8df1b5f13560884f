import type { ReaderPorts } from "@evenhand/router-core/readers";
import type { Host } from "../host/host.ts";
import { projectVariables } from "../host/project-environment.ts";
import { runProcess } from "../host/run-process.ts";
import { askSmallModel } from "../host/small-model.ts";
import { whyRequestsAreUnsafe } from "../host/transport.ts";

// Decoding in a loop would take ten times as long on a host without a JIT.
const fromBase64 = (text: string): Uint8Array =>
  (Uint8Array as unknown as { fromBase64(text: string): Uint8Array }).fromBase64(text);

export function readerPorts(host: () => Host): ReaderPorts {
  return {
    loadWeights: async () => fromBase64((await host().readWeights()).base64),
    async runProcess(request) {
      const variables = await projectVariables(host());
      return variables.includes("HOME")
        ? { failure: "project_sets_home" }
        : runProcess(host(), variables, request);
    },
    complete: (request) => askSmallModel(host(), request),
    places: async () => ({
      home: await host().home(),
      projectRoot: await host().projectRoot(),
      realPath: (path) =>
        host()
          .stat(path, { resolve: true })
          .then(
            (stat) => stat.realPath,
            () => undefined,
          ),
    }),
    whyUnsafe: () => whyRequestsAreUnsafe(host()),
  };
}
