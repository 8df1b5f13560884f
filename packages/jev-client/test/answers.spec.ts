import { expect, test } from "vitest";
import { bool, choice, score } from "../src/index.ts";
import { aClient, errorOf } from "./a-client.ts";

const YES_NO = bool("Is it?");
const ABC = choice("Which?", ["a", "b", "c"]);
const LEVELS = score("How much?", ["low", "medium", "high"]);
const chose = (label, a, b, c, confidence = 0) => ({
  type: "choice",
  choice: label,
  confidence,
  probabilities: { a, b, c },
});
const scored = (value, probabilities = { 0: 0, 1: 1, 2: 0 }) => ({
  type: "score",
  score: value,
  confidence: 1,
  probabilities,
});

async function askWith(question, body, options, headers) {
  const { server, ask } = await aClient(options, { needsModel: false });
  server.enqueue({ status: 200, body, headers });
  try {
    return await ask({ questions: { q: question } });
  } finally {
    expect(server.requests).toHaveLength(1);
  }
}

test.each([
  ["is missing", YES_NO, undefined],
  ["has another type", YES_NO, chose("a", 1, 0, 0)],
  ...[7, -1, null, "0.9"].map((noul) => [`is the noul ${noul}`, YES_NO, { type: "noul", noul }]),
  ["chose toString", ABC, chose("toString", 1, 0, 0)],
  ["lacks a probability", ABC, chose("a", 1, 0)],
  ["lacks its confidence", ABC, { ...chose("a", 1, 0, 0), confidence: undefined }],
  ["scores 99 of 3 levels", LEVELS, scored(99)],
])("an answer that %s is an error that names the question", async (_, question, q) => {
  expect(await errorOf(() => askWith(question, { answers: { q } }))).toMatchObject({
    code: "invalid_answer",
    question: "q",
    retryable: false,
    message: expect.stringContaining('"q"'),
  });
});

test.each([
  ['{"answers":{"q":{"type":"noul","noul":1e999}}}', "invalid_answer", '"q"'],
  ['{"answers":{"q":{"type":"refusal"}}}', "refusal", '"q"'],
  ['{"answers":[]}', "invalid_response", '"q"'],
  ['{"error":{"message":"Upstream is down"}}', "invalid_response", "Upstream is down"],
  ['{"result":{"answers":{}}}', "unsupported_dialect", "Cloudflare"],
  ['{"answers":{"q":{"type":"noul","noul":NaN}}}', "not_json", "/v1/systemone"],
  ['{"answers":{"q"', "not_json", "application/json"],
  ["", "not_json", "empty body"],
])("a 200 with the body %j is %s", async (body, code, text) => {
  expect(await errorOf(() => askWith(YES_NO, body))).toMatchObject({
    code,
    status: 200,
    message: expect.stringContaining(text),
  });
});

test("a web page names the URL and its type", async () => {
  const { message } = await errorOf(() =>
    askWith(YES_NO, "<!DOCTYPE html>", {}, { "content-type": "text/html; charset=utf-8" }),
  );
  expect(message).toMatch(/text\/html.*base URL.*http:\/\/127/);
});

test.each([0, 1])("a noul of exactly %i is accepted, without usage or model", async (noul) => {
  expect(await askWith(YES_NO, { answers: { q: { type: "noul", noul } } })).toMatchObject({
    answers: { q: { probability: noul } },
    usage: undefined,
    model: undefined,
  });
});

const spread = (count, each) => {
  const names = Array.from({ length: count }, (_, index) => `l${index}`);
  return [
    choice("Which?", names),
    {
      type: "choice",
      choice: "l0",
      confidence: 0,
      probabilities: Object.fromEntries(names.map((name) => [name, each])),
    },
  ];
};

test.each([
  ["a total of 0.99", ABC, chose("a", 0.33, 0.33, 0.33), true],
  ["a total of 0.96 over 40 options", ...spread(40, 0.024), true],
  ["a total of 0.999", ABC, chose("a", 0.899, 0.05, 0.05, 0.85), true],
  ["a confidence that is the highest probability", ABC, chose("a", 0.8, 0.1, 0.1, 0.8), true],
  ["confidence 0.99 over an even split", ABC, chose("a", 0.5, 0.5, 0, 0.99), false],
  ["confidence 0.7 over a slight lead", ABC, chose("a", 0.4, 0.3, 0.3, 0.7), false],
  [
    "confidence 1 in a score that is split between the ends",
    LEVELS,
    scored(1, { 0: 0.5, 1: 0, 2: 0.5 }),
    false,
  ],
  ["a near tie", ABC, chose("b", 0.5, 0.49, 0.01), true],
  ["a score 0.02 from its mean", LEVELS, scored(1.02), true],
  ["a total of 0.2", ABC, chose("a", 0.1, 0.05, 0.05), false],
  ["200 zeros", ...spread(200, 0), false],
  ["an unlikely label", ABC, chose("b", 0.9, 0.05, 0.05), false],
  ["a score far from its mean", LEVELS, scored(2), false],
])("%s is refused only if rounding cannot explain it", async (_, question, q, isConsistent) => {
  expect((await askWith(question, { answers: { q } }, { strict: false })).answers.q.probabilities).toEqual(
    q.probabilities,
  );
  const outcome = await askWith(question, { answers: { q }, usage: { input_tokens: 270 } }).then(
    () => "accepted",
    ({ code, blame, usage }) => `${code} ${blame} ${usage.inputTokens}`,
  );
  expect(outcome).toBe(isConsistent ? "accepted" : "invalid_answer request 270");
});

test.each([
  ["typesafe", 0.5],
  ["vllm", 0.7],
])("%s's confidence is on TypeSafe's scale", async (provider, confidence) => {
  const { answers } = await askWith(ABC, { answers: { q: chose("a", 0.8, 0.1, 0.1, 0.5) } }, { provider });
  expect(answers.q.confidence).toBeCloseTo(confidence);
});

test.each([
  ["an unlikely label", ABC, chose("a", 0.02, 0.98, 0)],
  ["a row of zeros", LEVELS, scored(0, { 0: 0, 1: 0, 2: 0 })],
])("recomputing gives %s no confidence", async (_, question, q) => {
  expect(
    (await askWith(question, { answers: { q } }, { provider: "ollama", strict: false })).answers.q.confidence,
  ).toBe(0);
});

test("a confidence above TypeSafe's scale is brought down to it", async () => {
  const { answers } = await askWith(
    ABC,
    { answers: { q: chose("a", 0.5, 0.5, 0, 0.5) } },
    { provider: "typesafe" },
  );
  expect(answers.q.confidence).toBeCloseTo(0.25);
});
