import { WEIGHTS_FILE } from "../../package-files.ts";
import type { Classifier } from "../../reading/reader.ts";
import { createBuiltinReader } from "./builtin-reader.ts";

/** The built-in reader, with the weights that ship in this package. Load it once and keep it. */
export const loadBuiltinReader = (): Required<Classifier> =>
  // An import of node:fs would cost every start milliseconds.
  createBuiltinReader(process.getBuiltinModule("node:fs").readFileSync(WEIGHTS_FILE));
