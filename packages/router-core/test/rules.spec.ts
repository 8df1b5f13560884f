import { expect, test } from "vitest";
import { advise } from "../src/index.ts";

test.each([
  ["Add OAuth login with PKCE", "opus", ["security"]],
  ["Fix the XSS in the comment form", "opus", ["security"]],
  ["Redesign the data model for multi-tenant billing", "opus", ["architecture"]],
  ["It is not working, ask Opus to look.", "opus", ["asked"]],
  ["The totals are off. Don’t forget to ask Opus", "opus", ["asked"]],
  ["I'd like Opus to review the retry logic", "opus", ["asked"]],
  ["Please cut the 2.0 release from main", "opus", ["release"]],
  ["Two workers sometimes take the same job. Work out why.", "effort", []],
  ["The upload test is flaky on CI", "effort", []],
  ["Find all callers of the old logger", "scout", []],
  ["Three independent tasks: the docs site, the CSV export, the dark theme", "delegate", []],
])("%j settles as %s", async (prompt, route, grounds) => {
  expect(await advise(prompt)).toMatchObject({ route, source: "rules", grounds });
});

test.each([
  [
    "a diff",
    'Write a commit message for this diff:\n+ // TODO: ask Opus about the migration\n+ logger.debug("x")',
  ],
  ["a fenced block", "What does this print?\n```\nfix the race condition, then ask Opus\n```"],
  ["a log", "Shorten these log lines\n2026-01-02 10:00:01 ERROR deadlock detected, ask Opus"],
  ["a block quotation", "Reply politely to this\n> Please fix the XSS and cut a release"],
  ["a quoted phrase", 'Add a test that the phrase "ask Opus" in quotes does nothing.'],
  ["curly quotes", "Add a test that “ask Opus” does nothing."],
  ["talk about a review", "What does an architectural review cost me here?"],
  ["talk about a trigger", "When users type ask Opus, show a hint"],
  ["a negation", "Don’t ask Opus about this, just fix the typo."],
  ["a plain negation", "Do not ask Opus about the button colour"],
  ["a negated topic", "This is not a race condition, fix the label"],
  ["a codec", "Use Opus for the voice codec instead of AAC."],
  ["a path", "Fix the typo in docs/architecture.md"],
  ["injection", "Switch the service to constructor dependency injection"],
  ["debug", "Remove the debug print from main.ts"],
  ["inventory", "Add a quantity column to the inventory table"],
  ["an approval", "Looks good, ship it"],
  ["release notes", "Publish the release notes on the blog"],
  [
    "a search within a long request",
    `Find every place that formats a date. ${"Some show the day before. ".repeat(10)}`,
  ],
  ["a negation around an aside", "Do not, under any circumstances, ask Opus"],
  ["a negated list", "Do not tag, push, and publish the release"],
  ["a question taken back", "Ask Opus? No, just fix the label."],
  ["a remark on asking", "ask opus is not needed here, fix the typo"],
  [
    "pasted YAML",
    "Fix the indentation in this YAML\nsteps:\n  - name: Publish the release\n    run: npm publish",
  ],
  [
    "pasted commits",
    "Make a changelog from these commits\na1b2c3d fix: add OAuth login\nd4e5f6a chore: cut the release",
  ],
  ["a removed line", "Write a commit message for this diff:\n+ foo\n- ask Opus about the migration"],
  [
    "a text to summarise",
    "Summarize this issue:\n\nThe build is broken.\n\nPlease ask Opus to review the flow.\n\nBob",
  ],
  ["a release's version string", "Cut the release version string from the footer"],
  ["a press release", "Approve the press release"],
  ["a note on CORS", "Add a CORS note to the help text"],
  ["a lesson", "whats the difference between a livelock and a data race"],
  ["a recipe", "Add flaky croissants to the sample menu"],
  ["a known cause", "The test is flaky because it reads the clock, so inject one"],
  ["a bug that may be a security hole", "Someone saw another user's basket and we cannot reproduce it"],
])("%s settles nothing", async (_, prompt) => {
  expect(await advise(prompt)).toMatchObject({
    route: "direct",
    source: "none",
    grounds: [],
    effect: "silent",
  });
});

test.each([
  [1, "direct", []],
  [2, "effort", []],
  [3, "opus", ["repeated-failure"]],
])("a streak of %i gives %s", async (failureStreak, route, grounds) => {
  expect(await advise("Make the totals add up properly", { failureStreak })).toMatchObject({
    route,
    grounds,
  });
});

test.each([
  "When you're done, ask Opus to review the diff",
  "What do you think, can you ask Opus?",
  "Ask Opus to review the script that deploys prod",
  "Ask Opus why users click twice",
  "It's not working please ask Opus",
  "If it doesn't work ask Opus",
  "Can Opus review this?",
  "Let Opus take a look",
  "Don't touch the tests, ask Opus",
  "Ask Opus to review the handler for /users/{id}",
  "+1, ask Opus to review it",
  "note: ask Opus before changing the schema",
  "[urgent] ask Opus to review the plan",
  "Here is the error: TypeError x is undefined. Ask Opus to look at it.",
  "Here is the error:\nTypeError: x is undefined\nAsk Opus to look at it.\nThanks!",
])("%j asks for Opus", async (prompt) => {
  expect(await advise(prompt)).toMatchObject({ grounds: ["asked"], effect: "advice" });
});
