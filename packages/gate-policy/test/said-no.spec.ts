import { describe, expect, test } from "vitest";
import { aCommand } from "./a-command.ts";
import { aGate, BOOL, CHOICE, decides, direct, FAILS } from "./a-gate.ts";
import { aJudgedGate, prefers } from "./a-judge.ts";

const WRITE = { id: "w", name: "write", input: {} };

describe.each(["risk", "evidence_sufficiency", "delivery_readiness", "delivery_preflight"])(
  "at %s",
  (checkpoint) => {
    test.each([
      [undefined, 0.9, true],
      [undefined, 0.37, false],
      ["yes", 0.5, false],
      ["no", 0.5, false],
      ["no", 0.1, true],
      ["no", 0.51, false],
    ])("proceedIf %s, with a yes of %f, opens: %s", async (proceedIf, probability, opens) => {
      const { gate, server, isOpen } = await aGate();
      server.enqueue(direct(), decides(probability));
      await gate.beginPrompt("Go");
      const { receipt, text, isError } = await gate.judge({ ...BOOL, checkpoint, proceedIf });
      expect([isOpen(), isError, /do not go on.*stays closed/.test(text)]).toEqual([opens, false, !opens]);
      expect(receipt).toMatchObject({ action: opens ? "judged" : "said_no", proceedIf: proceedIf ?? "yes" });
    });
  },
);

test.each(["host", "chat"])("a general model's no holds too, from %s", async (provider) => {
  const { gate, isOpen } = await aJudgedGate({ provider }, prefers("no"));
  await gate.judge(BOOL);
  expect(isOpen()).toBe(false);
  await gate.judge({ ...BOOL, question: "Would it lose data?", proceedIf: "no" });
  expect(isOpen()).toBe(true);
});

test("elsewhere a bool only informs, and a wrong proceedIf is named", async () => {
  const { gate, server, isOpen } = await aGate();
  server.enqueue(decides(0.1));
  const { receipt } = await gate.judge({ ...BOOL, checkpoint: "problem_framing" });
  expect([isOpen(), receipt.proceedIf]).toEqual([true, undefined]);
  expect((await gate.judge({ ...BOOL, proceedIf: true })).text).toContain(
    '"proceedIf" must be one of yes, no',
  );
});

async function afterNo() {
  const made = await aCommand();
  await made.gate.beginPrompt("Clean up");
  made.server.enqueue(decides(0.05));
  await made.gate.judge(BOOL);
  return made;
}

test.each([
  ["an idle question", { ...BOOL, checkpoint: "other" }, {}],
  ["a choice", CHOICE, {}],
  ["an outage", BOOL, FAILS],
])("%s does not lift a no, and a favourable bool does", async (_, input, script) => {
  const { gate, server, isOpen } = await afterNo();
  server.enqueue(script);
  expect([(await gate.judge(input)).text, isOpen()]).toEqual([
    expect.stringContaining("has said not to go on"),
    false,
  ]);
  await gate.judge({ ...BOOL, checkpoint: "evidence_sufficiency" });
  expect(isOpen()).toBe(true);
});

test("a yes beside a no does not lift it, in either order", async () => {
  for (const answers of [
    [0.1, 0.9],
    [0.9, 0.1],
  ]) {
    const { gate, server, check } = await aGate();
    for (const id of "xy") check("jev-judge", BOOL, id);
    server.enqueue(...answers.map((value) => decides(value)));
    for (const id of "xy") await gate.judge(BOOL, { id });
    expect(check().reason).toContain("said not to go on");
  }
});

test("a subagent that is started after a no is held by it, and the next prompt is not", async () => {
  const { gate, open, server, isOpen } = await afterNo();
  server.respondWith(() => direct());
  const child = open({ parent: gate });
  await child.beginPrompt("Delete them");
  expect(child.checkCall(WRITE).reason).toContain("said not to go on");
  await gate.beginPrompt("Something else");
  expect(isOpen()).toBe(true);
});

test("the status line, the receipts and the summary show it, it survives a save, and the person may allow", async () => {
  const { gate, open, run, isOpen } = await afterNo();
  const saved = JSON.parse(JSON.stringify(gate.save()));
  expect([isOpen(), gate.statusLine()]).toEqual([false, "Jev Gate: enforce · the judge said no"]);
  expect((await run("receipts")).text).toMatch(/judgment +said_no.*yes 5%\n.*guard +blocked +write said_no/);
  expect((await run("summary")).text).toMatch(
    /never opened: the judge said no[\s\S]*said not to go on in 1 of them/,
  );
  expect(open({ saved }).checkCall(WRITE).reason).toContain("said not to go on");
  await run("allow");
  expect(isOpen()).toBe(true);
});
