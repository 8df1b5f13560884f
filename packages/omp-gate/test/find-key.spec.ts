import { expect, test } from "vitest";
import { findKey } from "../src/gate/find-key.ts";

test.each([
  ["typesafe", "typesafe-key"],
  ["openrouter", "stored-openrouter-key"],
  ["vercel", undefined],
  ["custom", "own-key"],
  ["chat", "own-key"],
])("the key for %s is %s", async (provider, key) => {
  const env = { TYPESAFE_API_KEY: "typesafe-key", EVENHAND_API_KEY: "own-key" };
  const stored = { typesafe: "stored-typesafe-key", openrouter: "stored-openrouter-key" };
  const ctx = { modelRegistry: { getApiKeyForProvider: async (name) => stored[name] } };
  expect(await findKey({ env, ignored: [] }, ctx, provider)).toBe(key);
});
