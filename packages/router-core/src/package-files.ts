// This file, `dist` and `bundle` all sit one folder below the package, so one relative URL serves all three.
export const WEIGHTS_FILE: URL = new URL("../weights/builtin.bin", import.meta.url);
export const EXAMPLES_FILE: URL = new URL("../examples/tasks.jsonl", import.meta.url);
