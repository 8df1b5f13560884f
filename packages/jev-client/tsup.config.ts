import { library } from "../../tsup.base.ts";

export default {
  ...library({
    index: "src/index.ts",
    "entries/node": "src/entries/node.ts",
    "entries/bun": "src/entries/bun.ts",
    node: "src/node.ts",
    secrets: "src/secrets/index.ts",
    batch: "src/batch/index.ts",
    "ai-sdk": "src/ai-sdk/index.ts",
    timing: "src/timing.ts",
    testing: "src/testing/index.ts",
  }),
  // One file loads 6 ms sooner than its chunks, which is a tenth of a first call.
  splitting: false,
};
