import { describe, expect, test } from "vitest";
import { fetchTransport } from "../src/http/transport.ts";
import { bool, bothOrders, score } from "../src/index.ts";
import { aClient, aHastyClock, errorOf, KEY, QUESTIONS, STATE } from "./a-client.ts";

describe.each([
  ["undici", undefined],
  ["fetch", fetchTransport],
])("over %s", (_, transport) => {
  const LIMITED = { status: 429, headers: { "retry-after": "120" }, body: { detail: "Slow down, please." } };

  test.each([
    ["is reset", { breakOff: "reset" }],
    ["stalls", { breakOff: "stall" }],
    ["is too large", { body: "x".repeat(2000) }],
    ["is half a gzip", { encoding: "gzip", breakOff: "reset" }],
    ["is no gzip", { headers: { ...LIMITED.headers, "content-encoding": "gzip" } }],
  ])("status and Retry-After survive a body that %s", async (_, fault) => {
    const { server, ask } = await aClient({ transport, maxResponseBytes: 1000 });
    server.enqueue({ ...LIMITED, ...fault });
    expect(await errorOf(ask)).toMatchObject({ code: "rate_limited", status: 429, retryAfterMs: 120_000 });
    expect((await ask()).model).toBe("jev-test");
  });

  test.each(["gzip", "deflate", "br"])("%s is read, up to the limit", async (encoding) => {
    const { server, ask } = await aClient({ transport, maxResponseBytes: 10_000 });
    server.enqueue(
      { encoding, answers: { done: 0.25 } },
      { encoding, status: 400, body: { detail: "The reason." } },
      { encoding, status: 200, body: " ".repeat(100_000) },
    );
    expect((await ask()).answers.done.probability).toBe(0.25);
    expect((await errorOf(ask)).message).toContain("The reason.");
    expect((await errorOf(ask)).code).toBe("response_too_large");
  });

  test("OpenRouter is asked for its decision models", async () => {
    const { server, client } = await aClient({ transport, provider: "openrouter" });
    server.enqueue({ status: 200, body: { data: [{ id: "typesafe/jev-1.14" }] } });
    expect([await client.listModels(), server.requests]).toMatchObject([
      [{ name: "typesafe/jev-1.14" }],
      [{ path: "/v1/models?output_modalities=decisions" }],
    ]);
  });
});

test.each([
  ["gzip", "cannot be decompressed"],
  ["constructor", "Content-Encoding"],
])("a reply that claims to be %s names the cause", async (encoding, cause) => {
  const { server, ask } = await aClient();
  server.enqueue({ status: 200, headers: { "content-encoding": encoding }, body: "{}" });
  expect(await errorOf(ask)).toMatchObject({
    code: "invalid_response",
    message: expect.stringContaining(cause),
  });
});

test.each([
  [
    { detail: [{ loc: ["body", "questions", "urgency", "score", "criteria", 1], msg: "Bad" }] },
    "At questions.urgency.score.criteria.1. Bad",
    "urgency",
  ],
  [{ detail: [{ loc: ["body", "model"], msg: `Bad ${STATE}` }] }, "At model. The server's message repeats"],
  [{ detail: [{ loc: ["body", "state", "pin"], msg: "Bad" }] }, "At state. Bad"],
  [{ detail: [{ loc: ["body", "questions", KEY], msg: "Bad" }] }, "At questions. Bad"],
  [{ error: { param: "top_logprobs", message: "Too\u202E many" } }, "At top_logprobs. Too  many"],
])("a 422 keeps the field's name, and nothing private (%#)", async (body, text, question = undefined) => {
  const { server, ask } = await aClient();
  server.enqueue({ status: 422, body });
  const request = { state: { urgency: STATE, model: 1, pin: 1 }, questions: { urgency: QUESTIONS.risk } };
  expect(await errorOf(() => ask(request))).toMatchObject({
    question,
    message: expect.stringContaining(text),
  });
});

test.each([
  ["ollama", 404, "404 page not found"],
  ["llama.cpp", 404, { error: { message: "File Not Found" } }],
  ["vllm", 404, { detail: "Not Found" }],
  ["lm-studio", 200, { error: "Unexpected endpoint or method." }],
  ["custom", 404, ""],
])("a missing route at %s says what is needed", async (provider, status, body) => {
  const { ask } = await aClient({ provider }, { needsModel: false, respond: () => ({ status, body }) });
  expect(await errorOf(ask)).toMatchObject({
    code: "not_found",
    message: expect.stringMatching(/URL.*Ollama 0\.35.*b11361.*vLLM 0\.32/),
  });
});

test.each([
  [{ 0: "low", 1: { b: [2], a: 1 } }, true],
  [{ 0: "low", 1: "a: 1, b: 2" }, true],
  [undefined, true],
  [{ 1: "low", 0: { a: 1, b: [2] } }, false],
  [{ 0: "low", 1: { a: 1, b: [3] } }, false],
  [{ 0: "low" }, false],
  [{ 0: "low", 1: { a: 1, b: [2] }, 2: "more" }, false],
  ["low", false],
])("strict takes the legend %j: %s", async (legend, isTaken) => {
  const q = { type: "score", score: 1, confidence: 1, probabilities: { 0: 0, 1: 1 }, legend };
  const outcomes = [false, true].map(async (strict) => {
    const { ask } = await aClient({ strict }, { respond: () => ({ status: 200, body: { answers: { q } } }) });
    return ask({ questions: { q: score("How much?", ["low", { a: 1, b: [2] }]) } }).then(
      () => "taken",
      String,
    );
  });
  expect(await Promise.all(outcomes)).toEqual([
    "taken",
    isTaken ? "taken" : expect.stringContaining("legend"),
  ]);
});

test("vLLM's label mass is reported, and lowers the confidence", async () => {
  const labelMass = { kind: 0.5, kind__reversed: 0.1, risk: 1.0000001, done: 0.2 };
  const respond = () => ({ labelMass, answers: { kind: "bug", kind__reversed: "bug" } });
  const { ask } = await aClient({ provider: "vllm" }, { needsModel: false, respond });
  const { answers } = await ask({
    questions: { ...QUESTIONS, kind: bothOrders(QUESTIONS.kind), plain: bool("?") },
  });
  expect(answers).toMatchObject({
    kind: { labelMass: 0.1, confidence: expect.closeTo(0.09, 5) },
    risk: { labelMass: 1 },
    done: { labelMass: 0.2, probability: 0.9 },
  });
  expect(answers.plain).not.toHaveProperty("labelMass");
});

describe("the logger", () => {
  test("hears of requests, retries and failures, and never of the key, a header or the state", async () => {
    const lines = [];
    const logger = Object.fromEntries(
      ["debug", "info", "warn"].map((level) => [level, (...said) => lines.push(`${level} ${said.join()}`)]),
    );
    const echo = {
      headers: { "x-typesafe-request-id": KEY },
      body: { detail: `${KEY} ${STATE} header-secret` },
    };
    const statuses = [503, 401];
    const { ask } = await aClient({
      logger,
      clock: aHastyClock(),
      baseUrl: `https://a.example/${KEY}`,
      headers: { "x-api-key": "header-secret" },
      transport: async () => ({ ...echo, status: statuses.shift(), body: JSON.stringify(echo.body) }),
    });
    await errorOf(ask);
    expect(lines).toEqual(
      [
        /^debug .*POST/,
        /^info .*503/,
        /^warn .*retry 1/,
        /^debug/,
        /^info .*401/,
        /^warn .*authentication/,
      ].map((line) => expect.stringMatching(line)),
    );
    expect(lines.join()).not.toMatch(/dummy-key|private note|header-secret/);
  });

  test("cannot break a call", async () => {
    const { ask } = await aClient({ logger: { info: () => JSON.parse("{") } });
    expect((await ask()).model).toBe("jev-test");
  });
});
