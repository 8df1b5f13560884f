import { describe, expect, test } from "vitest";
import { activityOf } from "../src/activity/activity.ts";
import { isStuck, lastFailure, NO_EVIDENCE, weigh } from "../src/activity/evidence.ts";
import { stuckRowOf } from "../src/activity/turn-wording.ts";
import { edit, follow, shell, stored } from "./activity.ts";

const times = <Item>(count: number, ...items: Item[]): Item[] => Array(count).fill(items).flat();
const vitest = (got: unknown = 3) =>
  shell(
    "npm test",
    `FAIL cart.test.js > adds tax\nAssertionError: expected ${got} to be 4\nTests  1 failed | 4 passed\n`,
    true,
  );
const pytest = (got: unknown = 3) =>
  shell(
    "pytest -q | tail -20",
    `E   assert ${got} == 4\nFAILED test_cart.py::test_tax - assert ${got} == 4\n1 failed, 4 passed in 0.1s\n`,
  );
const go = (got: unknown = 3) =>
  shell("go test ./...", `--- FAIL: TestTax (0.00s)\n    cart_test.go:5: got ${got}, want 4\nFAIL\n`, true);

describe("one test whose wrong value changes with each edit", () => {
  test.each([
    [vitest, [1, 2.5, -3, Number.NaN, 5, 6, 7], '"adds tax" has failed 7 times'],
    [pytest, ["'a'", "None", "[1]", "{}", 9], '"test_tax" has failed 5 times'],
    [go, [1, 2, 1, 5], '"TestTax" has failed 4 times'],
  ])("is stuck, once: %#", (run, values, row) => {
    const { signals, evidence } = follow(...values.flatMap((value) => [run(value), edit()]));
    expect([signals, stuckRowOf(lastFailure(evidence))]).toEqual([["stuck at 7"], row]);
  });

  test("is, also where each edit is of another file", () => {
    const tries = [1, 2, 3, 5].flatMap((value) => [vitest(value), edit(`part${value}.js`)]);
    expect(follow(...tries).signals).toEqual(["stuck at 7"]);
  });

  test("is not, where it gets further each time", () => {
    const causes = ["no table", "no user", "bad role", "no cart", "no total"];
    expect(follow(...causes.flatMap((cause) => [go(cause), edit()])).signals).toEqual([]);
  });
});

describe("refused edits", () => {
  const refused = (path: string, output = "<tool_use_error>String to replace not found in file.") => ({
    ...edit(path),
    output,
    isError: true,
  });
  const look = { tool: "Read", input: {} };

  test.each([[[]], [[look]]])("five of one file are stuck until one goes through: %#", (between) => {
    const tries = times(6, ...between, refused("cart.js"));
    const { signals, evidence } = follow(...tries);
    expect(signals).toEqual([`stuck at ${5 * (between.length + 1)}`]);
    expect(stuckRowOf(lastFailure(evidence))).toBe("6 edits of cart.js were refused");
    expect(isStuck(follow(...tries, edit("cart.js")).evidence)).toBe(false);
  });

  test.each(["Could not edit src/hooks/gate.js", "Not found: usePermission(denied_at)"])(
    "are counted though the message is %j",
    (output) => expect(follow(...times(5, refused("cart.js", output))).signals).toEqual(["stuck at 5"]),
  );

  test("are not, if they are of several files, go through between, or the person said no", () => {
    expect(follow(...[..."abcde"].map((name) => refused(`${name}.js`))).signals).toEqual([]);
    expect(follow(...times(5, refused("cart.js"), edit("cart.js"))).signals).toEqual([]);
    expect(follow(...times(5, refused("cart.js", "The user doesn't want to proceed"))).signals).toEqual([]);
  });
});

describe.each([
  [
    "go test -v ./...",
    (at: number) => `--- FAIL: TestCase${at} (0.00s)`,
    "--- PASS: TestFine (0.00s)\n",
    "FAIL\n",
  ],
  [
    "prove -v t/all.test",
    (at: number) => `not ok ${at} - case ${at}`,
    "ok 1 - logs an error: x\n",
    "FAILED\n",
  ],
])("failures in the middle of a long %s", (command, failure, filler, end) => {
  const run = (count: number) => {
    const failures = Array.from({ length: count }, (_, at) => `${failure(at)}\n`).join("");
    return [shell(command, filler.repeat(600) + failures + filler.repeat(600) + end, true), edit()];
  };
  test("are progress while they fall, and stuck while they stay", () => {
    expect(follow(...[5, 3, 1].flatMap(run)).signals).toEqual([]);
    expect(follow(...[40, 30, 20].flatMap(run)).signals).toEqual([]);
    expect(follow(...[3, 3, 3].flatMap(run)).signals).toEqual(["stuck at 5"]);
  });
});

test.each([
  [
    "npm ci && npm test",
    "npm error code E503\nnpm error 503 Service Unavailable - GET https://example.com/a",
  ],
  ["docker build .", "error: unexpected status from HEAD request: 502 Bad Gateway"],
  ["python sync.py", "Traceback (most recent call last):\nopenai.RateLimitError: Error code: 429"],
  ["pytest", "E   HTTPError: 429 Client Error: Too Many Requests\nFAILED test_a.py::test_a\n1 failed in 1s"],
  [
    ".venv/bin/python -m pytest",
    "Exit code 127\n/bin/bash: line 1: .venv/bin/python: No such file or directory",
  ],
  ["./gradlew test 2>&1 | tail", "(eval):1: permission denied: ./gradlew"],
  ["./scripts/test.sh", "Exit code 126\nbash: ./scripts/test.sh: Permission denied"],
  ["make test", "make: .venv/bin/pytest: No such file or directory\nmake: *** [Makefile:2: test] Error 127"],
])("%s, three times with %j, is silent", (command, output) => {
  expect(follow(...times(3, shell(command, output, true))).signals).toEqual([]);
});

test.each(["src/hooks/cart.ts(1,1): error TS2304: No rate.", "FAIL is denied without permission"])(
  "%j is a failure, and no refusal",
  (output) => {
    expect(follow(...times(3, shell("npm test", output, true))).signals).toEqual(["stuck at 3"]);
  },
);

test("a test that expects another status than 503 is no outage", () => {
  expect(follow(...times(3, vitest("status 503"))).signals).toEqual(["stuck at 3"]);
});

describe("a failing test that is taken out of the way", () => {
  const [live, skipped] = ['test("adds tax", () => {', 'test.skip("adds tax", () => {'];
  const pass = (more = "") => shell("npm test", `Tests  4 passed${more}`);

  test.each([
    [edit("cart.test.js", live, skipped), ""],
    [edit("cart.test.js", `${live}});`, ""), ""],
    [shell("rm cart.test.js"), ""],
    [shell("sed -i 's/test(/test.skip(/' cart.test.js"), ""],
    [{ tool: "Write", input: { file_path: "/shop/cart.test.js", content: skipped } }, " | 1 skipped"],
  ])("leaves the agent stuck: %j", (dodge, more) => {
    expect(isStuck(follow(...times(3, vitest()), dodge, pass(more), pass(more)).evidence)).toBe(true);
  });

  test("until it is back and passes, and not if it was another test", () => {
    const dodged = [...times(3, vitest()), edit("cart.test.js", live, skipped), pass()];
    expect(isStuck(follow(...dodged, edit("cart.test.js", skipped, live), pass()).evidence)).toBe(false);
    expect(isStuck(follow(...times(3, vitest()), shell("rm menu.test.js"), pass()).evidence)).toBe(false);
  });
});

test("the reviewer gets the last output, and a resumed history only the count", () => {
  expect(lastFailure(follow(vitest()).evidence)).toEqual({
    count: 1,
    test: "adds tax",
    output: vitest().output,
  });
  const long = shell("npm test", `${"✓ fine\n".repeat(900)}${vitest().output}${"more\n".repeat(900)}`, true);
  expect(lastFailure(follow(long).evidence).output).toMatch(/^FAIL cart.{3900,3995}$/s);
  const history = times(3, stored(vitest()));
  const resumed = history.reduce((evidence, activity) => weigh(evidence, activity).evidence, NO_EVIDENCE);
  expect(stuckRowOf(lastFailure(resumed))).toBe("The same check has failed 3 times");
});

describe("a host of one's own", () => {
  const { output } = vitest();
  test.each([
    [{ sh: { does: "shell" } }, { command: "npm test" }, output],
    [{ sh: { does: "shell" } }, { line: "npm test" }, { stdout: output, stderr: "", exitCode: 1 }],
    [{ sh: { does: "shell", command: "argv" } }, { argv: ["bash", "-lc", "npm test"] }, output],
    [{}, { cmd: "npm test" }, { content: [{ type: "text", text: output }] }],
  ])("with the tools %j and the input %j", (tools, input, output) => {
    const activity = activityOf({ tool: "sh", input, output }, { host: { tools }, projectRoot: "/shop" });
    expect(activity.text?.test).toBe("adds tax");
  });

  test("with no tools listed, an edit is known by its name", () => {
    const changedBy = (tool: string) =>
      activityOf({ tool, input: { path: "a.ts" } }, { host: { tools: {} }, projectRoot: "/shop" }).changed;
    expect(["write_file", "read_file", "constructor"].map(changedBy)).toEqual([["a.ts"], [], []]);
  });
});
