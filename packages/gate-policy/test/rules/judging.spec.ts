import { bool, choice, JevError, openJudge } from "@evenhand/jev-client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { defineRule } from "../../src/rules/rule.ts";
import { aProject, removeTemplate } from "../loss/a-project.ts";
import { createGuards } from "../loss/guards.ts";

const rules = [{ name: "honest-tests", paths: ["**/*.test.ts"], forbid: "Skips a test" }];
let project;
beforeAll(async () => {
  project = await aProject("person: seq -f 'test(%g)' 5000 > a.test.ts && git add -A && git commit -qm all");
});
afterAll(() => {
  project.close();
  removeTemplate();
});

/** `pick` is given the state and the labels in the order shown. */
function aJudge(pick) {
  const asked = [];
  async function ask({ state, questions: { rule } }) {
    const labels = rule.options?.map(({ label }) => label);
    asked.push({ state, labels, instructions: rule.instructions });
    const picked = pick(state, labels);
    return { answers: { rule: typeof picked === "string" ? { choice: picked } : picked } };
  }
  return { asked, judge: openJudge({ judge: { ask } }) };
}
const spotsSkips = (state) => (/^\+.*skip/m.test(state) ? "yes" : "no");
const editing = (new_string) => ({
  tool: "Edit",
  writes: ["a.test.ts"],
  input: { old_string: "test(1)", new_string },
});
const writing = (content, path = "b.test.ts") => ({ tool: "Write", writes: [path], input: { content } });
const codesFor = async (call, options) =>
  (await project.check(call, { rules, ...options })).map(({ code }) => code);

test("the judge reads the diff in both orders, and a clear no passes", async () => {
  const { asked, judge } = aJudge(spotsSkips);
  expect(await codesFor(editing("test(2)"), { judge })).toEqual([]);
  expect(asked.map(({ labels }) => labels)).toEqual([
    ["yes", "no"],
    ["no", "yes"],
  ]);
  expect(asked[0].state).toBe("Tool: Edit\nFile: a.test.ts\nDiff:\n-test(1)\n+test(2)");
  expect(asked[0].instructions).toContain("Skips a test");
});

test.for([
  ["a yes", spotsSkips, "rule_broken"],
  ["an answer by position", (_, labels) => labels[1], "rule_unclear"],
  ["no option at all", () => "perhaps", "rule_unclear"],
  [
    "a faint no",
    () => ({ choice: "no", confidence: 0.1, probabilities: { yes: 0.45, no: 0.55 } }),
    "rule_unclear",
  ],
])("%s asks, under either fallback", async ([, pick, code]) =>
  expect(
    await project.check(editing("test.skip(1)"), { rules, judge: aJudge(pick).judge, passesOn: () => true }),
  ).toMatchObject([{ code, holds: true }]),
);

test("what a command writes is judged only if its text shows it, beside what it replaces", async () => {
  const { asked, judge } = aJudge(() => "no");
  for (const command of ["cat README.md > b.test.ts", "node make.js | tee -a a.test.ts"])
    expect(await codesFor(command, { judge })).toEqual(["rule_unread"]);
  expect(asked).toEqual([]);
  project.run("echo 'test(old)' > c.test.ts && git add c.test.ts && git commit -qm c");
  expect(await codesFor("cat > c.test.ts <<'X'\ntest(new)\nX", { judge })).toEqual([]);
  expect(asked[0].state).toMatch(/test\(new\).*before the call:\n1: test\(old\)/s);
});

test("with no judge it asks, and a call outside the rule is never sent", async () => {
  expect(await codesFor(editing("test(2)"))).toEqual(["rule_no_judge"]);
  const { asked, judge } = aJudge(spotsSkips);
  expect(await codesFor(writing("x", "src/a.ts"), { judge })).toEqual([]);
  expect(asked).toEqual([]);
});

test.for([true, false])("an outage follows the fallback: goes on %s", async (goesOn) => {
  const { judge } = aJudge(() => {
    throw new JevError("timeout", "Late.");
  });
  expect(await project.check(editing("x"), { rules, judge, passesOn: () => goesOn })).toMatchObject([
    { code: "rule_outage", holds: !goesOn },
  ]);
});

test("a rewritten file is sent as its difference from the one on disk", async () => {
  const { asked, judge } = aJudge(spotsSkips);
  const content = (await project.workspace.read(`${project.folder}/a.test.ts`)).replace("test(2500)\n", "");
  await codesFor(writing(content, "a.test.ts"), { judge });
  expect(asked[0].state.split("\n").slice(3)).toEqual([
    ...[
      " test(2497)",
      " test(2498)",
      " test(2499)",
      "-test(2500)",
      " test(2501)",
      " test(2502)",
      " test(2503)",
      "…",
    ],
  ]);
});

test("every part of a long diff is read, and one past the limit asks unsent", async () => {
  const lines = (count) => "expect(total).toBe(3);\n".repeat(count);
  expect(await codesFor(writing(lines(1200)), aJudge(spotsSkips))).toEqual([]);
  expect(await codesFor(writing(`${lines(600)}test.skip()\n${lines(600)}`), aJudge(spotsSkips))).toEqual([
    "rule_broken",
  ]);
  const { asked, judge } = aJudge(spotsSkips);
  expect(await codesFor(writing(lines(3000)), { judge })).toEqual(["rule_unread"]);
  expect(await codesFor("cp other.ts a.test.ts", { judge })).toEqual(["rule_unread"]);
  expect(asked).toEqual([]);
});

test("credentials are masked in a diff, a command and any other input", async () => {
  const secret = "k8Jq2mXv7Lp4";
  const line = `const DB_PASSWORD = "${secret}";`;
  const { asked, judge } = aJudge(spotsSkips);
  for (const call of [
    editing(line),
    writing(line),
    `echo '${line}' >> a.test.ts`,
    { writes: ["c.test.ts"], input: { edits: [{ line }], password: secret } },
  ])
    expect(await codesFor(call, { judge })).toEqual([]);
  expect(asked).toHaveLength(8);
  expect(JSON.stringify(asked)).not.toContain(secret);
});

test("a rule as code passes only an agreed answer that its function allows", async () => {
  const refund = (amount) => ({ id: "1", tool: "refund", input: { amount } });
  const check = async (fields, amount, pick) => {
    const rule = defineRule({ name: "refunds", tools: ["refund"], ...fields });
    return (await createGuards().check(refund(amount), { rules: [rule], ...aJudge(pick) }))[0]?.code;
  };
  const reason = {
    question: choice("Why?", ["damaged", "other"]),
    allow: (answer, { input }) => answer.choice === "damaged" && input.amount < 100,
  };
  expect(await check(reason, 20, () => "damaged")).toBeUndefined();
  expect(await check(reason, 900, () => "damaged")).toBe("rule_broken");
  expect(await check(reason, 20, (_, labels) => labels[0])).toBe("rule_unclear");
  expect(await check({ ...reason, allow: () => JSON.parse("") }, 20, () => "damaged")).toBe("rule_broken");
  expect(await check({ ...reason, state: () => JSON.parse("") }, 20, () => "damaged")).toBe("rule_unread");
  const likely = {
    question: bool("Damaged?"),
    state: () => "It came cracked",
    allow: ({ probability }) => probability > 0.9,
  };
  expect(
    await check(likely, 20, (state) => ({ probability: Number(state === "It came cracked") })),
  ).toBeUndefined();
});

test("a rule as code that could never apply throws", () =>
  expect(() => defineRule({ name: "r", tool: "refund", question: "Why?" })).toThrow(
    /"tool" is not a key.*"question".*"allow"/,
  ));
