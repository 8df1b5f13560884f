import { cp } from "node:fs/promises";
import { bundle } from "../../tsup.base.ts";

export default {
  ...bundle({ register: "src/register.ts" }),
  platform: "neutral",
  splitting: false,
  // A file of its own: imported weights would be parsed at every start, even in `off`.
  onSuccess: () => cp("../router-core/weights", "bundle", { recursive: true }),
};
