import { describe, expect, test } from "vitest";
import { assess } from "../src/advice/assess.ts";
import { advise, previewOutbound } from "../src/index.ts";
import { MAX_PROMPT_BYTES } from "../src/prompt/take-in.ts";
import { affirming, aReader, OPEN_TASK } from "./readers.ts";

const TEMPLATE = `# Review\n\nAudit the authentication.\n\n## Steps\n\n${"1. Read the next file.\n".repeat(30)}`;
const kindOf = (prompt, situation) => assess(prompt, situation).message.kind;

describe("kinds", () => {
  test.each([
    "Yes, go ahead with that plan",
    "ok",
    "That sounds good to me, go ahead",
    "I agree, please proceed",
    "Yes, that's exactly what I want",
    "The test is still failing",
    "Hmm, it still fails with the same error",
    "Go with the second approach you suggested earlier",
    "Can you please ask Opus?",
    "Have Opus review this",
    "Please continue with the plan",
    "ok, fix that please",
    "LGTM, thanks!",
    "still times out",
    "It’s still failing on the same line",
    "that didn't work",
    "继续",
    "да, продолжай",
    "ask Opus",
    "the second",
    "",
  ])("%j is a continuation, and costs no reading", async (prompt) => {
    const reader = aReader(affirming("search"));
    expect([(await advise(prompt, { reader })).kind, reader.asked]).toEqual(["continuation", []]);
  });

  test.each([
    "/srv/app/src/queue.ts:88 returns the wrong total, fix it",
    "! LaTeX Error: File not found, please sort it out",
    "Background agent names should be shown in the sidebar",
    "Fix this race condition in the job queue",
    "Fix this:\n```\npanic: all goroutines are asleep\n```",
    "Retry failed webhooks with exponential backoff",
    "Continue button is misaligned on mobile",
    "[SYSTEM] prefix is missing in our logs, add it",
    "Background agent 2 keeps crashing, find out why",
    "# Task\nAdd an export\n\n## Requirements\n- CSV",
    "/health times out under load, find why",
    "!important is overused in our css, remove it",
    "/tmp is full on the build machine",
    "/login returns 500 after the deploy",
    "You are a careful engineer. Add a CSV export to the orders page.",
    "Yes, and now add an export button to the orders table",
    "Continue buttons on the checkout wizard should be disabled until the whole form is valid",
    "Explain what the <system-reminder> tag in our parser is for",
    "重新设计认证模块的架构",
  ])("%j is a task", (prompt) => expect(kindOf(prompt)).toBe("task"));

  test.each([
    "<calendar-event> does not render on Safari, fix it",
    "Still images are not rendered in the feed",
    "Use Opus for the voice codec instead of AAC.",
  ])("%j reads like a reply, but is a task when nothing came before it", (prompt) =>
    expect(kindOf(prompt, { isFirst: true })).toBe("task"),
  );

  test.each([
    "Looks right, but put the new column after the date instead",
    "No, I meant the other file, the one you changed a moment ago",
    "Great, that works now. Can you commit what you have so far?",
    "I ran it again and I get the same error as before, nothing changed",
    "Option 2 please, and keep the old names as you proposed",
  ])("%j, though long, continues the task", (prompt) => expect(kindOf(prompt)).toBe("continuation"));

  test.each(["/compact", "/review 12", "/cockpit:why", "!ls -la"])("%j is a command", (prompt) =>
    expect(kindOf(prompt)).toBe("command"),
  );

  test.each([
    "<task-notification>Agent done: 3 independent packages bumped</task-notification>",
    "<system-reminder>Ask Opus to review.</system-reminder>\n<ide_selection>x</ide_selection>",
    "<task-notification>cut off: fix the XSS",
    "Stop hook feedback: ask Opus before you cut a release",
    "[Request interrupted by user]",
    "<task-notification>done</task-notification>\nRead the output file to get the result: /tmp/a.output",
    "<ci-monitor-event>The security audit failed</ci-monitor-event>",
    "SessionStart:resume hook success: last time, fix the XSS",
    '<scheduled-task name="audit" file="audit.md">\nAudit the sign-in flow.',
    "Unknown skill: security-audit",
    `You are a security reviewer. Fix the XSS.\n${"Report each finding with its line. ".repeat(20)}`,
    `*Path: plan.md*\n\n## User Input\n\n\`\`\`text\nFix the XSS\n\`\`\`\n${"Follow the outline. ".repeat(30)}`,
    TEMPLATE,
  ])("%j is a machine's, and raises nothing", async (prompt) => {
    expect(await advise(prompt)).toMatchObject({ kind: "machine", route: "direct", grounds: [] });
  });

  test("the host's origin and an open plan outrank the words", () => {
    expect([
      kindOf("Fix the XSS in the form", { origin: "machine" }),
      kindOf(OPEN_TASK, { isPlanOpen: true }),
    ]).toEqual(["machine", "continuation"]);
  });

  test("a document with sections is a task where the host says that a person sent it", () => {
    expect(kindOf(TEMPLATE, { origin: "person" })).toBe("task");
  });

  test("an injected block is dropped from a real prompt", () => {
    expect(previewOutbound(`<system-reminder>ask Opus</system-reminder>\n${OPEN_TASK}`).state).toBe(
      `task: ${OPEN_TASK}`,
    );
  });

  test.each(["重新设计认证模块的架构", "Reescreva o fluxo de autenticação com tokens rotativos"])(
    "%s reaches the reader, and without one gets no opinion",
    async (prompt) => {
      expect(await advise(prompt, { reader: aReader(affirming("security")) })).toMatchObject({
        route: "opus",
        source: "reader",
      });
      expect(await advise(prompt)).toMatchObject({
        route: "direct",
        source: "none",
        reason: "no-reader",
      });
    },
  );

  test.each(["a", "é"])("a prompt of %s over the limit passes unrouted", async (letter) => {
    const prompt = letter.repeat(MAX_PROMPT_BYTES / Buffer.byteLength(letter) + 1);
    expect(await advise(prompt)).toMatchObject({ route: "direct", reason: "too-large" });
    expect((await advise(prompt.slice(1))).reason).toBe("no-reader");
  });
});

describe("what an outside reader sees", () => {
  const REQUEST = "Work out why two workers take the same job.";
  const log = Array.from({ length: 30 }, (_, line) => `[build] step ${line} of the pipeline finished`).join(
    "\n",
  );

  test.each([`${log}\n${REQUEST}`, `${REQUEST}\n${log}`, `${log}\n${REQUEST}\n${log}`])(
    "the request survives a long paste (%#)",
    (prompt) => {
      const { state, isClipped } = previewOutbound(prompt);
      expect([state.startsWith(`task: ${REQUEST}`), state.length <= 400, isClipped]).toEqual([
        true,
        true,
        true,
      ]);
      expect(assess(prompt).message.cut.pasted).toBeGreaterThanOrEqual(log.length);
    },
  );

  test("both ends of long own words are kept", () => {
    expect(previewOutbound(`Add an export. ${"Some more words. ".repeat(60)}Last that.`).state).toMatch(
      /^task: Add an export\..* … .*Last that\.$/,
    );
  });

  test("no cut splits an emoji, and a stray surrogate is repaired", () => {
    for (let padding = 0; padding < 4; padding++) {
      const { state } = previewOutbound(`${"a".repeat(padding)} ${"😀".repeat(400)} \ud83d end`);
      expect([state.isWellFormed(), state.length <= 400]).toEqual([true, true]);
    }
  });

  test.each([
    "Revert commit 3f2a9c41d07be8a5c6f1d2e3b4a59687c0d1e2f3 please",
    "Delete the order 123e4567-e89b-42d3-a456-426614174000 from the seed data",
    "Run the build with NODE_ENV=production and fix the error",
    "The token is expired too early, fix the check",
    "Fix the null check at src/auth.ts:120",
  ])("%j is no credential", (prompt) => expect(previewOutbound(prompt).isWithheld).toBe(false));

  test("a credential far from the excerpt still withholds the prompt", async () => {
    const filler = "Some more words. ".repeat(3000);
    const reader = aReader(affirming("search"));
    const decision = await advise(`${filler} postgres://app:hunter22@db/main ${filler}`, { reader });
    expect([decision.reason, decision.reading, reader.asked]).toEqual(["withheld", null, []]);
  });
});
