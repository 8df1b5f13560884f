import { expect, test } from "vitest";
import { bool, bothOrders, choice } from "../src/index.ts";
import { aClient, errorOf } from "./a-client.ts";

test.each([
  [400, { error: "the prompt is longer than the context length currently available" }, "too_many_tokens"],
  [400, { error: "the input length exceeds the context length" }, "too_many_tokens"],
  [
    400,
    { message: "The decoder prompt (length 9000) is longer than the maximum model length of 4096." },
    "too_many_tokens",
  ],
  [500, "Prompt is too long", "too_many_tokens"],
  [500, { error: "context deadline exceeded" }, "server_error"],
  [404, { error: { message: "The model `x` does not exist." } }, "unknown_model"],
  [
    404,
    { object: "error", message: "The model `Qwen/Qwen3-8B` does not exist.", type: "NotFoundError" },
    "unknown_model",
  ],
  [404, { detail: "Not Found" }, "not_found"],
  [429, { error: { type: "insufficient_quota" } }, "billing"],
])("a %i with %j is %s", async (status, body, code) => {
  const { ask } = await aClient({ maxRetries: 0 }, { respond: () => ({ status, body }) });
  expect((await errorOf(ask)).code).toBe(code);
});

test.each([
  [{ status: 429, headers: { "retry-after": "30" } }, "rate_limited"],
  [{ status: 503, headers: { "retry-after": "90" } }, "server_error"],
  [{ status: 402 }, "billing"],
  [{ status: 401 }, "authentication"],
])("5,000 queued calls that meet %j fail unsent, and a later one is sent", async (script, code) => {
  const { server, ask } = await aClient({}, { respond: () => script });
  const codes = await Promise.all(Array.from({ length: 5000 }, () => ask().catch((error) => error.code)));
  expect([new Set(codes), server.requests.length]).toEqual([new Set([code]), 16]);
  server.respondWith(() => ({}));
  expect((await ask()).model).toBe("jev-test");
});

test("a queue waits out a short Retry-After together", async () => {
  const times = [];
  const respond = () =>
    times.push(Date.now()) === 1 ? { status: 429, headers: { "retry-after-ms": "300" } } : {};
  const { ask } = await aClient({ maxConcurrency: 1, maxRetries: 0 }, { respond });
  const results = await Promise.allSettled(Array.from({ length: 5 }, () => ask()));
  expect(results.filter(({ value }) => value)).toHaveLength(4);
  expect(times[1] - times[0]).toBeGreaterThan(290);
});

test("an unusable answer keeps the tokens of every request of its call", async () => {
  const { server, ask } = await aClient({ provider: "ollama" });
  server.enqueue({ status: 200, body: { answers: {}, usage: { input_tokens: 1000, output_tokens: 0 } } });
  const { code, usage } = await errorOf(() =>
    ask({ questions: { q: bothOrders(choice("?", ["a", "b"])), b: bool("?") } }),
  );
  expect([code, usage.inputTokens > 1000]).toEqual(["invalid_answer", true]);
});
