export { loadBuiltinReader } from "./load-builtin-reader.ts";
export { runProcess } from "./run-process.ts";
