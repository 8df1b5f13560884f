import { library } from "../../tsup.base.ts";

export default library({ index: "src/index.ts", node: "src/node.ts", jsonc: "src/jsonc.ts" });
