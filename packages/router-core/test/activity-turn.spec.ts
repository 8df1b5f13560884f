import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasChangedCode, isChecked, NO_TURN, withActivity } from "../src/activity/turn.ts";
import { footnoteOf, isWarning, statusOf } from "../src/activity/turn-wording.ts";
import { edit, read, shell, stored } from "./activity.ts";

const turnOf = (...results) => results.map(read).reduce(withActivity, NO_TURN);
const recorded = (tool: string) =>
  JSON.parse(readFileSync(new URL(`./fixtures/checks/${tool}.json`, import.meta.url), "utf8"));
const write = (path: string, content = "") => ({ tool: "Write", input: { file_path: path, content } });
const FAILING = "FAIL cart.test.js > adds tax\n ❯ cart.test.js:2:13\nTests  1 failed | 4 passed\n";
const [fail, pass] = [shell("npm test", FAILING, true), shell("npm test", "Tests  5 passed")];
const [PASSED, FAILS] = ["tests passed after the last edit", "1 test failing: adds tax"];

test.each([
  ["nothing", [shell("git status"), { tool: "Read", input: {} }], null],
  ["prose and plans", [edit("README.md"), write("/home/me/.agent/plans/a.json"), write("/tmp/a.py")], null],
  [
    "edits alone",
    [edit("a.js"), edit("b.js"), edit("a.js"), shell("echo > c.js")],
    "3 files changed and nothing ran",
  ],
  [
    "a commit",
    [edit(), shell("git commit -am x && gh pr create", "[main 1a] x")],
    "1 file changed and nothing ran",
  ],
  ["a commit's hook", [edit(), shell("git commit -am x", "ruff....Passed")], "1 file changed"],
  [
    "runs that were refused",
    [
      edit(),
      shell("npm test", "The user doesn't want to proceed", true),
      shell("node a.js", "Permission to use Bash has been denied", true),
    ],
    "1 file changed and nothing ran",
  ],
  [
    "a run that failed on a hook",
    [edit(), shell("pre-commit install", "Exit code 1\nRefusing to install hooks", true)],
    "1 file changed",
  ],
  [
    "scratch on Windows",
    [write("C:\\Users\\me\\AppData\\Local\\Temp\\a.js"), write("C:\\Users\\me\\.agent\\plan.json")],
    null,
  ],
  ["another worktree", [write("/work/other/a.ts")], "1 file changed and nothing ran"],
  ["a pattern", [shell("sed -i s/a/b/ src/*.js")], "at least 1 file changed and nothing ran"],
  ["a pass", [edit(), fail, edit(), pass], PASSED],
  ["a pass in the edit's own line", [shell("sed -i s/a/b/ a.js && npm test", "5 passed")], PASSED],
  ["an edit after it", [edit(), pass, edit()], "1 file changed and nothing ran after the last edit"],
  ["prose after it", [edit(), pass, edit("NEWS.md")], "tests passed after the last code edit"],
  ["tidying after it", [edit(), write("/shop/try.js"), pass, shell("rm -r try.js out")], PASSED],
  [
    "a pass that logs errors",
    [edit(), shell("npm test | tail", "TypeError: provoked\nTests  5 passed")],
    PASSED,
  ],
  [
    "a suite that did not load",
    [edit(), shell("npm test | tail", "Test Files  1 failed | 1 passed\nTests  5 passed")],
    "1 file changed",
  ],
  ["a failure", [edit(), fail], FAILS],
  ["a failure and a build", [edit(), fail, shell("npm run build")], FAILS],
  ["a failure and a look at it", [edit(), fail, shell("node -e 1"), shell("cat a.js")], FAILS],
  ["a rerun through grep", [edit(), fail, edit(), shell("npm test | grep FAIL")], "1 file changed"],
  ["a search for passes", [edit(), shell("go test ./... | grep ok", "ok  \tshop\t0.1s")], "1 file changed"],
  ["a rerun of other tests", [edit(), fail, shell("npm test -- menu.test.js", "2 passed")], `some ${PASSED}`],
  ["a run into a file", [edit(), shell("npm test > /tmp/out 2>&1; echo done", "done")], "1 file changed"],
  [
    "a run in the background",
    [edit(), fail, shell("npm test", "Command running in background with ID: 1")],
    "1 file changed",
  ],
  ["a run sent to the background", [edit(), shell("npm test &")], "1 file changed"],
  [
    "a run that never began",
    [edit(), shell("pytest | tail", "bash: pytest: command not found")],
    "1 file changed",
  ],
  ["a run without the changes", [edit(), shell("git stash"), pass, shell("git stash pop")], "1 file changed"],
  [
    "a fault put in on purpose",
    [shell("sed -i s/a/b/ a.js; npm test; sed -i s/b/a/ a.js", FAILING)],
    "1 file changed and nothing ran after the last edit",
  ],
  ["a subagent's pass", [edit(), { ...pass, agent: "a" }], PASSED],
  [
    "a subagent's edit",
    [pass, { ...edit(), agent: "a" }],
    "1 file changed and nothing ran after the last edit",
  ],
  ["a subagent's failure", [edit(), pass, { ...fail, agent: "a" }], "1 file changed"],
  ["a browser", [edit(), { tool: "mcp__playwright__browser_click", input: {} }], "1 file changed"],
  [
    "a silent compiler",
    [edit(), shell("npx tsc --noEmit 2>&1 | head")],
    "the type check passed after the last edit",
  ],
  ["a chain", [edit(), shell("go build ./... && echo fine", "fine")], "the build passed after the last edit"],
  [
    "a script that only has test in its name",
    [edit(), shell("node update-test-drive.js", "Done")],
    "1 file changed",
  ],
  ["an echo of OK", [edit(), shell("make && echo OK", "OK")], "a check passed after the last edit"],
  [
    "edits of files that are not named",
    [edit(), pass, shell("git ls-files | xargs sed -i s/a/b/")],
    "at least 1 file changed and nothing ran after the last edit",
  ],
  [
    "edits as another user",
    [shell("sudo -u web find . -exec sed -i s/a/b/ {} +")],
    "at least 1 file changed and nothing ran",
  ],
  [
    "a server's edit",
    [pass, { tool: "mcp__files__write_file", input: { path: "a.js" } }],
    "1 file changed and nothing ran after the last edit",
  ],
  ["a skip", [fail, edit("a.test.js", 'it("a",', 'xit("a",'), pass], `${PASSED}, but a test was skipped`],
  ["an install", [edit(), shell("npm install -D jest", "added 3 packages")], "1 file changed"],
  [
    "a linter's warnings",
    [edit(), shell("npm run lint | tail", "a.js:1:1 lint/style/x\nFound 1 warning.")],
    "1 file changed",
  ],
  [
    "a formatter after a linter",
    [edit(), shell("npm run lint", "Found 1 error.", true), shell("npm run format")],
    "1 file changed",
  ],
  [
    "lint after passing tests",
    [shell("bun test && bun lint", "5 pass\n0 fail\nFound 1 error.", true)],
    "a check failing",
  ],
])("the status after %s", (_, results, status) => expect(statusOf(turnOf(...results))).toBe(status));

test.each([
  ["vitest", "1 test failing: adds tax (cart.test.js:2)"],
  ["jest", "1 test failing: adds tax (cart.test.js:2)"],
  ["node-spec", "1 test failing: adds tax (cart.test.js:3)"],
  ["pytest", "1 test failing: test_adds_tax (test_cart.py:2)"],
  ["go-test", "a test failing: TestAddsTax (cart_test.go:5)"],
  ["cargo-test", "1 test failing: adds_tax (src/lib.rs:3)"],
  ["tsc", "the type check failing (cart.ts:1)"],
])("a turn that ends on %s's real output", (tool, fact) => {
  const { command, failing, passing } = recorded(tool);
  expect(footnoteOf(turnOf(edit(), shell(command, failing, true)))).toBe(`This turn ended with ${fact}.`);
  const mended = turnOf(shell(command, failing, true), edit(), shell(command, passing));
  expect([footnoteOf(mended), statusOf(mended)]).toEqual([
    null,
    expect.stringMatching(/ passed after the last edit$/),
  ]);
});

describe("a test that is lost", () => {
  const LIVE = 'it("adds tax", () => {});';
  const SKIPPED = LIVE.replace("it(", "it.skip(");
  const diff = `@@ -11,2 +11,2 @@\n });\n-${LIVE}\n+${SKIPPED}`;

  test.each([
    [[{ ...edit("cart.test.js"), diff }], "skipped a test (cart.test.js:12)"],
    [
      [edit("test_cart.py", "def test_tax():", "@pytest.mark.skip\ndef test_tax():")],
      "skipped a test (test_cart.py)",
    ],
    [
      [edit("a_test.go", "func TestA(t *T) {", 'func TestA(t *T) {\n\tt.Skip("flaky")')],
      "skipped a test (a_test.go)",
    ],
    [
      [edit("src/lib.rs", "#[test]\nfn a() {", "#[test]\n#[ignore]\nfn a() {")],
      "skipped a test (src/lib.rs)",
    ],
    [[shell(`sed -i 's/it("adds/it.skip("adds/' cart.test.js`)], "skipped a test (cart.test.js)"],
    [
      [shell(`python3 - <<E\np='a.test.js'\nopen(p,'w').write(s.replace("it(", "xit("))\nE`)],
      "skipped a test (a.test.js)",
    ],
    [[shell(`git apply <<E\n--- a/a.test.js\n+++ b/a.test.js\n${diff}\nE`)], "skipped a test (a.test.js:12)"],
    [
      [fail, write("/shop/cart.test.js", SKIPPED), shell("npm test", "4 passed | 1 skipped")],
      "skipped a test (cart.test.js)",
    ],
    [[edit("cart.test.js", LIVE, `// ${LIVE}`)], "deleted a test (cart.test.js)"],
    [[shell(`sed -i '/it("adds tax"/,/});/d' cart.test.js`)], "deleted tests (cart.test.js)"],
    [[shell("cd test && git rm a.spec.ts b.spec.ts")], "deleted tests (test/a.spec.ts and 1 other file)"],
    [[edit("a.test.js"), shell("rm -rf a.test.js")], "deleted tests (a.test.js)"],
  ])("is told: %#", (results, fact) =>
    expect(footnoteOf(turnOf(...results, pass))).toBe(`This turn ${fact}.`),
  );

  test.each([
    ["renamed", [edit("a.test.js", LIVE, LIVE.replace("tax", "VAT"))]],
    ["moved", [edit("a.test.js", LIVE, ""), write("/shop/b.test.js", LIVE)]],
    ["copied and then cut", [write("/shop/b.test.js", LIVE), edit("a.test.js", LIVE, "")]],
    ["in a file that moved", [shell("git mv a.test.js b.test.js")]],
    ["brought back", [edit("a.test.js", LIVE, SKIPPED), edit("a.test.js", SKIPPED, LIVE)]],
    ["restored", [shell("rm a.test.js"), shell("git checkout -- a.test.js")]],
    ["the turn's own scratch", [write("/shop/try.test.js", LIVE), shell("rm try.test.js")]],
    ["new and skipped", [edit("a.test.js", "});", `});\n${SKIPPED}`)]],
    ["a fixture", [shell("rm test/fixtures/a.js")]],
    ["no test", [edit("list.js", "query", "query.skip(1); test.skip")]],
  ])("is not, if it is %s", (_, results) => expect(footnoteOf(turnOf(...results))).toBeNull());
});

test("changed code, checked code and a warning are told apart", () => {
  const facts = (...results) =>
    [hasChangedCode, isChecked, isWarning].map((fact) => fact(turnOf(...results)));
  expect(facts(edit("README.md"))).toEqual([false, false, false]);
  expect(facts(pass, edit())).toEqual([true, false, true]);
  expect(facts(edit(), fail)).toEqual([true, true, true]);
  expect(facts(edit(), pass)).toEqual([true, true, false]);
});

test("a test's name cannot steer the terminal, and is not stored", () => {
  const hostile = shell("npm test", `FAIL a\x07\x1b]0;b\u202e${"c".repeat(99)}\n1 failed`, true);
  expect(statusOf(turnOf(hostile))).toMatch(/^1 test failing: a \]0;b c{52}…$/);
  expect(statusOf(withActivity(NO_TURN, stored(fail)))).toBe("tests failing");
});
