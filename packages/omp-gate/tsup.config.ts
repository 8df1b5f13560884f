import { bundle, REQUIRE_PREAMBLE } from "../../tsup.base.ts";

export default bundle({ index: "src/index.ts" }, REQUIRE_PREAMBLE);
