import { cp } from "node:fs/promises";
import { defineConfig } from "tsup";
import { bundle } from "../../tsup.base.ts";

export default defineConfig({
  ...bundle({
    index: "src/index.ts",
    "both-jobs": "src/both-jobs.ts",
    "router-feature": "src/router/feature.ts",
    "protect-feature": "src/gate/feature.ts",
  }),
  // jev-client's entry for Node reads TYPESAFE_BASE_URL, which in OMP a project's `.env` can set.
  platform: "neutral",
  onSuccess: () => cp("../router-core/weights", "bundle", { recursive: true }),
});
