import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { readJsonLines } from "../../../scripts/json-lines.ts";
import { bool, choice, createJevClient, PROVIDER_NAMES, score } from "../src/index.ts";
import { errorOf, KEY } from "./a-client.ts";

// Real traffic that others recorded. It is not ours to ship, so it is read from beside the checkout.
const FILE = new URL("../../../../shared/facts/jev-recorded.jsonl", import.meta.url);
const recordings = existsSync(FILE) ? readJsonLines(FILE) : [];

const ERRORS = {
  "direct-422-no-questions": ["bad_request", "at least 1 item"],
  "direct-400-invalid-request": ["bad_request", "Invalid request"],
  "direct-404": ["not_found"],
  "direct-422-null-level": [
    "bad_request",
    "At questions.q.score.criteria.1.str. Input should be a valid string",
  ],
  "direct-400-eleven-levels": ["bad_request", "10 levels"],
  "direct-400-256-options": ["bad_request", "255"],
  "direct-400-unknown-model": ["unknown_model"],
  "direct-401": ["authentication", "Cannot authenticate"],
  "direct-403-no-key": ["authentication", "Must supply"],
  "direct-400-too-long": ["too_many_tokens"],
  "direct-400-empty-id": ["bad_request", "empty"],
  "direct-400-no-options": ["bad_request", "one choice"],
  "vercel-404-model": ["unknown_model"],
  "vercel-evaluate-boolean": ["unsupported_dialect", "Vercel"],
  "vercel-evaluate-no-legend": ["unsupported_dialect", "Vercel"],
  "vercel-evaluate-400-too-long": ["too_many_tokens"],
  "openrouter-200-html": ["not_json", "text/html"],
  "cloudflare-envelope": ["unsupported_dialect", "Cloudflare"],
  "opencode-400-empty": ["bad_request"],
  "opencode-422-misleading": ["bad_request"],
  "laya-truncated": ["state_truncated"],
  // The client never sends a score with one level, so this answers a question that had two.
  "direct-one-level-score": ["invalid_answer"],
};
const RESCALED = {
  "ollama-choice": { department: 0.905 },
  "ollama-two-questions": { department: 0.724 },
  "laya-mixed": { label: 0.736, urgency: 0.905 },
};

function questionFor({ type, probabilities = {}, legend = Object.keys(probabilities) }) {
  const keys = Object.keys(probabilities);
  if (type === "choice") return choice("Which?", keys);
  return type === "score"
    ? score("How much?", keys.length > 1 ? Object.values(legend) : ["a", "b"])
    : bool("Is it?");
}

test("the recordings are there", ({ skip }) => {
  skip(recordings.length === 0, "shared/facts/jev-recorded.jsonl is not beside the checkout");
  expect(recordings.map(({ id }) => id)).toEqual(
    expect.arrayContaining(Object.keys({ ...ERRORS, ...RESCALED })),
  );
});

test.for(recordings)("$id", async ({ id, provider, status, headers = {}, body }) => {
  const client = createJevClient({
    apiKey: KEY,
    baseUrl: "https://recorded.invalid",
    provider: PROVIDER_NAMES.includes(provider) ? provider : "custom",
    transport: async () => ({
      status,
      headers,
      body: typeof body === "string" ? body : JSON.stringify(body),
    }),
  });
  if (body.models) {
    return expect(await client.listModels()).toMatchObject(
      body.models.map(({ name, release_date }) => ({ name, releaseDate: release_date })),
    );
  }
  const sent = Object.entries(body.answers ?? { q: {} });
  const ask = () =>
    client.ask({
      state: "x",
      questions: Object.fromEntries(sent.map(([name, answer]) => [name, questionFor(answer)])),
    });
  if (id in ERRORS) {
    const [code, text = ""] = ERRORS[id];
    return expect(await errorOf(ask)).toMatchObject({
      code,
      status,
      retryable: false,
      message: expect.stringContaining(text),
    });
  }
  const expected = sent.map(([name, { type, noul, choice, score, confidence, probabilities }]) => [
    name,
    type === "noul"
      ? { type: "bool", probability: noul }
      : {
          type,
          choice,
          score,
          probabilities,
          confidence: expect.closeTo(RESCALED[id]?.[name] ?? confidence, 2),
        },
  ]);
  expect(await ask()).toEqual({
    answers: Object.fromEntries(expected),
    model: body.model,
    usage: { inputTokens: body.usage.input_tokens, outputTokens: body.usage.output_tokens },
    requestId: headers["x-typesafe-request-id"] ?? body.id,
  });
});
