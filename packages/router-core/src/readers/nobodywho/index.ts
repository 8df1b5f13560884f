export type { ProcessRequest, ProcessResult, RunProcess } from "./process-port.ts";
