import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { aGate, BOOL, CHOICE } from "./a-gate.ts";

test("the tool's parameters are the released ones, and proceedIf", async () => {
  const released = JSON.parse(
    readFileSync(new URL("released-judge-parameters.json", import.meta.url), "utf8"),
  );
  const proceedIf = expect.objectContaining({ enum: ["yes", "no"] });
  const { gate } = await aGate();
  expect(gate.judgeTool.parameters).toMatchObject({
    ...released,
    properties: { ...released.properties, proceedIf },
  });
});

test.each([
  { ...BOOL, labels: null, descriptions: null, proceedIf: null },
  { ...BOOL, reason: "not a parameter" },
  { ...CHOICE, labels: [..."ab".repeat(15), ""], descriptions: ["long ".repeat(200)] },
])("parsing forgives what the schema only advises against (%#)", async (input) => {
  const { gate } = await aGate();
  expect((await gate.judge(input)).receipt.answer.type).toBe(input.kind);
});
