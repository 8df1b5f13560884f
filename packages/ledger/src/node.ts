export { createFileStore } from "./stores/file-store.ts";
export { openDigestKey, readDigestKey } from "./stores/key-file.ts";
export type { StreamedLine } from "./stores/stream-json-lines.ts";
export { createLineCutter, readLineBytes, streamJsonLines } from "./stores/stream-json-lines.ts";
