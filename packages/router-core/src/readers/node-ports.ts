import { readFileSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { WEIGHTS_FILE } from "../package-files.ts";
import { runProcess } from "./nobodywho/run-process.ts";
import type { ReaderPorts } from "./reader-ports.ts";

/** The ports of `openReader` on Node, with the working folder as the project. */
export const NODE_READER_PORTS: ReaderPorts = {
  loadWeights: () => readFileSync(WEIGHTS_FILE),
  runProcess,
  places: () => ({
    home: process.env.HOME,
    projectRoot: process.cwd(),
    realPath: (path) => realpath(path).catch(() => undefined),
  }),
};
