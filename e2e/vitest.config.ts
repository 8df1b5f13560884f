import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: join(import.meta.dirname, ".."),
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "hosts",
          include: ["e2e/{omp,claude-code,codex,both-hosts,browser,compatibility}/*.spec.ts"],
        },
      },
      { extends: true, test: { name: "install", include: ["e2e/install/*.spec.ts"] } },
    ],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 60_000 } },
  },
});
