import { afterEach, expect, test, vi } from "vitest";
import { createJevClient } from "../src/entries/node.ts";
import { aClient, errorOf, KEY, QUESTIONS } from "./a-client.ts";

afterEach(() => vi.unstubAllEnvs());

test.each([` ${KEY}`, `${KEY} \r\n`, `\n${KEY}`])("the key %j is trimmed", async (apiKey) => {
  const { ask } = await aClient({ apiKey }, { apiKey: KEY });
  expect((await ask()).model).toBe("jev-test");
});

test.each([
  [{ apiKey: "dummy_key\nx" }, "invalid_config"],
  [{ apiKey: "dummy\u200Bkey" }, "invalid_config"],
  [{ apiKey: "" }, "missing_key"],
  [{ apiKey: " ", baseUrl: "https://gateway.example" }, "missing_key"],
  [{ apiKey: KEY, baseUrl: "http://gateway.example" }, "invalid_config"],
  [{ apiKey: KEY, baseUrl: "http://127.0.0.1.example" }, "invalid_config"],
  [{ apiKey: KEY, baseUrl: "https://dummy:dummy@gateway.example" }, "invalid_config"],
  [{ apiKey: KEY, baseUrl: "localhost:8080" }, "invalid_config"],
  [{ apiKey: KEY, baseUrl: "https://ai-gateway.vercel.sh/v1/evaluate" }, "unsupported_dialect"],
  [{ apiKey: KEY, provider: "other" }, "invalid_config"],
  [{ apiKey: KEY, baseURL: "http://127.0.0.1:1" }, "invalid_config"],
  [{ apiKey: KEY, endpoint: undefined }, "invalid_config"],
  [{ apiKey: KEY, baseUrl: " " }, "invalid_config"],
  [{ apiKey: KEY, baseUrl: new URL("http://127.0.0.1:1") }, "invalid_config"],
  [KEY, "invalid_config"],
  [{ apiKey: KEY, timeoutMs: 2 ** 31 }, "invalid_config"],
  [{ apiKey: KEY, maxConcurrency: 0 }, "invalid_config"],
  [{ apiKey: KEY, headers: { "x-a": "dummy\r\nx-b: 1" } }, "invalid_config"],
])("%j is refused at construction, unquoted", async (options, code) => {
  expect(await errorOf(() => createJevClient(options))).toMatchObject({
    code,
    message: expect.not.stringContaining("dummy"),
  });
});

test.each([
  ...["", "/", "/v1", "/v1/", "/v1/systemone"].map((path) => [
    { baseUrl: `https://a.example${path}` },
    "custom",
    "https://a.example/v1/systemone",
  ]),
  [
    { baseUrl: "https://openrouter.ai/api/alpha/decisions" },
    "openrouter",
    "https://openrouter.ai/api/alpha/decisions",
  ],
  [{ provider: "typesafe" }, "typesafe", "https://api.typesafe.ai/v1/systemone"],
  [{ provider: "openrouter" }, "openrouter", "https://openrouter.ai/api/v1/systemone"],
  [{ provider: "vercel" }, "vercel", "https://ai-gateway.vercel.sh/typesafe/v1/systemone"],
  [{ baseUrl: "http://localhost:11434" }, "ollama", "http://localhost:11434/v1/systemone"],
  [{ provider: "vllm" }, "vllm", "http://127.0.0.1:8000/v1/systemone"],
])("%j is %s at %s", (options, name, url) => {
  vi.stubEnv("TYPESAFE_BASE_URL", "");
  expect(createJevClient({ apiKey: KEY, ...options })).toMatchObject({ provider: { name }, url });
});

test("defaults come from TYPESAFE_*, but that key never goes to another provider", async () => {
  const { server } = await aClient();
  vi.stubEnv("TYPESAFE_API_KEY", " from-env ");
  vi.stubEnv("TYPESAFE_BASE_URL", server.url);
  vi.stubEnv("TYPESAFE_DEFAULT_MODEL", "jev-1.14.0");
  await createJevClient().ask({ state: "x", questions: QUESTIONS });
  await createJevClient({ provider: "ollama", baseUrl: server.url }).ask({
    state: "x",
    questions: QUESTIONS,
  });
  expect(server.requests.map(({ headers, model }) => [headers.authorization, model])).toEqual([
    ["Bearer from-env", "jev-1.14.0"],
    [undefined, "nimble"],
  ]);
});
