import { readFileSync } from "node:fs";
import { WEIGHTS_FILE } from "../../package-files.ts";
import type { Classifier } from "../../reading/reader.ts";
import { createBuiltinReader } from "./builtin-reader.ts";

/** The built-in reader, with the weights that ship in this package. Load it once and keep it. */
export const loadBuiltinReader = (): Required<Classifier> => createBuiltinReader(readFileSync(WEIGHTS_FILE));
