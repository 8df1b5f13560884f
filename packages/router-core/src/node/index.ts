export { loadBuiltinReader } from "./load-builtin-reader.ts";
