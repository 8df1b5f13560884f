import { keyedDigest } from "@evenhand/ledger";
import { expect, test } from "vitest";
import { formatReceipts } from "../src/commands/summary.ts";
import { aGate, BOOL, CHOICE, DIGEST_KEY, decides, direct, FAILS, SCORE } from "./a-gate.ts";

test("with no turn at all, guarded calls are blocked with a reason and a receipt, and reads are free", async () => {
  const { check, of } = await aGate();
  expect(check("bash").reason).toMatch(/jev-judge.*0\.5.*\/jev-gate/);
  expect([check("read").kind, of("guard")]).toMatchObject(["allow", [{ action: "blocked", tool: "bash" }]]);
});

test.each([
  [{ ...BOOL, checkpoint: "other" }, decides(0.37), "judged", "probability of yes 37%"],
  [CHOICE, decides("b", 0.5), "judged", '"b", confidence 50%'],
  [SCORE, decides(2, 0.8), "judged", "2, confidence 80%"],
  [{ ...BOOL, checkpoint: "test_coverage" }, decides(1), "judged", "test_coverage"],
  [CHOICE, decides("b", 0.4999), "low_confidence", "confidence 49.9%"],
  [SCORE, decides(1, 0.02), "low_confidence", "below the threshold"],
  [BOOL, FAILS, "unavailable_continue", "degraded"],
])("a judgment decides the gate, whatever it was before (%#)", async (input, script, action, words) => {
  const { gate, server, isOpen, receipts } = await aGate();
  server.enqueue(direct(), script);
  await gate.beginPrompt("Go");
  const { text, receipt, isError } = await gate.judge(input);
  const opens = action !== "low_confidence";
  expect([receipt.action, isError, isOpen()]).toEqual([action, false, opens]);
  expect(text).toContain(words);
  expect(text).toContain(opens ? "The gate is open." : "The gate stays closed.");
  expect(receipt).toMatchObject({
    turnId: receipts[0].turnId,
    stateDigest: keyedDigest("Secret evidence.", DIGEST_KEY),
  });
  expect(JSON.stringify(receipts)).not.toMatch(/Secret|hidden|dummy/);
});

test("the request is exact", async () => {
  const { gate, server } = await aGate({ mode: "off" });
  await gate.judge({ ...CHOICE, labels: [" 10", "2", "", "10"] });
  await gate.judge({ ...BOOL, labels: ["ignored"] });
  const head = '{"model":"jev-latest","state":"Secret evidence.","questions":{"decision":';
  expect(server.requests.map(({ text }) => text)).toEqual([
    `${head}{"type":"choice","instructions":"${BOOL.question}","criteria":{"10":null,"2":null}}}}`,
    `${head}{"type":"noul","instructions":"${BOOL.question}"}}}`,
  ]);
});

test.each(["guide", "enforce"])("under %s block, a failure is an error that names its code", async (mode) => {
  const { gate, server, isOpen } = await aGate({ mode, fallback: "block" });
  server.enqueue(FAILS);
  expect(await gate.judge(BOOL)).toMatchObject({
    isError: true,
    text: expect.stringContaining("typesafe_http_400"),
    receipt: { action: "unavailable_block" },
  });
  expect(isOpen()).toBe(mode === "guide");
});

test("a cancellation stays one under continue", async () => {
  const { gate, isOpen } = await aGate();
  expect(await gate.judge(BOOL, { signal: AbortSignal.abort() })).toMatchObject({
    isError: true,
    receipt: { action: "cancelled" },
  });
  expect(isOpen()).toBe(false);
});

test.each([
  { ...CHOICE, labels: ["a", " a "] },
  { ...SCORE, labels: [..."abcdefghijk"] },
  { ...BOOL, state: "  " },
])("bad parameters send nothing and leave an open gate open (%#)", async (input) => {
  const { gate, server, isOpen, check } = await aGate();
  await gate.judge(BOOL);
  check("jev-judge", input);
  expect([(await gate.judge(input)).isError, server.requests.length, isOpen()]).toEqual([true, 1, true]);
});

test("a write beside a judgment is told to retry, and the weakest of parallel judgments decides", async () => {
  const { gate, server, check, isOpen, of } = await aGate();
  await gate.judge(BOOL);
  for (const id of ["x", "y"]) check("jev-judge", CHOICE, id);
  expect(check().reason).toContain("retry");
  server.enqueue(decides("a", 0.1), decides("a", 0.9));
  await gate.judge(CHOICE, { id: "x" });
  expect([(await gate.judge(CHOICE, { id: "y" })).text, isOpen()]).toEqual([
    expect.stringContaining("unresolved"),
    false,
  ]);
  expect(of("guard")[0].action).toBe("relocked");

  check("jev-judge", BOOL, "never-runs");
  gate.modelCalled();
  await gate.judge(BOOL);
  expect(isOpen()).toBe(true);
});

test("both orders go in one request, the lower confidence counts, and a disagreement shows both", async () => {
  const { gate, server, isOpen } = await aGate({ bothOrders: true, threshold: 0.6 });
  const split = await gate.judge(CHOICE);
  expect([split.receipt.action, split.text, isOpen()]).toEqual([
    "orders_disagree",
    expect.stringMatching(/written "a".*reversed "b"/),
    false,
  ]);
  server.enqueue({ answers: { decision: "b", decision__reversed: { value: "b", confidence: 0.55 } } });
  expect([(await gate.judge(CHOICE)).receipt.action, server.requests.length]).toEqual(["low_confidence", 2]);
});

test.each(["one", "two"])("a late judgment opens no later turn, in session %s", async (session) => {
  const { gate, holdNext, world, isOpen, of } = await aGate();
  await gate.beginPrompt("Same");
  const held = holdNext();
  const late = gate.judge(BOOL);
  const answer = await held;
  gate.endRun();
  world.session = session;
  await gate.beginPrompt("Same");
  answer({});
  expect([(await late).receipt.sessionId, isOpen(), of("judgment").length]).toEqual([
    "one",
    false,
    session === "one" ? 1 : 0,
  ]);
});

test("an unlock lasts through a background job, but not past the run or the session", async () => {
  const { gate, isOpen, receipts } = await aGate();
  await gate.judge(BOOL);
  gate.endRun({ willContinue: true });
  expect([isOpen(), gate.statusLine()]).toEqual([true, "Jev Gate: enforce · judged"]);
  gate.endRun();
  expect(isOpen()).toBe(false);
  await gate.judge(BOOL);
  gate.changeSession();
  expect(isOpen()).toBe(false);
  expect(formatReceipts(receipts)).toMatch(
    /^time +receipt +outcome +ms +tokens.*\n\d\d:\d\d:\d\d +judgment +judged +0 +\d+ /,
  );
});

test("a judgment that was announced in one turn cannot open the next", async () => {
  const { gate, check, isOpen } = await aGate();
  await gate.beginPrompt("First");
  check("jev-judge", BOOL, "j");
  await gate.beginPrompt("Second");
  expect([(await gate.judge(BOOL, { id: "j" })).isError, isOpen()]).toEqual([true, false]);
});
