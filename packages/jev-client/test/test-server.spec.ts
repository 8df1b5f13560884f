import { choice, noul, score, TypeSafeClient } from "@typesafe-ai/sdk";
import { expect, test } from "vitest";
import { aClient, KEY } from "./a-client.ts";

test("the official SDK works against it, compressed bodies included", async () => {
  const { server, client } = await aClient({}, { apiKey: KEY });
  server.enqueue({ answers: { kind: "b", risk: 1, done: 0.3 } });
  const sdk = new TypeSafeClient({ apiKey: KEY, baseURL: server.url });
  const questions = {
    kind: choice("Which?", { a: null, b: null }),
    risk: score("How much?", ["low", "high"]),
    done: noul("Is it?"),
  };
  const { answers } = await sdk.systemOne({ state: "word ".repeat(500), questions });
  expect([
    answers.kind.choice,
    answers.risk.score,
    answers.done.noul,
    server.requests[0].headers["content-encoding"],
  ]).toEqual(["b", 1, 0.3, "zstd"]);
  expect(await client.listModels()).toMatchObject([{ name: "jev-latest" }]);
});

const NOUL = { q: { type: "noul", instructions: "?" } };
const many = (count) => Array.from({ length: count }, (_, index) => `l${index}`);

test.each([
  ["a valid request", {}, 200],
  [
    "256 options",
    {
      questions: {
        q: { type: "choice", criteria: Object.fromEntries(many(256).map((label) => [label, null])) },
      },
    },
    400,
  ],
  ["11 levels", { questions: { q: { type: "score", criteria: many(11) } } }, 400],
  ["a null level", { questions: { q: { type: "score", criteria: ["a", null] } } }, 422],
  ["the type bool", { questions: { q: { type: "bool", instructions: "?" } } }, 400],
  ["an empty id", { questions: { "": NOUL.q } }, 400],
  ["no questions", { questions: {} }, 422],
  ["no model", { model: undefined }, 422],
  ["a null state", { state: null }, 422],
  ["half a surrogate pair", { state: "\ud83d" }, 400],
  ["an unknown field", { seed: 1 }, 400],
])("%s gets the service's status", async (_, changes, status) => {
  const { client } = await aClient();
  const body = JSON.stringify({ model: "jev-latest", state: "x", questions: NOUL, ...changes });
  expect((await fetch(client.url, { method: "POST", body })).status).toBe(status);
});
