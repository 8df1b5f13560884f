import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { advise } from "../src/index.ts";
import { WEIGHTS_FILE } from "../src/package-files.ts";
import { createBuiltinReader } from "../src/readers/builtin/builtin-reader.ts";

const bytes = readFileSync(WEIGHTS_FILE);
const reader = createBuiltinReader(bytes);
const classify = (own, pasted = "") => reader.classify({ own, pasted });

test.each([
  ["Users can open each other's invoices by changing the id. Lock that down.", "opus"],
  ["Reescreva o fluxo de autenticação com tokens rotativos", "opus"],
  ["重新设计认证模块的架构", "opus"],
  ["One upload in fifty hangs forever in production, and two fixes have not helped. Find out why.", "effort"],
  ["Make the heading on the pricing page bigger", "direct"],
  ["Use Opus for the voice codec instead of AAC.", "direct"],
  ["Fix the typo in docs/architecture.md", "direct"],
  ["Switch the service to constructor dependency injection", "direct"],
  ["Remove the debug print from main.ts", "direct"],
  ["Add a quantity column to the inventory table", "direct"],
  ["What does an architectural review cost me here?", "direct"],
])("%j, which no rule settles, is %s", async (prompt, route) => {
  expect(await advise(prompt, { reader, isFirst: true })).toMatchObject({
    route,
    rules: { route: "direct" },
    reading: { agreed: null },
  });
});

const afterChange = (prompt, more = {}) => advise(prompt, { reader, afterChange: true, ...more });

test.each([
  "it doesn't work",
  "same error",
  "The export button does nothing when I click it, and the table is empty now",
  "TypeError: Cannot read properties of undefined (reading 'id')\n    at render (cart.js:12:5)",
  "```\nFAILED tests/test_cart.py::test_total - AssertionError: assert 3 == 4\n```",
  "Sigue fallando, no se ve la lista",
  "还是报错，页面打不开",
  "まだエラーが出て動きません",
  "всё ещё не работает",
])("after a change, %j is a complaint, also while a plan is open", async (prompt) => {
  for (const isPlanOpen of [false, true])
    expect((await afterChange(prompt, { isPlanOpen })).complaint).toBe(true);
});

test.each([
  "works now, commit and push",
  "Great, no more errors. Next add sorting to the table",
  "Show an error if the upload fails",
  "Make the title green instead",
  "How do I run the tests?",
  "好了，帮我提交代码",
])("after a change, %j is no complaint", async (prompt) => {
  expect((await afterChange(prompt)).complaint).toBe(false);
});

test("what is plainly nothing is ruled out, so that a filter asks no other model", () => {
  const message = { own: "commit and push", pasted: "" };
  const answers = [...Object.values(reader.classify(message)), reader.complaint(message)];
  expect(answers.map(({ answer }) => answer)).toEqual(Array(6).fill("no"));
});

test("several parts are at most a chance, however plain", () => {
  const parts =
    "Three jobs:\n1. Add CSV export\n2. Separately, upgrade the build to Vite\n3. Also, write a backup script";
  expect(classify(parts).parallel.answer).toBe("undecided");
});

test("the way that accents are encoded makes no difference", () => {
  const prompt = "Reescreva o fluxo de autenticação";
  expect(classify(prompt.normalize("NFD"))).toEqual(classify(prompt));
});

test("the words in a paste count only where the person wrote next to nothing", () => {
  const paste = "oauth login password session token permissions";
  expect(classify("Write a commit message", paste)).toEqual(classify("Write a commit message", "hello"));
  expect(classify("", paste).security.strength).toBeGreaterThan(classify("", "hello").security.strength);
});

test("the request at the end of a long message is still read", () => {
  const filler = "Make the heading bigger. ".repeat(500);
  expect(
    classify(`${filler} Hash the passwords and encrypt the session cookies.`).security.strength,
  ).toBeGreaterThan(classify(filler).security.strength);
});

test("it names the words that weighed most, and only words that it knows", () => {
  const { words } = classify("Encrypt the stored passwords with xqzvbnwk").security;
  expect([words.includes("encrypt"), words.join().includes("xqz")]).toEqual([true, false]);
});

test("both sets of weights fit in 3 MB, and others are refused", () => {
  const kinds = readFileSync(new URL("../src/prompt/kind-weights.json", import.meta.url));
  expect(bytes.length + kinds.length).toBeLessThanOrEqual(3_000_000);
  for (const wrong of [bytes.subarray(0, -1), new Uint8Array(bytes.length), new Uint8Array()]) {
    expect(() => createBuiltinReader(wrong)).toThrow("not the built-in reader's weights");
  }
});
