import { afterEach, expect, test, vi } from "vitest";
import { createJevClient, isJevError } from "../src/entries/node.ts";

afterEach(() => vi.unstubAllEnvs());

const VARIABLES = {
  url: "TYPESAFE_BASE_URL",
  provider: "TYPESAFE_PROVIDER",
  key: "TYPESAFE_API_KEY",
  gateway: "OPENROUTER_API_KEY",
  vercel: "AI_GATEWAY_API_KEY",
};
const [OPENROUTER, RELAY, LOCAL] = [
  "https://openrouter.ai/api",
  "https://relay.example",
  "http://127.0.0.1:9000",
];

/** The key in each request of two calls, or the code with which the client is refused. Nothing is connected to. */
async function keysSent(env, options, isDemanding = false) {
  for (const [short, name] of Object.entries(VARIABLES)) vi.stubEnv(name, { key: "ts-key", ...env }[short]);
  const sent = [];
  async function transport({ headers: { authorization } }) {
    sent.push(authorization?.replace("Bearer ", "") ?? "-");
    return { status: isDemanding && !authorization ? 401 : 200, headers: {}, body: '{"models":[]}' };
  }
  try {
    const client = createJevClient({ ...options, transport });
    await client.listModels();
    await client.listModels();
  } catch (error) {
    if (!isJevError(error)) throw error;
    sent.push(error.code);
  }
  return sent.join(" ");
}

test.each([
  [{}, {}, "ts-key"],
  [{ provider: "typesafe" }, {}, "ts-key"],
  [{}, { baseUrl: "https://api.typesafe.ai/v1" }, "ts-key"],
  [{}, { provider: "typesafe", baseUrl: RELAY }, "ts-key"],
  [{ url: RELAY }, {}, "ts-key"],
  [{ url: LOCAL }, {}, "ts-key"],
  [{ url: RELAY }, { baseUrl: `${RELAY}/v1` }, "ts-key"],
  [{ url: OPENROUTER }, {}, "ts-key"],
  [{ provider: "openrouter", key: "sk-or-1" }, {}, "sk-or-1"],
  [{ key: "sk-or-1" }, { baseUrl: OPENROUTER }, "sk-or-1"],
  [{ provider: "openrouter", gateway: "own" }, {}, "own"],
  [{ provider: "vercel", gateway: "other", vercel: "own" }, {}, "own"],
  [{}, { provider: "vllm", apiKey: "own" }, "own"],
])("with %j and %j, the key is %s", async (env, options, key) => {
  expect(await keysSent(env, options)).toBe(`${key} ${key}`);
});

test.each([
  ...["ollama", "llama.cpp", "vllm", "lm-studio"].flatMap((provider) => [
    [{ provider }, {}, "- authentication"],
    [{ url: LOCAL }, { provider }, "- authentication"],
  ]),
  [{}, { baseUrl: RELAY }, "- authentication"],
  [{}, { baseUrl: LOCAL, keyOnDemand: true }, "- authentication"],
  [{ url: "https://api.typesafe.ai" }, { baseUrl: "https://api.typesafe.ai.example" }, "- authentication"],
  [{}, { baseUrl: "http://localhost:11434" }, "- authentication"],
  [{ provider: "ollama", url: "http://server.example:11434" }, {}, "- authentication"],
  [{ url: RELAY }, { baseUrl: "https://other.example" }, "- authentication"],
  [{ url: RELAY }, { baseUrl: "https://api.typesafe.ai" }, "missing_key"],
  [{ provider: "openrouter" }, {}, "missing_key"],
  [{ provider: "vercel", key: "sk-or-1", gateway: "other" }, {}, "missing_key"],
  [{}, { baseUrl: OPENROUTER }, "missing_key"],
  [{ provider: "openrouter", url: RELAY, key: "", gateway: "own" }, {}, "missing_key"],
  [{ key: "sk-or-1" }, {}, "invalid_config"],
  [{}, { provider: "openrouter", apiKey: "vck_1" }, "invalid_config"],
])("with %j and %j, even a server that asks gets no key", async (env, options, outcome) => {
  expect(await keysSent(env, options, true)).toBe(outcome);
});

test.each([
  [{ provider: "ollama", url: LOCAL }, {}],
  [{ provider: "vllm", url: RELAY }, {}],
  [{ url: "http://localhost:11434" }, {}],
  [{ provider: "ollama", key: "" }, { apiKey: "ts-key" }],
])("with %j and %j, only a server that asks gets the key", async (env, options) => {
  expect([await keysSent(env, options), await keysSent(env, options, true)]).toEqual([
    "- -",
    "- ts-key ts-key",
  ]);
});

test("a server that wants the key it was not sent gets an error that says how to send one", async () => {
  vi.stubEnv("TYPESAFE_API_KEY", "ts-key");
  const transport = async () => ({ status: 401, headers: {}, body: "" });
  await expect(createJevClient({ baseUrl: RELAY, transport }).listModels()).rejects.toThrow(
    /Pass apiKey.*name the provider/,
  );
});
