import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["e2e/{omp,claude-code}/*.spec.ts"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 60_000 } },
  },
});
