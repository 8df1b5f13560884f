import { cp } from "node:fs/promises";
import { OMP_GATE_PROFILE, openGate } from "@evenhand/gate-policy";
import { defineConfig } from "tsup";
import { bundle } from "../../tsup.base.ts";

const { judgeTool } = openGate({ profile: OMP_GATE_PROFILE, ports: {} as never });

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
  // So that a gate that is off can offer its tool without loading zod.
  define: { JUDGE_TOOL: JSON.stringify(judgeTool) },
  plugins: [
    {
      // OMP's standalone binary reads no package.json, so it finds a dependency only by its file. `exports` forbids
      // that name everywhere else.
      name: "find-jsonrepair-by-its-file",
      renderChunk: (code) => ({
        code: code.replace(
          /^import (\{ jsonrepair \}) from "jsonrepair";$/m,
          'const $1 = await import("jsonrepair").catch(() => import("jsonrepair/lib/esm/index.js"));',
        ),
      }),
    },
  ],
});
