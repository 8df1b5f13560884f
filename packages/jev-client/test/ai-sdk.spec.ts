import { APICallError, experimental_decide } from "ai";
import { Experimental_DecisionMockModelV4, MockLanguageModelV4 } from "ai/test";
import { describe, expect, test, vi } from "vitest";
import { decisionModel, modelJudge } from "../src/ai-sdk/index.ts";
import { bool, bothOrders, choice, score } from "../src/index.ts";
import { answerHostPrompt } from "../src/testing/index.ts";
import { aClient, errorOf, STATE } from "./a-client.ts";

vi.stubGlobal("AI_SDK_LOG_WARNINGS", false);

const kind = { type: "choice", instructions: "Kind?", criteria: { bug: "Broken", idea: "New", chore: null } };

describe("a judge as a decision model", () => {
  test("answers all three kinds of question, in one request", async () => {
    const answers = { kind: "idea", kind__reversed: "idea", risk: 1, risk__reversed: 0, done: 0.25 };
    const { client, server } = await aClient({}, { respond: () => ({ answers }) });
    const result = await experimental_decide({
      model: decisionModel(client),
      state: { ticket: "Add a dark theme." },
      questions: {
        kind,
        risk: { type: "score", criteria: ["low", null] },
        done: { type: "boolean", criteria: { true: "It is done." } },
      },
    });
    expect(result).toMatchObject({
      answers: { kind: { choice: "idea" }, risk: { score: 1 }, done: { probability: 0.25 } },
      providerMetadata: { evenhand: { agrees: true, answers: { kind: { confidence: 0.9 } } } },
      usage: { outputTokens: 100 },
      warnings: [],
    });
    expect(server.requests).toMatchObject([{ state: { ticket: "Add a dark theme." } }]);
  });

  test.each([
    [[0.5, 0.4, 0.1], "bug"],
    [[0.45, 0.2, 0.34], "chore"],
    [[0.5, 0.1, 0.4], "chore"],
  ])("passes the SDK's checks when the judge gives %j by place, and warns", async (row, winner) => {
    const ask = ({ questions }) => {
      const labels = questions.kind.options.map(({ label }) => label);
      return {
        answers: {
          kind: {
            choice: labels[0],
            probabilities: Object.fromEntries(labels.map((label, at) => [label, row[at]])),
          },
        },
      };
    };
    const result = await experimental_decide({
      model: decisionModel({ ask }),
      state: "It crashes",
      questions: { kind },
    });
    expect(result).toMatchObject({
      answers: { kind: { choice: winner } },
      providerMetadata: { evenhand: { agrees: false } },
      warnings: [{ message: expect.stringContaining('"kind"') }],
    });
  });

  test("sends an image", async () => {
    const { client, server } = await aClient();
    const png = Buffer.from("89504e470d0a1a0a00", "hex");
    const state = [
      { type: "text", text: "A photo:" },
      { type: "file", mediaType: "image/png", data: png },
    ];
    await experimental_decide({ model: decisionModel(client), state, questions: { kind } });
    expect(server.requests[0].images).toMatchObject([{ bytes: png }]);
  });
});

describe("an SDK model as a judge", () => {
  const questions = {
    size: bothOrders(choice("How many?", ["1", "2", "3"])),
    risk: score("Risk?", ["low", "high"]),
    done: bool("Done?"),
  };
  const aDecider = (pick) =>
    new Experimental_DecisionMockModelV4({
      doDecide: async (call) => ({
        answers: {
          size: { type: "choice", choice: pick(Object.keys(call.questions.size.criteria)) },
          risk: { type: "score", score: 0.75 },
          done: { type: "boolean", probability: 0.2 },
        },
        warnings: [],
      }),
    });

  test("a decision model is shown both orders, even of integer labels", async () => {
    const byMeaning = await modelJudge(aDecider((keys) => keys.find((key) => key.includes("2")))).ask({
      state: STATE,
      questions,
    });
    expect(byMeaning.answers).toMatchObject({
      size: { choice: "2", agrees: true },
      risk: { score: 0.75 },
      done: { probability: 0.2 },
    });
    const byPlace = await modelJudge(aDecider((keys) => keys[0])).ask({ state: STATE, questions });
    expect(byPlace.answers.size).toMatchObject({ agrees: false, picks: ["1", "3"] });
  });

  test("a language model is asked everything twice, and can serve the SDK in turn", async () => {
    const model = new MockLanguageModelV4({
      doGenerate: async ({ prompt }) => ({
        content: [
          { type: "reasoning", text: '{"kind":"bug"}' },
          { type: "text", text: answerHostPrompt(prompt[1].content[0].text, () => "idea") },
        ],
        usage: { inputTokens: { total: 50 }, outputTokens: { total: 5 } },
      }),
    });
    expect(
      await experimental_decide({
        model: decisionModel(modelJudge(model)),
        state: STATE,
        questions: { kind },
      }),
    ).toMatchObject({
      answers: { kind: { choice: "idea" } },
      usage: { inputTokens: 100, outputTokens: 10 },
    });
    expect(model.doGenerateCalls).toHaveLength(2);
  });

  test.each([
    [429, "{}", { code: "rate_limited", retryAfterMs: 2000 }],
    [400, '{"error":{"message":"prompt is too long: 250000 tokens"}}', { code: "too_many_tokens" }],
    [401, "{}", { code: "authentication" }],
  ])(
    "a provider's %i keeps its meaning, and none of its text",
    async (statusCode, responseBody, expected) => {
      const failure = new APICallError({
        message: STATE,
        url: "",
        requestBodyValues: STATE,
        statusCode,
        responseBody,
        responseHeaders: { "retry-after": "2" },
      });
      const judge = modelJudge(new MockLanguageModelV4({ doGenerate: () => Promise.reject(failure) }));
      expect(await errorOf(() => judge.ask({ state: STATE, questions }))).toMatchObject({
        ...expected,
        message: expect.not.stringContaining("private"),
      });
    },
  );

  test("a model's name is refused", async () => {
    expect((await errorOf(() => modelJudge("openai/gpt-5"))).code).toBe("invalid_config");
  });
});
