import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isStuck, NO_EVIDENCE, weigh } from "../src/activity/evidence.ts";
import { edit, follow, read, shell, stored } from "./activity.ts";

const failing = (...names: string[]) =>
  `${names.map((name) => `FAIL cart.test.js > ${name}\n`).join("")}Tests  ${names.length} failed | 4 passed\n`;
const run = (output = failing("adds tax"), command = "npm test 2>&1 | tail") => shell(command, output);
const times = <Item>(count: number, item: Item): Item[] => Array(count).fill(item);

describe("stuck", () => {
  test.each([
    ["FAIL adds tax\n  expected 4, got 3\n1 failed"],
    ["not ok 1 - adds tax"],
    ["✗ adds tax"],
    ["AssertionError: expected 3 to equal 4\n    at test.js:4:1"],
    ["Error: the total is wrong"],
    ["1 failing"],
  ])("a home-made runner that prints %j", (output) => {
    for (const commands of [
      ["npm test 2>&1 | tail", "node test.js 2>&1 | head -20", "sh -c 'npm test' | cat"],
      ["npm test 2>&1 | tail -5", "npm test 2>&1 | head", "npm test | grep -v '^$'"],
      [
        "cd /shop && npm test || true",
        "./check.sh; echo done",
        "CI=1 timeout 60 npm run test 2>&1 | tee out.log",
      ],
    ]) {
      const runs = commands.map((command) => run(output, command));
      expect(follow(...runs).signals).toEqual(["stuck at 3"]);
      expect(follow(...runs.flatMap((each) => [edit(), each])).signals).toEqual(["stuck at 6"]);
    }
  });

  test("a check whose words are unknown, by its exit status", () => {
    expect(follow(...times(3, shell("node test.js", "nope", true))).signals).toEqual(["stuck at 3"]);
  });

  test("ignores times, ids, addresses and temporary folders", () => {
    const outputs = [
      "Error: job 3f2a9c1e-77aa-4bcd-8e01-0123456789ab at 0x7ffd01 died after 12ms in /tmp/a1/x.js:4 on 2026-01-02T10:11:12",
      "Error: job 9b1d2c3e-11ff-4aaa-9e02-ba9876543210 at 0x55e3a2 died after 1.5s in /tmp/zz/x.js:90 on 2026-01-03T01:02:03",
    ];
    expect(follow(run(outputs[0]), run(outputs[1]), run(outputs[0])).signals).toEqual(["stuck at 3"]);
  });

  test("sees a failure at the end of a long output, and behind a task runner's prefix", () => {
    const long = `${"✓ works\n".repeat(20_000)}${failing("adds tax")}`;
    const prefixed = failing("adds tax").replace(/^(?=.)/gm, "@shop/cart:test: ");
    expect(follow(run(long, "npm test"), edit(), run(prefixed), edit(), run()).signals).toEqual([
      "stuck at 5",
    ]);
  });

  test("is said once for each failure, even if it comes back", () => {
    const other = run(failing("rounds"));
    const { signals } = follow(
      ...times(4, run()),
      run("Tests  5 passed"),
      ...times(3, run()),
      ...times(3, other),
    );
    expect(signals).toEqual(["stuck at 3", "stuck at 11"]);
  });

  test.each([
    ["npx vitest run", "Tests  5 passed", false],
    ["npx vitest run other.test.js", "Tests  2 passed", true],
    ["npx tsc --noEmit", "", true],
    ["npm test | head -2", "> vitest run", true],
  ])("after %s prints %j it is still stuck: %s", (command, output, expected) => {
    expect(isStuck(follow(...times(3, run()), shell(command, output)).evidence)).toBe(expected);
  });
});

describe("not stuck", () => {
  test.each([
    ["gh pr checks 12", "build\tfail\t1m\nError: 1 failing check"],
    ["pg_isready -h db", "db:5432 - no response"],
    ["docker compose exec db pg_isready", "db:5432 - no response"],
    ["curl -f localhost:3000/health", "curl: (7) Failed to connect"],
    ["sleep 5; node probe.js", "Error: connect ECONNREFUSED"],
    ["until node probe.js; do sleep 1; done", "Error: connect ECONNREFUSED"],
    ["./scripts/wait-for-db.sh", "Error: timed out"],
    ["./check-deploy.sh", "deployment pending"],
    ["docker logs api --tail 20", "TypeError: x is not a function"],
    ["tail -20 test.log", failing("adds tax")],
    ["grep -rn FAIL test/", failing("adds tax")],
    ["git add -A && git commit -m 'Fix the test'", failing("adds tax")],
    ["git stash && npm test; git stash pop", failing("adds tax")],
    ["npm test", "The user doesn't want to proceed with this tool use."],
  ])("repeating %s", (command, output) => {
    expect(follow(...times(5, shell(command, output, true))).signals).toEqual([]);
  });

  test.each([
    ["a falling count", [failing("a", "b", "c"), failing("a", "b"), failing("a")]],
    ["a falling count with no names", ["Tests  5 failed", "Tests  3 failed", "Tests  1 failed"]],
    [
      "fewer errors with no total",
      [3, 2, 1].map((count) =>
        ["a", "b", "c"]
          .slice(0, count)
          .map((name) => `${name}.ts(1,1): error TS2304: No ${name}.`)
          .join("\n"),
      ),
    ],
    ["different failures", [failing("a"), failing("b"), failing("c")]],
    ["a pass in between", [failing("a"), failing("a"), "Tests  5 passed", failing("a")]],
    ["errors that passing tests log", times(3, "TypeError: provoked\nTests  5 passed")],
  ])("%s", (_, outputs) => {
    expect(follow(...outputs.flatMap((output) => [edit(), run(output)])).signals).toEqual([]);
    const varied = ["npm test | tail", "npx vitest run", "pnpm test", "npm test"];
    expect(follow(...outputs.flatMap((output, at) => [edit(), run(output, varied[at])])).signals).toEqual([]);
  });

  test("a test written to fail first, until three tries at it have failed", () => {
    const red = [edit("cart.test.js"), run(), run(), run()];
    expect(follow(...red, edit(), run(), edit(), run()).signals).toEqual([]);
    expect(follow(...red, edit(), run(), edit(), run(), edit(), run()).signals).toEqual(["stuck at 10"]);
  });

  test("reading one failure through three filters", () => {
    const reads = [
      run("Tests  1 failed"),
      run("FAIL adds tax", "npm test 2>&1 | grep FAIL"),
      run(failing("adds tax"), "npm test 2>&1 | tail -50"),
    ];
    expect(follow(edit(), ...reads).signals).toEqual([]);
  });

  test("narrowing a failure down, before or after one try at it", () => {
    const one = (flags: string) => run(`${failing("adds tax")}${flags}`, `npx vitest run cart ${flags}`);
    expect(follow(edit(), run(), one("| grep FAIL"), one("--bail | grep -A9 FAIL")).signals).toEqual([]);
    expect(follow(run(), one("| grep FAIL"), one(`| grep -A9 ${"more".repeat(40)}`)).signals).toEqual([]);
    expect(follow(run(), one("-t tax"), edit(), run()).signals).toEqual([]);
    expect(follow(run(), edit(), run(), one("-t tax")).signals).toEqual([]);
    expect(follow(run(), one("-t tax"), edit(), run(), edit(), run()).signals).toEqual(["stuck at 6"]);
  });

  test("a known failure beside other work", () => {
    expect(follow(...times(3, [...times(7, edit()), run()]).flat()).signals).toEqual([]);
  });

  test("each agent has its own evidence", () => {
    const by = (agent: string) => ({ ...run(), agent });
    expect(follow(run(), by("a"), by("b"), run(), by("a")).signals).toEqual([]);
    const { signals, evidence } = follow(...times(3, by("a")));
    expect([signals, isStuck(evidence)]).toEqual([["stuck at 3"], false]);
    const crowd = Array.from({ length: 50 }, (_, at) => by(`agent-${at}`));
    const crowded = follow(run(), run(), ...crowd, run());
    expect([crowded.signals, crowded.evidence.subagents.length < 12]).toEqual([["stuck at 53"], true]);
  });
});

describe("look-ups", () => {
  test.each([
    ["cd src && rg -n 'a > b' . 2>/dev/null | head", true],
    ["sed -n 1,40p cart.js; git -C lib log -3", true],
    ["find . -name '*.js' | xargs grep -l tax", true],
    ["find . -name '*.js' | xargs rm", false],
    ["find . -delete", false],
    ["cat a > b", false],
    ["sleep 5; tail out.log", false],
    ["ls && npm install", false],
  ])("%s: %s", (command, expected) => expect(read(shell(command)).isLookUp).toBe(expected));
});

test("a call that tells nothing leaves the same evidence", () => {
  for (const result of [shell("git commit"), shell("npm test", "5 passed"), { tool: "TodoWrite", input: {} }])
    expect(weigh(NO_EVIDENCE, read(result)).evidence).toBe(NO_EVIDENCE);
});

test("any call is stored without its words", async () => {
  const text = fc
    .array(
      fc.constantFrom(
        ..."npm test|FAIL |Error: |1 failed|\n|'|\"|$(|)|<<A|\\|&&| |hunter2|\x1b[31m".split("|"),
      ),
    )
    .map((parts) => parts.join(""));
  const property = fc.property(text, text, fc.boolean(), (command, output, isError) => {
    const activity = stored(shell(`npm test ${command}`, `FAIL ${output}`, isError));
    expect(JSON.stringify(activity)).not.toContain("hunter2");
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
