import { readFileSync } from "node:fs";
import { library } from "../../tsup.base.ts";

const licence = readFileSync("node_modules/@stablelib/sha256/LICENSE", "utf8");

export default {
  ...library({ index: "src/index.ts", node: "src/node.ts" }),
  // StableLib's six packages have no `exports`, so a bundler for a neutral platform would not find them.
  noExternal: [/^@stablelib\//],
  banner: { js: `/*! SHA-256 and HMAC are from StableLib.\n\n${licence}*/` },
};
