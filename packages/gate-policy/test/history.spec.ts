import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openHistory } from "../src/gate/history.ts";
import { OMP_GATE_PROFILE, transition } from "../src/index.ts";
import { aGate, BOOL } from "./a-gate.ts";

const throughJson = (value) => JSON.parse(JSON.stringify(value));
const oneOf = fc.constantFrom;
const [sessionId, turnId, callId] = [oneOf("s1", "s1", "s2"), oneOf("t1", "t2"), oneOf("c1", "call 2|é")];
const anyEvent = fc.oneof(
  ...[
    {
      type: oneOf("prompt"),
      sessionId,
      newTurnId: turnId,
      promptKey: oneOf("k1", "k2"),
      inherits: oneOf("allowance", "refusal", undefined, undefined, undefined),
    },
    {
      type: oneOf("preflight-finished"),
      turnId,
      outcome: oneOf("pending", "direct_continue", "degraded_continue", "stopped"),
    },
    { type: oneOf("model-called", "model-called", "session-changed", "change-wanted") },
    { type: oneOf("judgment-announced", "judgment-started"), sessionId, newTurnId: turnId, callId },
    {
      type: oneOf("judgment-finished"),
      turnId,
      callId,
      outcome: oneOf("judged", "degraded_continue", "pending"),
      saysToGoOn: oneOf(true, false, undefined),
      isUnread: fc.boolean(),
    },
    { type: oneOf("subagent-held", "call-held") },
    { type: oneOf("judge-seen"), trouble: oneOf("down", undefined) },
    { type: oneOf("person-allowed"), sessionId },
    { type: oneOf("run-ended"), willContinue: fc.boolean() },
  ].map((shape) => fc.record(shape)),
);

test("saving and restoring at any point of any event list changes no later effect", async () => {
  const seen = new Set();
  const property = fc.property(fc.array(anyEvent, { minLength: 5, maxLength: 30 }), (events) => {
    let state = openHistory().state;
    const effects = events.map((event) => {
      const step = transition(state, event);
      state = step.state;
      return step.effects;
    });
    for (const { type, receipt } of effects.flat()) seen.add(receipt?.status ?? type);

    const live = openHistory();
    const saves = events.map((event) => {
      const saved = throughJson(live.save());
      live.append(event);
      return saved;
    });
    for (const [cut, saved] of saves.entries()) {
      const restored = openHistory(saved);
      expect(events.slice(cut).map((event) => restored.append(event))).toEqual(effects.slice(cut));
      expect([restored.state, restored.entries]).toEqual([state, live.entries]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
  expect(seen).toEqual(
    new Set([
      "leave-session",
      "reply",
      "record-relock",
      "judged",
      "direct_continue",
      "degraded_continue",
      "user_allowed",
    ]),
  );
});

test("a long history keeps 1,000 events, and restores from whatever state the older ones led to", async () => {
  const live = openHistory();
  for (const [index, event] of (await fc.sample(anyEvent, { seed: 1, numRuns: 4000 })).entries()) {
    live.append(event);
    if (index < 2000 || index % 40 !== 0) continue;
    const restored = openHistory(throughJson(live.save()));
    expect([restored.state, restored.save().from]).toEqual([live.state, live.save().from]);
  }
  expect([live.entries.length, live.entries[0].id > 1000]).toEqual([1000, true]);
});

const write = { id: "w", name: "write", input: { path: "a.ts" } };

test("a restored gate keeps its disposition and repeats nothing, and its history holds no text", async () => {
  const { gate, open, server, receipts } = await aGate({}, { profile: OMP_GATE_PROFILE });
  await gate.beginPrompt("A quixotic prompt");
  const before = throughJson(gate.save());
  await gate.judge(BOOL);
  const [after, counts] = [throughJson(gate.save()), [server.requests.length, receipts.length]];
  expect(open({ saved: after }).checkCall(write).kind).toBe("allow");
  expect([server.requests.length, receipts.length]).toEqual(counts);
  expect(open({ saved: before }).checkCall(write).kind).toBe("block");
  expect(JSON.stringify(after)).not.toMatch(/quixotic|Secret|hidden|dummy/);
});

test("a restored gate knows that a judgment was announced in an earlier turn", async () => {
  const { gate, open, check } = await aGate({}, {});
  await gate.beginPrompt("First");
  check("jev-judge", BOOL, "j");
  await gate.beginPrompt("Second");
  const restored = open({ saved: throughJson(gate.save()) });
  expect((await restored.judge(BOOL, { id: "j" })).text).toContain("Its turn is over");
  expect(restored.checkCall(write).kind).toBe("block");
});

test("a judgment cut off by a save holds the restored gate until the next prompt", async () => {
  const { gate, open, holdNext } = await aGate({}, {});
  const [held, running] = [holdNext(), gate.judge(BOOL)];
  const restored = open({ saved: throughJson(gate.save()) });
  (await held)({});
  await running;
  expect(restored.checkCall(write).kind).toBe("block");
  await restored.beginPrompt("Next");
  await restored.judge(BOOL);
  expect(restored.checkCall(write).kind).toBe("allow");
});

test("a turn's later model calls do not lengthen the history, and a damaged one is refused", async () => {
  const { gate, open } = await aGate({ mode: "off" }, {});
  await gate.beginPrompt("Go");
  for (let call = 0; call < 5; call++) gate.modelCalled();
  const saved = gate.save();
  expect(saved.entries.map(({ id, event }) => `${id} ${event.type}`)).toEqual(["1 prompt", "2 model-called"]);
  expect(() => open({ saved: { ...saved, entries: saved.entries.slice(1) } })).toThrow("damaged");
});

test.each([
  { type: "preflight-finished", turnId: "t", outcome: "open" },
  { type: "judgment-finished", turnId: "t", outcome: "judged" },
  { type: "person-allowed", sessionId: 7 },
  { type: "work-noted", note: { kind: "stashed" } },
  { type: "constructor" },
  null,
])("a history with the event %j is refused", (event) => {
  expect(() => openHistory({ format: "gate-history", v: 1, entries: [{ id: 1, event }] })).toThrow("damaged");
});

test.each([{}, { turn: { id: "t", sessionId: "s", status: "open" }, allowedSession: null }, "state"])(
  "a history that starts from %j is refused",
  (state) => {
    const saved = { format: "gate-history", v: 1, from: { id: 4, state }, entries: [] };
    expect(() => openHistory(saved)).toThrow("damaged");
  },
);

test("a preflight that is put off is in no saved history, and is sent once", async () => {
  const { gate, server } = await aGate();
  await gate.beginPrompt("A quixotic errand", { isDeferred: true });
  expect([JSON.stringify(gate.save()).includes("quixotic"), server.requests]).toEqual([false, []]);
  const verdicts = await Promise.all([gate.reviewCall(write), gate.reviewCall(write)]);
  expect([verdicts.map(({ briefing }) => briefing?.kind), server.requests.length]).toEqual([
    ["proceed", undefined],
    1,
  ]);
});
