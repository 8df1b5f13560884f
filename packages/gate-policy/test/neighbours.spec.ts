import { expect, test } from "vitest";
import { aGate, BOOL, direct, FAILS } from "./a-gate.ts";

const WRITE = { name: "write", id: "w" };
const questions = {
  decision_mode: { type: "choice", instructions: "Who?", criteria: { main: null, coder: "A coder" } },
  effort: { type: "score", instructions: "How hard?", criteria: ["easy", "hard"] },
  risky: { type: "noul", instructions: "Risky?" },
};

test("a message that joins the turn keeps its disposition, and with no turn it starts one", async () => {
  const { gate, server, isOpen } = await aGate();
  await gate.beginPrompt("Go", { joinsTurn: true });
  await gate.judge(BOOL);
  gate.modelCalled();
  expect((await gate.beginPrompt("Use tabs", { joinsTurn: true })).note).toContain("open (judged)");
  expect([isOpen(), server.requests.length]).toEqual([true, 2]);
});

test("the person's allow reaches a subagent, and a judgment does not", async () => {
  const { gate, open, server } = await aGate({ fallback: "block" }, {});
  const [running, later, nextTurn] = [1, 2, 3].map(() => open({ parent: gate }));
  await gate.beginPrompt("Go");
  await gate.judge(BOOL);
  await running.beginPrompt("Part one");
  expect(running.checkCall(WRITE).kind).toBe("block");
  gate.allow();
  server.enqueue(FAILS);
  expect((await later.beginPrompt("Part two")).kind).toBe("proceed");
  expect([running, later].map((child) => child.checkCall(WRITE).kind)).toEqual(["allow", "allow"]);
  gate.endRun();
  expect((await nextTurn.beginPrompt("Part three")).kind).toBe("stop");
});

test("an allow outlasts a resume until it is used", async () => {
  const { gate, open, receipts } = await aGate({}, {});
  async function isOpenAfterResume() {
    const resumed = open();
    await resumed.resume(receipts);
    await resumed.beginPrompt("Go");
    return resumed.checkCall(WRITE).kind === "allow";
  }
  gate.allow();
  expect([await isOpenAfterResume(), await isOpenAfterResume()]).toEqual([true, false]);
});

test("a shared preflight is one masked request, and each side gets its own answers", async () => {
  const { gate, server, of, isOpen } = await aGate({}, {});
  server.enqueue({ answers: { ...direct().answers, shared_decision_mode: "coder", shared_risky: 0.2 } });
  const state = { prompt: "Not this", policy: "Theirs.", files: ["DB_PASSWORD=swordfish"] };
  const { answers } = await gate.sharePreflight("Go", { state, questions, traceId: "t-1" });
  await gate.beginPrompt("Go");
  expect(answers).toEqual({
    decision_mode: expect.objectContaining({ choice: "coder" }),
    effort: expect.objectContaining({ type: "score" }),
    risky: { type: "noul", noul: 0.2 },
  });
  expect([isOpen(), server.requests.map((request) => request.state), of("preflight")]).toMatchObject([
    true,
    [
      {
        prompt: "Go",
        policy: expect.stringMatching(/decisive\.\nTheirs\.$/),
        files: ["DB_PASSWORD=[credential]"],
      },
    ],
    [{ sharedPreflight: true, traceId: "t-1" }],
  ]);
});

test.each([
  ["off", { mode: "off" }, questions],
  ["a damaged config", { scope: "all" }, questions],
  ["a general model", { provider: "host" }, questions],
  ["no questions", {}, undefined],
  ["one label", {}, { a: { type: "choice", instructions: "?", criteria: { only: null } } }],
  ["an unknown type", {}, { a: { type: "essay", instructions: "?" } }],
])("with %s the caller is left to ask by itself, and nothing is sent", async (_, settings, asked) => {
  const { gate, server } = await aGate(settings, {});
  expect([await gate.sharePreflight("Go", { questions: asked }), server.requests]).toEqual([undefined, []]);
});

test("a failure reaches the caller as a code, and the gate still follows its own fallback", async () => {
  const { gate, server } = await aGate({ fallback: "block" }, {});
  server.enqueue(FAILS);
  await expect(gate.sharePreflight("Go", { questions })).rejects.toMatchObject({ code: "typesafe_http_400" });
  expect([(await gate.beginPrompt("Go")).kind, server.requests.length]).toEqual(["stop", 1]);
});

test("a caller that comes after the preflight has gone gets nothing", async () => {
  const { gate, server } = await aGate({}, {});
  await gate.beginPrompt("Go");
  expect([await gate.sharePreflight("Go", { questions }), server.requests.length]).toEqual([undefined, 1]);
});

test("a named subagent's receipts are copied to its parent, until the parent's session changes", async () => {
  const { gate, open, ports, receipts, world } = await aGate({}, {});
  const child = open({ parent: gate, name: "scout", ports: { loadConfig: ports.loadConfig } });
  child.checkCall(WRITE);
  world.session = "two";
  child.checkCall(WRITE);
  expect(receipts).toMatchObject([{ action: "blocked", subagent: "scout" }]);
});
