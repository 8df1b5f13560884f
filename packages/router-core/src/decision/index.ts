export type { ConfigDirCheck, Places } from "./config-dir.ts";
export { checkConfigDir } from "./config-dir.ts";
export type { DecisionReaderOptions } from "./decision-reader.ts";
export { createDecisionReader } from "./decision-reader.ts";
export type { ProcessRequest, ProcessResult, RunProcess } from "./process-port.ts";
