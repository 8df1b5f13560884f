export type { ProcessRequest, ProcessResult, RunProcess } from "./nobodywho/process-port.ts";
export { openReader } from "./open-reader.ts";
export type { OpenedReader, ReaderPorts, ReaderSettings } from "./reader-ports.ts";
