import { describe, expect, test } from "vitest";
import { bool, bothOrders, choice, score } from "../src/index.ts";
import { aClient, errorOf, KEY, QUESTIONS, STATE } from "./a-client.ts";

const labels = (count) => Array.from({ length: count }, (_, index) => `l${index}`);

test("the three kinds go out in the service's shape, and come back typed", async () => {
  const { server, ask } = await aClient();
  server.enqueue({ answers: { kind: "feature", risk: 2, done: 0.25 } });
  const questions = { ...QUESTIONS, kind: choice("What is it?", { bug: "Broken", feature: null }) };
  expect(await ask({ state: { ticket: [STATE] }, questions })).toMatchObject({
    answers: {
      kind: { choice: "feature", confidence: 0.9 },
      risk: { score: 2 },
      done: { probability: 0.25 },
    },
    model: "jev-test",
    usage: { outputTokens: 60 },
    requestId: expect.stringMatching(/^req_/),
  });
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(JSON.parse(server.requests[0].text)).toEqual({
    model: "jev-latest",
    state: { ticket: [STATE] },
    questions: {
      kind: { type: "choice", instructions: "What is it?", criteria: { bug: "Broken", feature: null } },
      risk: { type: "score", instructions: "How risky?", criteria: ["low", "medium", "high"] },
      done: { type: "noul", instructions: "Is it done?" },
    },
  });
});

test("integer-like labels keep their order, in both orders", async () => {
  const { server, ask } = await aClient();
  await ask({ questions: { q: bothOrders(choice("How many?", ["10", "none", "2", "1"])) } });
  expect(server.requests[0].questions.map((question) => question.labels.join())).toEqual([
    "10,none,2,1",
    "1,2,none,10",
  ]);
  expect((await errorOf(() => choice("How many?", { 10: null, 2: null }))).code).toBe("invalid_question");
});

test.each([
  ["a long state goes uncompressed", "word ".repeat(1000), "word ".repeat(1000)],
  ["half a surrogate pair is repaired", "a😀".slice(0, 2), "a\uFFFD"],
  ["text like an image reference is only text", `<image:${"ab".repeat(16)}>`, `<image:${"ab".repeat(16)}>`],
  [
    "a date goes as JSON would send it",
    { at: new Date(0), unset: undefined },
    { at: "1970-01-01T00:00:00.000Z" },
  ],
])("%s", async (_, state, received) => {
  const { server, ask } = await aClient();
  await ask({ state });
  expect([server.requests[0].state, server.requests[0].headers["content-encoding"]]).toEqual([
    received,
    undefined,
  ]);
});

const circular = {};
circular.self = circular;

test.each([
  ["256 options", { questions: { q: choice("?", labels(256)) } }, "invalid_question"],
  ["no options", { questions: { q: choice("?", []) } }, "invalid_question"],
  ["a label twice", { questions: { q: choice("?", ["a", "a"]) } }, "invalid_question"],
  ["the label __proto__", { questions: { q: choice("?", ["__proto__", "a"]) } }, "invalid_question"],
  ["the id __proto__", { questions: { ["__proto__"]: bool("?") } }, "invalid_question"],
  ["11 levels", { questions: { q: score("?", labels(11)) } }, "invalid_question"],
  ["a null level", { questions: { q: score("?", ["a", null]) } }, "invalid_question"],
  ["an unknown type", { questions: { q: { type: "boolean", instructions: "?" } } }, "invalid_question"],
  ["an empty id", { questions: { "": bool("?") } }, "invalid_question"],
  ["no questions", { questions: {} }, "invalid_question"],
  ["NaN", { state: { value: Number.NaN } }, "invalid_state"],
  ["a Map", { state: { value: new Map() } }, "invalid_state"],
  ["a BigInt", { state: [1n] }, "invalid_state"],
  ["a circle", { state: circular }, "invalid_state"],
  ["no state", { state: null }, "invalid_state"],
  ["over 32 MiB", { state: "a".repeat(2 ** 25) }, "request_too_large"],
  ["a timer that would overflow", { timeoutMs: 2 ** 31 }, "invalid_config"],
])("%s is refused before sending", async (_, request, code) => {
  const { server, ask } = await aClient();
  expect([(await errorOf(() => ask(request))).code, server.requests]).toEqual([code, []]);
});

describe("both orders", () => {
  const questions = { q: bothOrders(choice("Which?", ["a", "b"])) };

  test("share a request, and the lower confidence counts", async () => {
    const { server, ask } = await aClient();
    server.enqueue({ answers: { q: "b", q__reversed: { value: "b", confidence: 0.4 } } });
    expect([(await ask({ questions })).answers, server.requests.length]).toEqual([
      { q: expect.objectContaining({ choice: "b", agrees: true, confidence: 0.4 }) },
      1,
    ]);
  });

  test("expose a server that follows position, in two requests where questions see each other", async () => {
    const { server, ask } = await aClient({ provider: "ollama" });
    const { answers, usage } = await ask({ questions });
    expect([answers.q, usage.outputTokens, server.requests.length]).toMatchObject([
      { agrees: false, confidence: 0, orders: [{ choice: "a" }, { choice: "b" }] },
      40,
      2,
    ]);
  });

  test.each([3, 4, 5, 9])("of %i options or levels leave none in its place", async (count) => {
    const { server, ask } = await aClient();
    const asked = {
      q: bothOrders(choice("Which?", labels(count))),
      s: bothOrders(score("How much?", labels(count))),
    };
    for (let place = 0; place < count; place++) {
      server.respondWith(({ questions }) => ({
        answers: Object.fromEntries(questions.map(({ id, labels }) => [id, labels[place]])),
      }));
      const split = { agrees: false, confidence: 0 };
      expect((await ask({ questions: asked })).answers).toMatchObject({ q: split, s: split });
    }
  });

  test("of a score come back on the scale as it was written", async () => {
    const { server, ask } = await aClient();
    server.respondWith(({ text }) => ({
      answers: Object.fromEntries(
        Object.entries(JSON.parse(text).questions).map(([id, { criteria }]) => [id, criteria.indexOf("l3")]),
      ),
    }));
    expect(
      (await ask({ questions: { s: bothOrders(score("How much?", labels(5))) } })).answers.s,
    ).toMatchObject({
      score: 3,
      confidence: 0.9,
      agrees: true,
      orders: [{ score: 3 }, { score: 3, probabilities: { 3: 1 } }],
    });
  });

  test.each([bool("Is it?"), undefined])("of %j are refused", async (question) => {
    expect((await errorOf(() => bothOrders(question))).code).toBe("invalid_question");
  });

  test("survive a llama.cpp server that was not named", async () => {
    const { server, ask } = await aClient();
    server.respondWith(({ questions }) => {
      const answers = questions.map(({ id, labels }) => {
        const [first, second] = labels.toSorted();
        return [
          id,
          { type: "choice", choice: first, confidence: 1, probabilities: { [first]: 1, [second]: 0 } },
        ];
      });
      return {
        status: 200,
        headers: { server: "llama.cpp" },
        body: { answers: Object.fromEntries(answers) },
      };
    });
    for (const sent of [2, 3])
      expect([(await ask({ questions })).answers.q.picks, server.requests.length]).toEqual([
        ["a", "b"],
        sent,
      ]);
  });

  test.each(["ollama", "llama.cpp"])("survive %s, which sorts labels", async (provider) => {
    const labels = Array.from({ length: 12 }, (_, index) => `option ${index}`);
    const { server, ask } = await aClient({ provider, model: "small" });
    server.respondWith(({ questions: [{ id, labels }] }) => ({ answers: { [id]: labels.toSorted()[0] } }));
    const { answers } = await ask({ questions: { q: bothOrders(choice("Which?", labels)) } });
    expect(answers.q).toMatchObject({
      agrees: false,
      orders: [{ choice: "option 0" }, { choice: "option 11" }],
    });
    expect(Object.keys(answers.q.probabilities)).toEqual(labels);
    for (const { questions } of server.requests)
      expect(questions[0].labels.toSorted()).toEqual(questions[0].labels);
  });
});

test("a provider's own limits are checked", async () => {
  const { ask } = await aClient({ provider: "ollama" });
  expect((await errorOf(() => ask({ questions: { q: choice("?", labels(27)) } }))).message).toContain(
    "2 to 26 options",
  );
});

test("a pinned model's name goes unchanged, and llama.cpp needs neither a model nor a key", async () => {
  const { server, ask } = await aClient({ provider: "llama.cpp", apiKey: undefined }, { needsModel: false });
  await ask();
  await ask({ model: "typesafe/jev-1.14" });
  expect(server.requests.map(({ model, headers }) => [model, headers.authorization])).toEqual([
    [undefined, undefined],
    ["typesafe/jev-1.14", undefined],
  ]);
});
