import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { jsonLines, runCli, scratchFile } from "./run-cli.ts";
import { aFolder, reportOf, reportOn, STUCK_DAY, TASK } from "./run-report.ts";
import { ask, CHECKS, claudeCode, codex, failure, omp, say } from "./transcripts.ts";
import { workingDay } from "./working-day.ts";

const stuckDay = () => scratchFile(jsonLines(claudeCode(STUCK_DAY)));
const CONTROLS = /[^\P{Cc}\n]|\p{Cf}/u;

test("finds each host's transcripts in the home folder", async () => {
  const HOME = aFolder({
    ".claude/projects/-shop/a.jsonl": claudeCode(STUCK_DAY),
    ".claude/history.jsonl": [{ display: TASK }],
    ".omp/agent/sessions/-shop/b.jsonl": omp(STUCK_DAY, { name: "b" }),
    ".omp/agent/archive/sessions/-shop/e.jsonl.gz": gzipSync(jsonLines(omp(STUCK_DAY, { name: "e" }))),
    ".codex/sessions/2026/02/01/rollout-f.jsonl.zst": zstdCompressSync(
      jsonLines(codex(STUCK_DAY, { name: "f" })),
    ),
    ".codex/sessions/2026/03/02/rollout-c.jsonl": codex(STUCK_DAY, { name: "c" }),
    ".codex/archived_sessions/rollout-d.jsonl": codex(STUCK_DAY, { name: "d" }),
  });
  expect(await reportOn([], { HOME })).toMatchObject({
    transcripts: { "Claude Code": 1, OMP: 2, Codex: 3 },
    tasks: 12,
    stuck: { length: 6 },
    skipped: { lines: 0, otherFiles: 0 },
  });
});

test.each([
  ["CLAUDE_CONFIG_DIR", "projects", claudeCode],
  ["PI_CODING_AGENT_DIR", "sessions", omp],
  ["PI_CODING_AGENT_DIR", "archive/sessions", omp],
  ["PI_CODING_AGENT_SESSION_DIR", ".", omp],
  ["XDG_DATA_HOME", "omp/sessions", omp],
  ["CODEX_HOME", "sessions", codex],
])("follows %s", async (variable, folder, write) => {
  const env = { HOME: aFolder({}), [variable]: aFolder({ [`${folder}/a.jsonl`]: write(STUCK_DAY) }) };
  expect((await reportOn([], env)).tasks).toBe(2);
});

test("the table gives the stuck task, what was said and when, and the tokens", async () => {
  const { stdout, stderr, code } = await runCli(["report", stuckDay()], { env: { TZ: "Asia/Tokyo" } });
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/tasks +2 +in 2 messages/);
  expect(stdout).toMatch(/2026-03-02 18:04 +same failure +2 min +4.02k +Make the heading/);
  expect(stdout).toMatch(/2026-03-02 18:07 +scout +Find all callers/);
  expect(stdout).toMatch(/earlier turns.*\n.*look-ups.*\n[\s\S]*subagents/);
});

test("the table fits the terminal, whatever the script", async () => {
  const path = scratchFile(jsonLines(claudeCode([say("把标题改大一点".repeat(30)), ...STUCK_DAY.slice(1)])));
  const { stdout } = await runCli(["report", path], { env: { COLUMNS: "70" } });
  const widths = stdout.split("\n").map((line) => line.replace(/\p{sc=Han}/gu, "xx").length);
  expect([stdout.includes("把标题"), Math.max(...widths) <= 70]).toEqual([true, true]);
});

test("no control character or credential of a transcript or its name gets out", async () => {
  const noise = "\x1b[2J\x1b]0;title\x07\x9b31m\r\b\0\u202e\u2066 password=correct-horse-42";
  const steps = [say(`${TASK} ${noise}`), ...CHECKS.map((check) => ask(9, `${check} # ${noise}`, failure()))];
  const folder = aFolder({ "a\x1b[2J\r\u202e.jsonl": `torn\n${jsonLines(claudeCode(steps))}` });
  const page = join(folder, "page.html");
  const { stdout, stderr } = await runCli(["report", folder, "--html", page]);
  const [{ prompt, command, file }] = (await reportOn([folder])).stuck;
  for (const text of [stdout, prompt, readFileSync(page, "utf8")]) expect(text).toContain(TASK);
  for (const text of [stdout, stderr, prompt, command, file, readFileSync(page, "utf8")]) {
    expect(text).not.toMatch(CONTROLS);
    expect(text).not.toContain("horse");
  }
});

test.each([
  [
    "stands after a long one",
    `${TASK}. password=${"horse9Z".repeat(270)} password=correct-horse-42 ${"and so on ".repeat(900)}`,
  ],
  [
    "runs through the cut",
    `${TASK}.${" ".repeat(1980)}ghp_horse${"a1B2c3".repeat(5)}x ${"and so on ".repeat(900)}`,
  ],
])("in a long prompt, a credential that %s is masked", async (_, text) => {
  const [{ prompt }] = (await reportOf({ "a.jsonl": claudeCode([say(text), ...STUCK_DAY.slice(1)]) })).stuck;
  expect([prompt.startsWith(TASK), prompt.includes("horse")]).toEqual([true, false]);
});

test("a history long enough for a second thread gives the same report as one thread does", async () => {
  const days = Array.from({ length: 40 }, (_, day) =>
    jsonLines(claudeCode(workingDay(day), { name: `day-${day}` })),
  );
  expect(days.join("").length).toBeGreaterThan(8 * 1024 ** 2);
  const files = Object.fromEntries(
    [...days, days[3], `torn\n${days[5]}`].map((text, index) => [`${index}.jsonl`, text]),
  );
  const withoutFolder = (report) => JSON.stringify(report).replace(/evenhand-\w+/g, "");
  const report = await reportOn([aFolder(files)], { TZ: Intl.DateTimeFormat().resolvedOptions().timeZone });
  expect(withoutFolder(report)).toBe(withoutFolder(await reportOf(files)));
  expect([report.repeatedEntries > 100, report.skipped.lines]).toEqual([true, 1]);
}, 60_000);

test("with no transcripts at all it says where it looked, and its JSON keeps its shape", async () => {
  const HOME = aFolder({});
  const page = join(HOME, "page.html");
  const { code, stdout, stderr } = await runCli(["report", "--json", "--html", page], { env: { HOME } });
  expect([code, JSON.parse(stdout), existsSync(page)]).toMatchObject([0, { tasks: 0, stuck: [] }, false]);
  expect(stderr).toMatch(/\.claude\/projects\n(?:.*\.omp.*\n){2}.*\.codex[\s\S]*did not write/);
});

test.each([
  ["an empty folder", () => [aFolder({})], /found no transcript/],
  ["an empty file", () => [scratchFile("")], /1 file with no conversation/],
  ["a missing path beside a good one", () => [stuckDay(), "gone"], /cannot read gone: no such file/],
  ["UTF-16", () => [scratchFile(Buffer.from(`\ufeff${jsonLines(omp(STUCK_DAY))}`, "utf16le"))], /UTF-8/],
  ["one JSON array", () => [scratchFile(JSON.stringify(omp(STUCK_DAY), null, 2))], /not a JSON object/],
  ["a page in a missing folder", () => [stuckDay(), "--html", "gone/a.html"], /write gone\/a.html: no such/],
  ["a page under a file", () => [stuckDay(), "--html", `${stuckDay()}/a.html`], /not a directory/],
  ["a folder as the page", () => [stuckDay(), "--html", aFolder({})], /it is a folder/],
  ["a page with no name", () => [stuckDay(), "--html="], /needs the name of a file/],
])("refuses %s, in plain words", async (_, argumentsOf, message) => {
  const { code, stdout, stderr } = await runCli(["report", ...argumentsOf()]);
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^ +at /m);
});

test.runIf(existsSync("/dev/full"))("a full disk costs the page, but not the table", async () => {
  expect(await runCli(["report", stuckDay(), "--html", "/dev/full"])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("Stuck tasks"),
    stderr: "evenhand: cannot write /dev/full: no space left on device\n",
  });
});

test("the page never replaces a transcript, under any name", async () => {
  const folder = aFolder({ "a.jsonl": claudeCode(STUCK_DAY), "b.jsonl": omp(STUCK_DAY) });
  const [a, b, alias] = ["a.jsonl", "b.jsonl", "alias.html"].map((name) => join(folder, name));
  linkSync(b, alias);
  for (const page of [a, `${a}.zst`, alias])
    expect((await runCli(["report", "--html", page, b])).code).toBe(2);
  expect((await reportOn([folder])).tasks).toBe(4);
});

test("the page is private, even where it replaces one that was not", async () => {
  const page = join(aFolder({ "page.html": "old" }), "page.html");
  chmodSync(page, 0o644);
  const { stdout } = await runCli(["report", stuckDay(), "--json", "--html", page]);
  expect([JSON.parse(stdout).tasks, statSync(page).mode & 0o777]).toEqual([2, 0o600]);
  expect(readFileSync(page, "utf8")).toContain("Cockpit router: stuck.");
});

test("links, loops and a path given twice lead to each file once", async () => {
  const folder = aFolder({ "deep/a b é.JSONL": claudeCode(STUCK_DAY), "notes.txt": "hello" });
  mkdirSync(join(folder, "folder.jsonl"));
  symlinkSync(folder, join(folder, "deep/loop"));
  symlinkSync("gone", join(folder, "broken.jsonl"));
  expect(await reportOn([folder, join(folder, "deep")])).toMatchObject({ tasks: 2, repeatedEntries: 0 });
});

test("progress shows on a terminal, and is wiped", async () => {
  const env = { NODE_OPTIONS: "--import=data:text/javascript,process.stderr.isTTY=true" };
  const { stderr } = await runCli(["report", stuckDay()], { env });
  expect(stderr.split("\r\x1b[K").slice(-2)).toEqual([expect.stringMatching(/^█+ \d+\/\d+ MB$/), ""]);
});

test("it sends nothing, even with a provider set up", async () => {
  const hook = `import { registerHooks } from "node:module";
    registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });
    globalThis.fetch = () => console.error("node:http");`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(hook)}`;
  const { stderr, code } = await runCli(["report", stuckDay()], {
    env: { NODE_OPTIONS, TYPESAFE_API_KEY: "dummy" },
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining("node:fs")]);
  expect(stderr).not.toMatch(/node:(?:https?|http2|net|tls|dgram|dns|child_process)\b|undici|execa/);
});
