import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { fetchTransport } from "../src/http/transport.ts";
import { openJudge } from "../src/index.ts";
import { aClient, aHastyClock, errorOf, KEY, QUESTIONS, STATE } from "./a-client.ts";

const everythingIn = (error) => inspect(error, { depth: null, showHidden: true }) + JSON.stringify(error);

// These bodies are made up: no real 402, 429, 5xx or firewall page has been recorded.
test.each([
  [400, "bad_request", 1],
  [401, "authentication", 1],
  [402, "billing", 1],
  [403, "forbidden", 1],
  [404, "not_found", 1],
  [413, "request_too_large", 1],
  [501, "unsupported", 1],
  [429, "rate_limited", 3],
  ...[408, 500, 503, 529].map((status) => [status, "server_error", 3]),
])("%i is %s after %i request(s)", async (status, code, requests) => {
  const { server, ask } = await aClient(
    { clock: aHastyClock() },
    { respond: () => ({ status, body: { detail: "The reason." } }) },
  );
  expect(await errorOf(ask)).toMatchObject({
    code,
    status,
    retryable: requests > 1,
    requestId: expect.stringMatching(/^req_/),
    message: expect.stringContaining("The reason."),
  });
  expect(server.requests).toHaveLength(requests);
});

test("a state with too many tokens has its own code, and is not retried", async () => {
  const { server, ask } = await aClient();
  expect([
    (await errorOf(() => ask({ state: Array(4000).fill("ab12".repeat(10)) }))).code,
    server.requests.length,
  ]).toEqual(["too_many_tokens", 1]);
});

test("a firewall's page gives a short error with its ray id", async () => {
  const { server, ask } = await aClient();
  server.enqueue({
    status: 403,
    headers: { "cf-ray": "8f-AMS", "x-typesafe-request-id": "" },
    body: `<html>${"Attention Required! ".repeat(5000)}`,
  });
  const error = await errorOf(() => ask({ state: "curl https://example.com" }));
  expect([error.code, error.requestId, error.message.length < 250, server.requests.length]).toEqual([
    "blocked",
    "8f-AMS",
    true,
    1,
  ]);
});

describe("waits", () => {
  test.each([
    [{ "retry-after": "1" }, 1000, 1000],
    [{ "retry-after": "Thu, 01 Jan 2026 00:00:02 GMT" }, 2000, 2000],
    [{ "retry-after": "5", "retry-after-ms": "40" }, 40, 40],
    [{ "retry-after": "" }, 375, 500],
  ])("%j waits %i to %i ms, then succeeds", async (headers, least, most) => {
    const clock = aHastyClock();
    const { server, ask } = await aClient({ clock });
    server.enqueue({ status: 429, headers });
    await ask();
    expect(clock.waits.map((ms) => ms >= least && ms <= most)).toEqual([true]);
  });

  test.each([
    [120, 600_000],
    [5, 4000],
  ])("Retry-After %i with timeoutMs %i stops at once and reports the wait", async (seconds, timeoutMs) => {
    const clock = aHastyClock();
    const { server, ask } = await aClient({ clock, timeoutMs });
    server.enqueue({ status: 429, headers: { "retry-after": String(seconds) } });
    expect([await errorOf(ask), clock.waits]).toMatchObject([
      { code: "rate_limited", retryAfterMs: seconds * 1000 },
      [],
    ]);
  });
});

describe.each([
  ["undici", undefined],
  ["fetch", fetchTransport],
])("over %s", (_, transport) => {
  test.each(["hang", "stall-body", "drip"])("one deadline covers a server's %s", async (fault) => {
    const { ask } = await aClient({ transport, timeoutMs: 150 }, { respond: () => ({ fault }) });
    expect((await errorOf(ask)).code).toBe("timeout");
  });

  test.each(["reset", "reset-mid-body"])("a %s is tried three times", async (fault) => {
    const { server, ask } = await aClient(
      { transport, clock: aHastyClock() },
      { respond: () => ({ fault }) },
    );
    expect([(await errorOf(ask)).code, server.requests.length]).toEqual(["connection", 3]);
  });

  test.each([
    ["before sending", {}, 0],
    ["while waiting", { fault: "hang" }, 1],
    ["in the body", { fault: "stall-body" }, 1],
    ["during a backoff", { status: 429, headers: { "retry-after": "8" } }, 1],
  ])("cancelling %s is no timeout, and is not retried", async (_, script, requests) => {
    const controller = new AbortController();
    if (requests === 0) controller.abort();
    const { server, ask } = await aClient(
      { transport },
      { respond: () => setTimeout(() => controller.abort(), 50) && script },
    );
    expect([await errorOf(() => ask({ signal: controller.signal })), server.requests.length]).toMatchObject([
      { code: "cancelled", retryable: false },
      requests,
    ]);
  });

  test("AbortSignal.timeout is a timeout", async () => {
    const { ask } = await aClient({ transport }, { respond: () => ({ fault: "hang" }) });
    expect((await errorOf(() => ask({ signal: AbortSignal.timeout(20) }))).code).toBe("timeout");
  });

  test.each([301, 302, 307, 308])("a %i is never followed", async (status) => {
    const [{ server, ask }, other] = [await aClient({ transport }), await aClient()];
    for (const location of [other.client.url, "/api/v1/systemone"]) {
      server.enqueue({ status, headers: { location } });
      expect((await errorOf(ask)).code).toBe("redirect");
    }
    expect([server.requests.length, other.server.requests.length]).toEqual([2, 0]);
  });

  test("a body over the cap is refused", async () => {
    const { ask } = await aClient(
      { transport },
      { respond: () => ({ status: 200, body: " ".repeat(5 * 2 ** 20) }) },
    );
    expect((await errorOf(ask)).code).toBe("response_too_large");
  });
});

test("the deadline holds over a transport that ignores its signal", async () => {
  const { ask } = await aClient({ transport: () => new Promise(() => {}), timeoutMs: 10 });
  expect((await errorOf(ask)).code).toBe("timeout");
});

describe("secrets", () => {
  test.each([
    [401, { detail: { message: `Unknown key ${KEY}` } }],
    [401, { error: `Unknown key ${KEY.slice(0, 16)}...` }],
    [422, { detail: [{ msg: "Invalid", input: { state: STATE } }] }],
    [400, { detail: `Cannot read "${STATE}"` }],
    [200, `oops ${STATE} ${KEY}`],
    [200, { answers: { kind: { type: STATE, choice: KEY } } }],
  ])("a %i that echoes the request leaks nothing (%#)", async (status, body) => {
    const { ask } = await aClient({}, { respond: () => ({ status, body }) });
    expect(everythingIn(await errorOf(ask))).not.toMatch(/dummy-key|private note/);
  });

  test.each(["header-secret-1", "someone@example.com"])("nor does an echo of %s", async (secret) => {
    const { ask } = await aClient(
      { headers: { "x-api-key": "header-secret-1" } },
      { respond: () => ({ status: 401, body: { detail: secret } }) },
    );
    expect(everythingIn(await errorOf(() => ask({ state: { "someone@example.com": 1 } })))).not.toContain(
      secret,
    );
  });

  test.each([async () => ({ status: 404, headers: {}, body: "" }), () => Promise.reject(new Error())])(
    "nor does a key that is also in the URL's path (%#)",
    async (transport) => {
      const { ask } = await aClient({ baseUrl: `https://gateway.example/${KEY}`, maxRetries: 0, transport });
      expect((await errorOf(ask)).message).toContain("https://gateway.example/[secret]/v1");
    },
  );

  test.each([
    [{ detail: [{ loc: ["body", "input", "has_cancer"] }] }, "At input."],
    [{ error: { param: "model.Alice-Smith" } }, "At model."],
    [{ detail: [{ loc: ["questions", { toString: 1 }] }] }, "At questions."],
  ])("nor does the field that %j names", async (body, field) => {
    const { ask } = await aClient({}, { respond: () => ({ status: 422, body }) });
    const state = { has_cancer: true, name: "Alice-Smith", model: "T" };
    expect((await errorOf(() => ask({ state }))).message.split(") ").at(-1)).toBe(field);
  });

  test.each([400, 200])("nor does a chat server's %i that echoes the prompt", async (status) => {
    const transport = async ({ body }) => {
      const message = `Cannot read ${JSON.parse(body).messages[1].content}`;
      return { status, headers: {}, body: JSON.stringify({ error: { message } }) };
    };
    const judge = openJudge({ provider: "chat", baseUrl: "https://chat.example", transport });
    const error = await errorOf(() => judge.ask({ state: STATE, questions: QUESTIONS }));
    expect([error.status, everythingIn(error)]).toEqual([
      status,
      expect.not.stringContaining("private note"),
    ]);
  });

  test("a result never carries the key", async () => {
    const body = { model: KEY, id: KEY, answers: { done: { type: "noul", noul: 1 } } };
    const { ask } = await aClient(
      {},
      { respond: () => ({ status: 200, headers: { "x-typesafe-request-id": KEY }, body }) },
    );
    expect(everythingIn(await ask({ questions: { done: QUESTIONS.done } }))).not.toContain(KEY);
  });

  test("neither does a transport's own error, nor the client", async () => {
    const { ask, client } = await aClient({
      maxRetries: 0,
      transport: async (request) => Promise.reject(new Error(inspect(request))),
    });
    expect(everythingIn(await errorOf(ask)) + everythingIn(client)).not.toMatch(/dummy-key|private note/);
  });
});
