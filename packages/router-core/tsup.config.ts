import { defineConfig } from "tsup";
import { bundle, library } from "../../tsup.base.ts";

export default defineConfig([
  library({
    index: "src/index.ts",
    readers: "src/readers/index.ts",
    node: "src/node.ts",
  }),
  bundle({ evenhand: "src/cli/bin.ts", "report-worker": "src/report/report-worker.ts" }),
]);
