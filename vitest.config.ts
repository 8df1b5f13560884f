import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.spec.ts", "packages/*/test/**/*.spec.ts"],
    testTimeout: 60_000,
  },
});
