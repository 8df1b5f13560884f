import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { askEach } from "../src/batch/index.ts";
import { bool, bothOrders, choice, createJevClient, openJudge, score } from "../src/entries/node.ts";
import { answerHostPrompt } from "../src/testing/index.ts";
import { aClient, errorOf, KEY } from "./a-client.ts";

const questions = { done: bool("Is it done?") };
const texts = (count) => Array.from({ length: count }, (_, n) => `ticket ${n}`);
const numberIn = (state) => Number(state.split(" ")[1]);
const all = (judge, rows, options) => Array.fromAsync(askEach(judge, rows, { questions, ...options }));
const YES = { answers: { done: { probability: 1 } } };

function aJournal() {
  const folder = mkdtempSync(join(tmpdir(), "journal-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "new", "run.jsonl");
}

test("each row gets its own answer, in order, however late it comes", async () => {
  const respond = ({ state }) => ({
    delayMs: (numberIn(state) * 7) % 20,
    answers: { done: numberIn(state) / 100 },
  });
  const { client } = await aClient({}, { respond });
  const rows = texts(60).map((text, n) => ({ key: `k${n}`, text }));
  const results = await all(client, rows, { id: (row) => row.key, state: (row) => row.text });
  expect(results.map(({ id, row, answers }) => [id, row, answers.done.probability])).toEqual(
    rows.map((row, n) => [row.key, row, n / 100]),
  );
});

test("a bad row is a result, and costs no other", async () => {
  const scripts = {
    1: { status: 400, body: { detail: { error_type: "max_tokens_exceeded" } } },
    2: { status: 500 },
  };
  const { client } = await aClient({}, { respond: ({ state }) => scripts[numberIn(state)] ?? {} });
  const rows = [...texts(4), " ", 7, new Map()].map((text) => ({ text }));
  const results = await all(client, [...rows, null], { state: (row) => row.text, journal: aJournal() });
  expect(results.map(({ answers, error }) => error?.code ?? answers.done.type)).toEqual([
    "bool",
    "too_many_tokens",
    "server_error",
    "bool",
    ...Array(4).fill("invalid_state"),
  ]);
});

test("a row whose id cannot be read takes no other row's", async () => {
  const { client } = await aClient();
  const results = await all(client, [{ id: 1, text: "A ticket" }, null], {
    id: (row) => row.id,
    state: (row) => row.text,
  });
  expect(results.map(({ id, error }) => [id, error?.code])).toEqual([
    [1, undefined],
    [undefined, "invalid_state"],
  ]);
});

test.each([
  [401, "authentication"],
  [402, "billing"],
  [404, "not_found"],
])("a %i stops the run after a few requests", async (status, code) => {
  const { client, server } = await aClient({}, { respond: () => ({ status }) });
  expect((await errorOf(() => all(client, texts(5000)))).code).toBe(code);
  expect(server.requests.length).toBeLessThan(20);
});

test("a judge that is down from the start stops the run, and one that comes back loses no row", {
  timeout: 20_000,
}, async () => {
  const down = { ask: () => Promise.reject({ status: 503 }) };
  const start = Date.now();
  const flaky = { ask: ({ state }) => (numberIn(state) < 5 || Date.now() - start > 2500 ? YES : down.ask()) };
  const [error, results] = await Promise.all([errorOf(() => all(down, texts(1000))), all(flaky, texts(100))]);
  expect([error.code, results.filter(({ answers }) => answers).length]).toEqual(["server_error", 100]);
});

test.each(["a client", "an open judge"])(
  "with %s, all rows wait out a 429 together, and none is lost",
  async (kind) => {
    const times = [];
    const respond = () =>
      times.push(performance.now()) <= 8 ? { status: 429, headers: { "retry-after-ms": "300" } } : {};
    const { client, server } = await aClient({}, { respond });
    const judge = kind === "a client" ? client : openJudge({ baseUrl: server.url, apiKey: KEY });
    expect((await all(judge, texts(40))).filter(({ answers }) => answers)).toHaveLength(40);
    expect(times).toHaveLength(48);
    expect(times[8] - times[0]).toBeGreaterThan(290);
  },
);

test("perSecond spaces the rows", async () => {
  const start = performance.now();
  await all({ ask: () => YES }, texts(21), { perSecond: 100 });
  expect(performance.now() - start).toBeGreaterThan(190);
});

test("the run stops before the row that would pass the budget, and reports what it spent", async () => {
  const judge = { ask: async () => sleep(1, { ...YES, usage: { inputTokens: 90, outputTokens: 10 } }) };
  let progress;
  const options = { maxTokens: 1050, onProgress: (latest) => (progress = latest) };
  expect((await errorOf(() => all(judge, texts(100), options))).code).toBe("over_budget");
  expect(progress).toEqual({ done: 10, cached: 0, failed: 0, inputTokens: 900, outputTokens: 100 });
});

test("a budget is not passed unseen because the judge counts no tokens", async () => {
  expect((await errorOf(() => all({ ask: () => YES }, texts(9), { maxTokens: 1000 }))).code).toBe(
    "invalid_config",
  );
});

test("an endless source is read only a little ahead of a slow caller, and is closed", async () => {
  let [read, isClosed] = [0, false];
  function* endless() {
    try {
      for (;;) yield `ticket ${read++}`;
    } finally {
      isClosed = true;
    }
  }
  for await (const { id } of askEach({ ask: () => YES }, endless(), { questions })) {
    await sleep(20);
    if (id === 3) break;
  }
  await sleep(0);
  expect([read < 300, isClosed]).toEqual([true, true]);
});

test("a result does not wait for the next row, and a source that breaks loses none", async () => {
  const { promise: wasGiven, resolve } = Promise.withResolvers();
  async function* source() {
    yield "ticket 0";
    await wasGiven;
    yield "ticket 1";
    throw new Error("The source broke.");
  }
  const ids = [];
  const run = async () => {
    for await (const { id } of askEach({ ask: () => YES }, source(), { questions })) resolve(ids.push(id));
  };
  await expect(run()).rejects.toThrow("The source broke.");
  expect(ids).toEqual([0, 1]);
});

test("a timer gets its turn, although the judge never waits", async () => {
  const run = () => all({ ask: () => YES }, texts(200_000), { signal: AbortSignal.timeout(20) });
  expect((await errorOf(run)).code).toBe("timeout");
});

test.each([{}, { q: "Is it?" }, { q: choice("Which?", []) }])(
  "the questions %j stop the run",
  async (questions) => {
    expect((await errorOf(() => all({ ask: () => YES }, texts(3), { questions }))).code).toBe(
      "invalid_question",
    );
  },
);

test("a signal ends the run, even while the judge hangs", async () => {
  const { client } = await aClient({}, { respond: () => ({ fault: "hang" }) });
  expect((await errorOf(() => all(client, texts(50), { signal: AbortSignal.timeout(50) }))).code).toBe(
    "timeout",
  );
});

test.each([[{ budget: 5 }], [{ perSecond: 0 }], [{ state: "text" }], [{ journal: "" }]])(
  "the options %j are refused",
  async (options) => {
    expect((await errorOf(() => all({ ask: () => YES }, texts(1), options))).code).toBe("invalid_config");
  },
);

describe("the journal", () => {
  const asked = {
    kind: bothOrders(choice("What is it?", ["crash", "wish", "praise"])),
    risk: bothOrders(score("How risky?", ["harmless", "ruinous"])),
    ...questions,
  };

  test.each(["a client", "a general model"])(
    "gives a rerun with %s the same answers, and holds no text",
    async (kind) => {
      const { client, server } = await aClient();
      let calls = 0;
      const complete = async ({ prompt }) => ({
        text: answerHostPrompt(prompt, ({ labels }) => labels[calls++ % 4]),
      });
      const judge = kind === "a client" ? client : openJudge({ complete });
      const options = { questions: asked, journal: aJournal() };
      const first = await all(judge, texts(30), options);
      const sent = calls + server.requests.length;
      expect(await all(judge, texts(30), options)).toEqual(
        first.map((result) => ({ ...result, isCached: true })),
      );
      expect(calls + server.requests.length).toBe(sent);
      expect(readFileSync(options.journal, "utf8")).not.toMatch(/ticket|crash|kind|ruinous/);
    },
  );

  test("of version 1 is found again", async () => {
    const journal = aJournal().replace(/new.run/, "old");
    writeFileSync(journal, '{"v":1,"key":"655a3458bc7a864a3b5597e407db6973","answers":[{"value":0.25}]}\n');
    expect(await all({ model: "small", ask: () => YES }, ["ticket 0"], { journal })).toMatchObject([
      { isCached: true, answers: { done: { type: "bool", probability: 0.25 } } },
    ]);
  });

  test("asks again for another state, question, order or model, and for nothing else", async () => {
    const { client, server } = await aClient();
    const journal = aJournal();
    const counts = [];
    const pinned = createJevClient({ apiKey: "another-key", baseUrl: server.url, model: "jev-1.14.0" });
    for (const [judge, rows, labels] of [
      [client, ["a", "b", "a"], ["x", "y"]],
      [client, ["b", "c", "a"], ["x", "y"]],
      [client, ["a"], ["y", "x"]],
      [pinned, ["a"], ["x", "y"]],
    ]) {
      await all(judge, rows, { journal, questions: { q: choice("Which?", labels) } });
      counts.push(server.requests.splice(0).length);
    }
    expect(counts).toEqual([2, 1, 1, 1]);
  });

  test("keeps what was paid for before a stop, and survives a torn end, CRLF and a byte order mark", async () => {
    let credit = 20;
    const { client, server } = await aClient({}, { respond: () => (credit-- > 0 ? {} : { status: 402 }) });
    const journal = aJournal();
    await errorOf(() => all(client, texts(50), { journal }));
    const kept = readFileSync(journal, "utf8");
    writeFileSync(journal, `\uFEFF${kept.replaceAll("\n", "\r\n")}`);
    appendFileSync(journal, kept.slice(0, 55));
    credit = 100;
    server.requests.length = 0;
    expect((await all(client, texts(50), { journal })).filter(({ answers }) => answers)).toHaveLength(50);
    expect(server.requests).toHaveLength(30);
  });

  test("leaves another file alone, and a path that cannot be written costs nothing", async () => {
    const { client, server } = await aClient();
    const journal = aJournal().replace(/new.run/, "tickets");
    writeFileSync(journal, '{"id":1}\n');
    for (const path of [journal, join(journal, "below")])
      expect((await errorOf(() => all(client, texts(3), { journal: path }))).code).toBe("invalid_config");
    expect([readFileSync(journal, "utf8"), server.requests]).toEqual(['{"id":1}\n', []]);
  });
});
