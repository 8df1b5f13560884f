export { loadBuiltinReader } from "./readers/builtin/load-builtin-reader.ts";
export { NODE_READER_PORTS } from "./readers/node-ports.ts";
