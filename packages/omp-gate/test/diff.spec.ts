import { expect, test } from "vitest";
import { unifiedDiff } from "../src/router/results.ts";

test.each([
  [[{ diff: "@@ -2,2 +2,2 @@\n 2|a\n-3|b || c\n+3|d" }], "@@ -2,2 +2,2 @@\n a\n-b || c\n+d"],
  [[{ diff: "-9|a\n+9|b\n\n 40|c\n+41|d" }], "@@ -9 +9 @@\n-a\n+b\n@@ -40 +40 @@\n c\n+d"],
  [[{ path: "a", diff: "+1|x" }, { path: "b" }], "--- a\n+++ a\n@@ -1 +1 @@\n+x\n--- b\n+++ b"],
  [[{}], undefined],
])("%j becomes a unified diff", (files, diff) => expect(unifiedDiff(files)).toBe(diff));
