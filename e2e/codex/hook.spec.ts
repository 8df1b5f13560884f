import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { put, ROOT } from "../support/sandbox.ts";
import { aCodex, addFile, run } from "./host.ts";

const EXAMPLE = join(ROOT, "packages/router-core/examples/codex/hook.ts");
// `codex exec` prints no hook's notice, so the hook's own output is kept too.
const hook = [{ hooks: [{ type: "command", command: `node ${EXAMPLE} | tee -a "$TMPDIR/replies"` }] }];
const withTheRouter = () => aCodex({ UserPromptSubmit: hook, PostToolUse: hook, Stop: hook });
const repliesOf = ({ env }) => readFileSync(join(env.TMPDIR, "replies"), "utf8");

test("the example is under 50 lines", () => {
  expect(readFileSync(EXAMPLE, "utf8").trimEnd().split("\n").length).toBeLessThan(50);
});

test("advice reaches the model, and an ordinary prompt gets none", async () => {
  const codex = await withTheRouter();
  expect(await codex.turn("Make the heading a little bigger")).not.toContain("Evenhand router");
  expect(await codex.turn("Find all callers of the old logger")).toContain("Evenhand router: scout.");
});

test("a complaint after a change gets its line, across processes and parallel calls", async () => {
  const codex = await withTheRouter();
  const lookUps = ["ls", "pwd", "cat cart.js"].map(run);
  await codex.turn("Add a total to the cart page", addFile("cart.js", "export const total = 1;"), lookUps);
  expect(await codex.turn("it still doesn't work, same error")).toContain("Evenhand router: complaint.");
  const [file] = globSync(join(codex.home, ".codex/evenhand/*.jsonl"));
  expect(readFileSync(file, "utf8")).not.toMatch(/cart page|same error|export const/);
});

test("a test that keeps failing is noticed mid-turn, and the person is told when the turn ends", async () => {
  const codex = await withTheRouter();
  put(
    join(codex.project, "cart.test.js"),
    'require("node:test")("adds tax", () => require("node:assert").equal(3, 4));',
  );
  const attempts = ["a", "b", "c"].flatMap((name) => [addFile(`${name}.js`, "// try"), run("node --test")]);
  expect(await codex.turn("Get the cart's totals right", ...attempts)).toContain("Evenhand router: stuck.");
  expect(repliesOf(codex)).toMatch(/"systemMessage":.*adds tax.*"systemMessage":.*ended with .*failing/s);
  expect(repliesOf(codex)).not.toContain("more effort");
});
