import { afterEach, describe, expect, test, vi } from "vitest";
import { bool, bothOrders, choice, explainFailure, openJudge, score } from "../src/entries/node.ts";
import { aClient, errorOf, KEY, STATE } from "./a-client.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const request = {
  state: STATE,
  questions: { q: bothOrders(choice("Which?", ["a", "b", "c"])), done: bool("Done?") },
};
const bare = (answer) =>
  openJudge({
    judge: { ask: ({ questions }) => ({ answers: { q: answer(questions.q), done: { probability: 0.2 } } }) },
  });

describe("a judge of one's own", () => {
  test.each([
    ["meaning", () => ({ choice: "b" }), { agrees: true, confidence: 1 }],
    [
      "meaning, with a confidence",
      () => ({ choice: "b", confidence: 0.4 }),
      { agrees: true, confidence: 0.4 },
    ],
    [
      "meaning, with some probabilities",
      () => ({ choice: "b", probabilities: { b: 0.8, c: 0.2 } }),
      { confidence: expect.closeTo(0.7) },
    ],
    ["place", ({ options }) => ({ choice: options[1].label }), { agrees: false, picks: ["b", "a"] }],
    [
      "nothing offered",
      () => ({ choice: "toString" }),
      { agrees: false, picks: [null, null], confidence: 0 },
    ],
    ["silence", () => undefined, { agrees: false, picks: [null, null] }],
  ])("that answers by %s", async (_, answer, q) => {
    expect(await bare(answer).ask(request)).toMatchObject({
      answers: { q, done: { probability: 0.2 } },
      requests: 2,
    });
  });

  test("may give a score between levels, with a confidence of its own", async () => {
    const judge = openJudge({ judge: { ask: () => ({ answers: { s: { score: 1.5, confidence: 0.9 } } }) } });
    const { answers } = await judge.ask({ state: STATE, questions: { s: score("?", ["a", "b", "c"]) } });
    expect(answers.s).toMatchObject({ score: 1.5, confidence: 0.9 });
  });

  test("is not believed when it contradicts itself, and that is no outage", async () => {
    const judge = bare(() => ({ choice: "a", probabilities: { a: 0.02, b: 0.98 } }));
    expect(await errorOf(() => judge.ask(request))).toMatchObject({
      code: "invalid_answer",
      blame: "request",
    });
    expect(judge.health().failure).toBeUndefined();
  });

  test.each([
    [new Error(STATE), "server_error"],
    [{ status: 429 }, "rate_limited"],
    [{ code: "not_installed" }, "not_installed"],
  ])("that throws %j gives a safe error", async (thrown, code) => {
    const judge = openJudge({ judge: { ask: () => Promise.reject(thrown) } });
    expect(await errorOf(() => judge.ask(request))).toMatchObject({
      code,
      message: expect.not.stringContaining("private"),
    });
  });

  test("may be asked one question at a time", async () => {
    const ask = ({ questions }) => ({
      answers: { q: { choice: "a" }, done: { probability: 1 } },
      requestId: Object.keys(questions).join(),
    });
    expect(await openJudge({ judge: { ask }, oneByOne: true }).ask(request)).toMatchObject({
      requests: 3,
      requestIds: ["q", "done"],
    });
  });

  test("costs one request if it is a client, or open already", async () => {
    const { server, client } = await aClient();
    for (const judge of [client, openJudge({ baseUrl: server.url })]) await openJudge({ judge }).ask(request);
    expect(server.requests).toHaveLength(2);
  });
});

describe("settings", () => {
  test.each([
    [{ baseURL: "http://127.0.0.1:1" }, "invalid_config"],
    [{ judge: undefined }, "invalid_config"],
    [{ provider: "none" }, "invalid_config"],
    [{ provider: "host" }, "invalid_config"],
    [{ provider: "chat" }, "invalid_config"],
    [{ provider: "olama" }, "invalid_config"],
    [{ getKey: () => undefined }, "missing_key"],
  ])("%j sends nothing, whatever the environment has", async (settings, code) => {
    vi.stubEnv("TYPESAFE_API_KEY", KEY);
    const transport = vi.fn();
    const judge = openJudge({ ...settings, transport });
    expect([(await errorOf(() => judge.ask(request))).code, (await judge.whyUnready()).code]).toEqual([
      code,
      code,
    ]);
    expect(transport).not.toHaveBeenCalled();
  });

  test("a key is looked up for each request, and for no unknown server", async () => {
    const { server, client } = await aClient();
    let count = 0;
    const getKey = (provider) => `${provider}-${++count}`;
    const [named, unknown] = ["typesafe", undefined].map((provider) =>
      openJudge({ provider, baseUrl: server.url, getKey }),
    );
    for (const judge of [named, named, unknown]) await judge.ask(request);
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([
      "Bearer typesafe-1",
      "Bearer typesafe-2",
      undefined,
    ]);
    expect(explainFailure("authentication", unknown)).toMatch(/"provider": "typesafe".*"custom"/);
    for (const settings of [{ baseUrl: server.url, apiKey: KEY }, { judge: client }])
      expect(explainFailure("authentication", openJudge(settings))).toContain("refused");
  });

  test("oneByOne parts the questions where they would see each other", async () => {
    const { server } = await aClient();
    const { requests } = await openJudge({ provider: "ollama", baseUrl: server.url, oneByOne: true }).ask(
      request,
    );
    expect([requests, server.requests.map(({ questions }) => questions.length)]).toEqual([3, [1, 1, 1]]);
  });

  test("an answer that the model hardly meant does not count", async () => {
    const { server } = await aClient({}, { needsModel: false });
    const judge = openJudge({ provider: "vllm", baseUrl: server.url });
    server.respondWith(() => ({ labelMass: { q: 0.2 } }));
    expect((await judge.ask(request)).answers.q.picks).toEqual([null, "c"]);
    server.respondWith(() => ({ labelMass: { done: 0.2 } }));
    expect(await errorOf(() => judge.ask(request))).toMatchObject({
      code: "invalid_answer",
      question: "done",
    });
  });
});

test("a judge's queue fails unsent after a long 429, as a client's does", async () => {
  const { server } = await aClient();
  server.enqueue({ status: 429, headers: { "retry-after": "30" } });
  const judge = openJudge({ baseUrl: server.url, maxConcurrency: 1 });
  const errors = await Promise.all([1, 2].map(() => errorOf(() => judge.ask(request))));
  expect([errors.map(({ code }) => code), server.requests.length]).toEqual([
    ["rate_limited", "rate_limited"],
    1,
  ]);
});

describe("an outage", () => {
  function aJudge(ask) {
    vi.useFakeTimers();
    const own = { ask: vi.fn(ask) };
    const judge = openJudge({ judge: own, timeoutMs: 8000 });
    async function timed(more) {
      const start = Date.now();
      const outcome = judge.ask({ state: STATE, questions: { probe: bool("?") }, ...more }).then(
        () => "answered",
        ({ code }) => code,
      );
      const ended = outcome.then((code) => `${code} ${Date.now() - start}`);
      await vi.advanceTimersByTimeAsync(8000);
      return ended;
    }
    return { own, judge, timed };
  }
  const ANSWER = { answers: { probe: { probability: 1 } } };

  test("pauses the judge after three failures, for a minute", async () => {
    const { own, judge, timed } = aJudge(() => Promise.reject({ status: 503 }));
    for (const outcome of ["server_error 0", "server_error 0", "server_error 0", "paused 0"])
      expect(await timed()).toBe(outcome);
    expect([own.ask.mock.calls.length, judge.health()]).toMatchObject([
      3,
      { isPaused: true, failure: { code: "server_error" } },
    ]);
    own.ask.mockResolvedValue(ANSWER);
    await vi.advanceTimersByTimeAsync(60_000);
    expect([await timed(), judge.health().failure]).toEqual(["answered 0", undefined]);
  });

  test("keeps back the calls that were already queued", async () => {
    const own = { ask: vi.fn(() => Promise.reject({ status: 503 })) };
    const judge = openJudge({ judge: own, maxConcurrency: 1 });
    const ask = () => judge.ask({ state: STATE, questions: { probe: bool("?") } });
    const errors = await Promise.all(Array.from({ length: 5 }, () => errorOf(ask)));
    expect([errors.at(3).code, own.ask.mock.calls.length]).toEqual(["paused", 3]);
  });

  test("costs someone who is waiting the deadline once", async () => {
    const { own, timed } = aJudge(() => new Promise(() => {}));
    const waiting = { skipIfSilent: true };
    expect([await timed(waiting), await timed(waiting)]).toEqual(["timeout 8000", "timeout 1000"]);
    own.ask.mockResolvedValue(ANSWER);
    expect(await timed(waiting)).toBe("answered 0");
  });
});
