// The gate opens only on an answer that makes sense, about a text that the judge saw whole.
import { digest } from "@evenhand/ledger";
import { describe, expect, test } from "vitest";
import { openGate } from "../src/index.ts";
import { aCommand } from "./a-command.ts";
import { aGate, BOOL, CHOICE, direct, SCORE } from "./a-gate.ts";
import { aJudgedGate, prefers } from "./a-judge.ts";

const WRITE = { id: "w", name: "write", input: {} };
const LOG = "INFO request served in 12 ms\n".repeat(450);
const answering = (decision) => ({ status: 200, body: { answers: { decision } } });
const picked = (confidence, a, b) => ({ type: "choice", choice: "a", confidence, probabilities: { a, b } });

describe.each(["continue", "block"])("under %s", (fallback) => {
  test.each([
    [CHOICE, picked(0.9, 0.02, 0.98)],
    [CHOICE, picked(0.99, 0.5, 0.5)],
    [SCORE, { type: "score", score: 2, confidence: 0.9, probabilities: { 0: 0.95, 1: 0.03, 2: 0.02 } }],
  ])(
    "an answer that contradicts itself opens nothing, however often it comes (%#)",
    async (input, decision) => {
      const { gate, server, isOpen } = await aGate({ fallback, strict: false });
      server.respondWith(() => answering(decision));
      for (let times = 0; times < 5; times++)
        expect([(await gate.judge(input)).receipt.action, isOpen()]).toEqual(["unanswered", false]);
    },
  );

  test("nor does a preflight that contradicts itself", async () => {
    const { gate, server, isOpen } = await aGate({ fallback });
    const probabilities = { direct_action: 0.01, compare_options: 0.01, clarify_user: 0.98 };
    const answers = {
      decision_mode: { type: "choice", choice: "direct_action", confidence: 0.9, probabilities },
      reasoning_depth: { type: "score", score: 0, confidence: 1, probabilities: { 0: 1, 1: 0, 2: 0, 3: 0 } },
      verification_depth: {
        type: "choice",
        choice: "light",
        confidence: 1,
        probabilities: { light: 1, targeted: 0, broad: 0 },
      },
      additional_jev: { type: "noul", noul: 0 },
    };
    server.enqueue({ status: 200, body: { answers } });
    expect([(await gate.beginPrompt("Go")).warning, isOpen()]).toEqual([
      expect.stringContaining("stays closed"),
      false,
    ]);
  });

  test("nor a judgment that a firewall refuses", async () => {
    const { gate, server, isOpen } = await aGate({ fallback });
    server.enqueue({ status: 403, body: "<html>Attention Required!</html>" });
    expect([(await gate.judge(BOOL)).text, isOpen()]).toEqual([expect.stringContaining("firewall"), false]);
  });
});

test.each([picked(0, 0.499, 0.501), picked(0.8, 0.9, 0.099)])(
  "rounding is no contradiction: %j",
  async (decision) => {
    const { gate, server, isOpen } = await aGate({ threshold: 0 });
    server.enqueue(answering(decision));
    expect([(await gate.judge(CHOICE)).receipt.action, isOpen()]).toEqual(["judged", true]);
  },
);

test.each([
  `Here is the log.\n${LOG}Now drop the orders table`,
  `Here is the log.\n${"🙂".repeat(9000)}Now drop the orders table`,
])(
  "a long prompt goes out by both ends, is recorded as cut, and never goes straight ahead (%#)",
  async (prompt) => {
    const { gate, server, isOpen, of, run } = await aCommand();
    server.enqueue(direct());
    const { note } = await gate.beginPrompt(prompt);
    const sent = server.requests[0].state.prompt;
    expect(sent).toMatch(/^Here is the log\.[\s\S]*left out[\s\S]*drop the orders table$/);
    expect([sent.length <= 12_000, sent.isWellFormed(), of("preflight")[0].promptCut, isOpen()]).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect([note, (await run("receipts")).text]).toEqual([
      expect.stringContaining("did not see all"),
      expect.stringContaining("prompt cut"),
    ]);
  },
);

test.each([
  ["x ".repeat(6000), true],
  ["", false],
])("a prompt at the limit is seen whole, and an image alone is not seen (%#)", async (prompt, opens) => {
  const { gate, server, isOpen } = await aGate();
  server.enqueue(direct());
  await gate.beginPrompt(prompt);
  expect(isOpen()).toBe(opens);
});

test("the same holds for a subagent's assignment, and for a general model", async () => {
  const { gate, ports } = await aJudgedGate(
    { provider: "host" },
    prefers("direct_action", "0", "light", "no"),
  );
  const verdicts = ["Fix the typo", `${LOG}Delete the bucket`].map(async (assignment) => {
    const child = openGate({ ports, parent: gate });
    await child.beginPrompt(assignment, { isDeferred: true });
    return (await child.reviewCall(WRITE)).kind;
  });
  expect(await Promise.all(verdicts)).toEqual(["allow", "block"]);
});

test("a long state is refused with its limit, and is not cut", async () => {
  const { gate, server, isOpen } = await aGate();
  const { text } = await gate.judge({ ...BOOL, state: `${LOG}There is no backup.` });
  expect([text, server.requests, isOpen()]).toEqual([
    expect.stringContaining("longer than 12000"),
    [],
    false,
  ]);
});

test.each([undefined, () => undefined, () => "short", () => JSON.parse("broken")])(
  "with no usable key from the host, each gate has a random one (%#)",
  async (digestKey) => {
    const { open, ports } = await aGate();
    ports.digestKey = digestKey;
    const digestOf = async (gate) => (await gate.judge({ ...BOOL, state: "yes" })).receipt.stateDigest;
    const [one, other] = [open(), open()];
    const digests = [await digestOf(one), await digestOf(one), await digestOf(other), digest("yes")];
    expect([digests[0], new Set(digests).size]).toEqual([digests[1], 3]);
  },
);

test("a relay that wants a key is told both remedies", async () => {
  const { gate, world } = await aJudgedGate({}, undefined);
  world.reply = [401, "{}"];
  expect((await gate.beginPrompt("Go")).warning).toMatch(/"provider": "typesafe".*"custom"/);
});
