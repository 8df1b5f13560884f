import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_CONFIG, openGate, receiptFormat } from "../src/index.ts";

const PRIVATE = "quixotic";
const odds = (picked, confidence, ...others) => {
  const rest = (1 - confidence) / (others.length + 1);
  const probabilities = Object.fromEntries([
    [picked, confidence + rest],
    ...others.map((label) => [label, rest]),
  ]);
  return { type: "choice", choice: picked, confidence, probabilities };
};

/** One body that answers a preflight and a judgment alike: `good` opens the gate, `weak` does not. */
function responseOf(quality) {
  if (quality === "down") return { status: 400, headers: {}, body: `<html>${PRIVATE}</html>` };
  const confidence = quality === "good" ? 0.9 : 0.1;
  const answers = {
    decision: odds("a", confidence, "b"),
    decision_mode: odds("direct_action", confidence, "compare_options", "clarify_user"),
    reasoning_depth: { type: "score", score: 0, confidence: 1, probabilities: { 0: 1, 1: 0, 2: 0, 3: 0 } },
    verification_depth: odds("light", 1, "targeted", "broad"),
    additional_jev: { type: "noul", noul: 0 },
  };
  return { status: 200, headers: {}, body: JSON.stringify({ answers, model: `echo of ${PRIVATE}` }) };
}

const anyStep = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.constantFrom("prompt", "judge", "judge", "judge", "end", "pause", "switch", "allow"),
  },
  {
    weight: 4,
    arbitrary: fc.record({ which: fc.nat(3), quality: fc.constantFrom("good", "good", "weak", "down") }),
  },
);

async function run(fallback, steps, seen) {
  const inFlight = [];
  const receipts = [];
  // The model: all that is known of the current turn, kept without any of the gate's code.
  let [session, turn, isNextAllowed, asking] = [0, null, false, null];
  const newTurn = () => ({ isAllowed: false, preflight: null, running: 0, batch: null });
  const opens = (quality) => quality === "good" || (quality === "down" && fallback === "continue");
  const shouldBeOpen = () =>
    turn !== null && turn.running === 0 && (turn.isAllowed || (turn.batch ?? [turn.preflight]).every(opens));

  const transport = () => new Promise((resolve) => inFlight.push({ ...asking, resolve }));
  // Each step comes after any pause has ended, and nothing times out.
  let now = 0;
  const gate = openGate({
    clock: { now: () => now, after: () => () => {} },
    ports: {
      transport,
      sessionId: () => `s${session}`,
      loadConfig: () => ({ config: { ...DEFAULT_CONFIG, mode: "enforce", fallback } }),
      getKey: () => `${PRIVATE}-key`,
      record: (receipt) => receipts.push([receipt, `s${session}`]),
    },
  });

  for (const step of steps) {
    now += 61_000;
    if (step === "prompt") {
      gate.modelCalled();
      turn = { ...newTurn(), isAllowed: isNextAllowed };
      [isNextAllowed, asking] = [false, { turn, isPreflight: true }];
      gate.beginPrompt(`The same ${PRIVATE} prompt`);
    } else if (step === "judge") {
      turn ??= newTurn();
      if (turn.running++ === 0) turn.batch = [];
      asking = { turn };
      gate.judge({
        checkpoint: "risk",
        kind: "choice",
        state: PRIVATE,
        question: PRIVATE,
        labels: ["a", "b"],
      });
    } else if (step === "end" || step === "pause") {
      gate.endRun({ willContinue: step === "pause" });
      if (step === "end") turn = null;
    } else if (step === "switch") {
      [session, turn, isNextAllowed] = [session + 1, null, false];
      gate.changeSession();
    } else if (step === "allow") {
      gate.allow();
      if (turn) turn.isAllowed = true;
      else isNextAllowed = true;
    } else if (inFlight.length > 0) {
      const [call] = inFlight.splice(step.which % inFlight.length, 1);
      call.resolve(responseOf(step.quality));
      if (call.turn !== turn) seen.add("late");
      if (call.isPreflight) {
        call.turn.preflight = step.quality;
        const isStopped =
          step.quality === "down" && fallback === "block" && !call.turn.batch && !call.turn.isAllowed;
        if (isStopped && call.turn === turn) turn = null;
      } else {
        call.turn.batch.push(step.quality);
        if (--call.turn.running > 0) seen.add("parallel");
      }
    }
    await new Promise(setImmediate);
    const isOpen = gate.checkCall({ name: "write", id: "w", input: { path: PRIVATE } }).kind === "allow";
    expect(isOpen).toBe(shouldBeOpen());
    seen.add(isOpen ? "open" : "closed");
  }
  for (const { resolve } of inFlight) resolve(responseOf("weak"));
  for (const [receipt, sessionId] of receipts)
    expect([receipt.sessionId, receiptFormat.read(receipt).ok]).toEqual([sessionId, true]);
  expect(JSON.stringify(receipts)).not.toContain(PRIVATE);
}

test("in any order of events, the gate is open exactly when this turn has a disposition", async () => {
  const seen = new Set();
  const steps = fc.array(anyStep, { minLength: 10, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("continue", "block"), steps, (fallback, order) =>
      run(fallback, order, seen),
    ),
    { seed: 1, numRuns: 400 },
  );
  expect(seen).toEqual(new Set(["open", "closed", "late", "parallel"]));
});
