import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseLines } from "../../../scripts/json-lines.ts";
import { jsonLines, runCli, scratchFolder } from "./run-cli.ts";

const ENTRIES = [
  { display: "Find all callers of the old logger", pastedContents: {} },
  { display: "yes, go ahead" },
  { display: "/compact" },
  {
    display: "Fix the XSS [Pasted text #1 +2 lines]",
    pastedContents: { 1: { content: "\x1b[31m with password=correct-horse-42" } },
  },
  {
    display: "Make the heading bigger: [Pasted text #2] [Pasted text #3]",
    pastedContents: { 2: { contentHash: "ab" }, 3: { contentHash: "cd" } },
  },
];

function aHome(text = jsonLines(ENTRIES)) {
  const home = scratchFolder();
  mkdirSync(join(home, ".claude/paste-cache"), { recursive: true });
  writeFileSync(join(home, ".claude/history.jsonl"), text);
  writeFileSync(join(home, ".claude/paste-cache/ab.txt"), "Prices");
  return { home, history: (...args) => runCli(["history", ...args], { env: { HOME: home } }) };
}

test("says how often it would have spoken, and on what, without secrets or escapes", async () => {
  const { history } = aHome();
  expect(JSON.parse((await history("--json")).stdout)).toMatchObject({
    messages: 5,
    kinds: { task: 3, continuation: 1, command: 1 },
    routes: { scout: { count: 1, of: 3 }, opus: { count: 1 }, direct: { count: 1 } },
    spoken: { count: 2, of: 4 },
  });
  const { stdout } = await history();
  expect([stdout, stdout.includes("\x1b"), stdout.includes("horse")]).toEqual([
    expect.stringMatching(/scout +Find all callers.*\nopus +Fix the XSS with/),
    false,
    false,
  ]);
});

test("a paste does not count as typed", async () => {
  const words = "then ask Opus";
  const pasted = { display: "Summarise: [Pasted text #1]", pastedContents: { 1: { content: words } } };
  const { history } = aHome(jsonLines([pasted, { display: `Summarise it, ${words}` }]));
  expect((await history("--export")).stdout.match(/(?<="route":")\w+/g)).toEqual(["direct", "opus"]);
});

test("a prompt counts each time that it was typed", async () => {
  const { history } = aHome(jsonLines(ENTRIES).repeat(3));
  expect(JSON.parse((await history("--json")).stdout).spoken).toMatchObject({ count: 6, of: 12 });
});

test("an export is private, fit for eval, and never overwrites corrections", async () => {
  const { home, history } = aHome();
  const path = join(home, "rows.jsonl");
  await history("--export", path);
  const exported = readFileSync(path, "utf8");
  expect([parseLines(exported), statSync(path).mode & 0o777, (await history("--export")).stdout]).toEqual([
    [
      { route: "scout", prompt: ENTRIES[0].display },
      { route: "opus", prompt: expect.not.stringContaining("horse") },
      {
        route: "direct",
        prompt:
          'Make the heading bigger: <pasted_content id="2">Prices</pasted_content id="2"> [Pasted text #3]',
      },
    ],
    0o600,
    exported,
  ]);
  writeFileSync(path, exported.replace("scout", "direct"));
  expect(await history("--export", path)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("already exists"),
  });
  expect(JSON.parse((await runCli(["eval", path, "--json"])).stdout).accuracy).toMatchObject({
    count: 2,
    of: 3,
  });
});

test.each([17, 40])("a line of %i MB is skipped and named", async (megabytes) => {
  const { history } = aHome(`{"display":"${"x".repeat(megabytes * 1024 ** 2)}"}\n${jsonLines(ENTRIES)}`);
  expect(await history("--json")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('"messages":5'),
    stderr: expect.stringContaining("history.jsonl:1: over 16 MB"),
  });
});

test("a torn line is reported and costs nothing else, and a missing history is named", async () => {
  const { home, history } = aHome(`{"display":"tor\n${jsonLines(ENTRIES)}`);
  expect(await history("--json")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('"messages":5'),
    stderr: expect.stringContaining("history.jsonl:1"),
  });
  expect(await runCli(["history"], { env: { CLAUDE_CONFIG_DIR: home } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${home}/history.jsonl: no such file`),
  });
});
