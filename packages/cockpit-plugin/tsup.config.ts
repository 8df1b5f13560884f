import { cp } from "node:fs/promises";
import { selfContainedBundle } from "../../tsup.base.ts";

export default {
  ...selfContainedBundle({ register: "src/register.ts" }),
  platform: "neutral",
  // The host refuses `import()`.
  splitting: false,
  // It scans the whole file at every start, and refuses one over 1 MiB.
  minify: true,
  // A file of its own: imported weights would be parsed at every start, even in `off`.
  onSuccess: () => cp("../router-core/weights", "bundle", { recursive: true }),
};
