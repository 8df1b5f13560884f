import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { digest } from "@evenhand/ledger";
import { execaSync } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { creditsOf } from "../training/corpus/credits.ts";
import { messagesOf } from "../training/corpus/histories.ts";
import { parseLabel } from "../training/corpus/label.ts";
import { readLabels } from "../training/corpus/labels.ts";
import { rebuild } from "../training/corpus/rebuild.ts";
import { scrub } from "../training/corpus/scrub.ts";

const lines = (...entries) => entries.map((entry) => JSON.stringify(entry)).join("\n");
const user = (content, rest = {}) => ({ type: "user", message: { content }, ...rest });

test.each(["\n", "\r\n"])("SpecStory gives the user's turns, with line ending %j", async (ending) => {
  const turns = ["_**User (10:00Z)**_", "add a flag", "---", "_**Agent (m)**_", "Done.", "---"];
  const more = ["_**User - sidechain (10:01Z)**_", "scout", "---", "_**User**_", "thanks", "---"];
  const file = [...turns, ...more].join(ending.repeat(2));
  expect(await messagesOf("chat.md", file)).toEqual(["add a flag", "thanks"]);
});

test("aider gives each entry whole, without its chat mode", async () => {
  const file = ["01 9:01\n+/ask why\n+so slow", "02 9:00\n+tidy up"]
    .map((entry) => `\n# 2025-01-${entry}\n`)
    .join("");
  expect(await messagesOf(".aider.input.history", file)).toEqual(["why\nso slow", "tidy up"]);
});

test.each(["text", "display"])("a history gives the %s of each whole line", async (field) => {
  const file = `${lines({ [field]: "one" }, { other: 1 }, { [field]: "two" })}\n{"${field}":"cu`;
  expect(await messagesOf("history.jsonl", file)).toEqual(["one", "two"]);
});

test("a transcript gives no tool result, marked text or cut line", async () => {
  const claude = lines(
    user("/srv/app is down"),
    user([{ type: "tool_result" }]),
    user("scout", { isSidechain: true }),
    user("a skill's text", { isMeta: true }),
    user(["one", "two"].map((text) => ({ type: "text", text }))),
  );
  expect(await messagesOf("full.jsonl", `${claude}\n{"type":"us`)).toEqual(["/srv/app is down", "one\ntwo"]);
  const codex = lines({ type: "response_item", payload: { role: "user", content: [{ text: "go" }] } });
  expect(await messagesOf("full.jsonl", codex)).toEqual(["go"]);
});

test("OpenCode gives what the user typed, without the parts that it added", async () => {
  const parts = [
    { type: "text", text: "read a.ts" },
    { type: "text", text: "content", synthetic: true },
    { type: "file" },
  ];
  const messages = ["user", "assistant"].map((role) => ({ info: { role }, parts }));
  expect(await messagesOf("full.jsonl", JSON.stringify({ info: {}, messages }, null, 2))).toEqual([
    "read a.ts",
  ]);
});

test.each([
  ["write to a.b@example.org", "write to [email]"],
  ["/home/abc/app and C:\\Users\\abc\\app", "/home/user/app and C:\\Users\\user\\app"],
  ["projects/-Users-abc-app", "projects/-Users-user-app"],
  ["abc@Laptop:~/app$ ls, abc@Laptop app % ls", "user@host:~/app$ ls, user@host app % ls"],
  ["drwxr-xr-x  4 abc staff 128 src", "drwxr-xr-x  4 user group 128 src"],
  ["203.0.113.7:80 or 2001:db8::1", "[ip]:80 or [ip]"],
  ["+1 202 555 0100 or (202) 555-0100", "[phone] or [phone]"],
  [`use ghp_${"a1B2".repeat(9)}`, "use [credential]"],
  ["127.0.0.1, zod@4.1.0, 2025-01-02, api/users/7", "127.0.0.1, zod@4.1.0, 2025-01-02, api/users/7"],
])("scrubs %s", (text, scrubbed) => expect(scrub(text)).toBe(scrubbed));

test.each(["", "x", "tAS", "tSS", "t?S", "yS"])("%j is no label", (code) => {
  expect(() => parseLabel(code)).toThrow("is not a label");
});

const credit = { repository: "owner/name", licence: "MIT", author: "owner" };

function aClone(...texts) {
  const clones = mkdtempSync(join(tmpdir(), "clones-"));
  onTestFinished(() => rmSync(clones, { recursive: true }));
  const clone = join(clones, "owner+name");
  const git = (...words) =>
    execaSync("git", ["-C", clone, "-c", "user.name=t", "-c", "user.email=t@t", ...words]);
  execaSync("git", ["init", clone]);
  writeFileSync(join(clone, "full.jsonl"), lines(...texts.map((text) => user(text))));
  git("add", ".");
  git("commit", "-m", "history");
  writeFileSync(join(clone, "full.jsonl"), lines(user("later")));
  const source = { repository: "owner/name", commit: git("rev-parse", "HEAD").stdout, path: "full.jsonl" };
  return { clones, source };
}

test("a label finds its text at its commit, by the digest of the raw text", async () => {
  const raw = "mail a@example.org about it";
  const { clones, source } = aClone("unlabelled", raw);
  const files = [
    { ...source, picked_by: "natural", messages: [[digest(raw), "tSF?", "sD"]] },
    { ...source, picked_by: "change", messages: [[digest(raw), "y"]] },
  ];
  const found = { ...credit, digest: digest(raw), prompt: "mail [email] about it" };
  expect(await rebuild(clones, { repositories: [credit], files })).toEqual({
    rows: [
      {
        ...found,
        picked_by: "natural",
        kind: "task",
        features: ["security", "search"],
        ambiguous: true,
        blind: { kind: "stuck", features: ["debugging"], ambiguous: false },
      },
      { ...found, picked_by: "change", complaint: true, ambiguous: false },
    ],
    problems: [],
  });
});

test("a missing file or message is named, and costs no other row", async () => {
  const { clones, source } = aClone("kept");
  const files = [
    { ...source, path: "gone.jsonl", messages: [[digest("kept"), "t"]] },
    { ...source, messages: ["lost", "kept"].map((text) => [digest(text), "n"]) },
  ];
  const { rows, problems } = await rebuild(clones, { repositories: [credit], files });
  expect(rows).toMatchObject([{ prompt: "kept", complaint: false }]);
  expect(problems).toEqual([expect.stringContaining("gone.jsonl"), expect.stringContaining(digest("lost"))]);
  await expect(rebuild(clones, { repositories: [], files })).rejects.toThrow("no licence");
});

test("the credits count each message and author once, and leave out what only measures", () => {
  const repositories = ["name", "fork", "unused", "held"].map((name) => ({
    ...credit,
    repository: `owner/${name}`,
  }));
  const files = [
    { repository: "owner/name", messages: [["a"], ["b"]] },
    { repository: "owner/name", messages: [["b"], ["c"]] },
    { repository: "owner/fork", messages: [["d"]] },
    { repository: "owner/held", picked_by: "measuring", messages: [["e"]] },
  ];
  const page = creditsOf({ repositories, files });
  expect(page).toContain("4 messages that 1 authors");
  expect(page.split("|---|---|---|\n")[1]).toBe("| owner/fork | MIT | 1 |\n| owner/name | MIT | 3 |\n");
});

test("training takes only permissive licences, and nothing by an author who is kept for measuring", () => {
  const { repositories, files } = readLabels();
  const used = (isMeasuring) =>
    repositories.filter(({ repository }) =>
      files.some(
        (file) => file.repository === repository && (file.picked_by === "measuring") === isMeasuring,
      ),
    );
  const held = used(true).map(({ author }) => author);
  expect(used(false).filter(({ licence }) => !/^(?:MIT|Apache|BSD|CC0)/.test(licence))).toEqual([]);
  expect(used(false).filter(({ author }) => held.includes(author))).toEqual([]);
});
