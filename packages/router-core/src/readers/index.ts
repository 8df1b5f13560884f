export { openReader } from "./open-reader.ts";
export type {
  OpenedReader,
  ProcessRequest,
  ProcessResult,
  ReaderPorts,
  ReaderSettings,
} from "./reader-ports.ts";
