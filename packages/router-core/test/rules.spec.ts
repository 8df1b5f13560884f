import { expect, test } from "vitest";
import { routePrompt } from "../src/index.ts";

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
  expect(await routePrompt(prompt)).toMatchObject({ route, source: "rules", grounds });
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
  ["a lesson", "whats the difference between a livelock and a data race"],
  ["a recipe", "Add flaky croissants to the sample menu"],
  ["a known cause", "The test is flaky because it reads the clock, so inject one"],
  ["a bug that may be a security hole", "Someone saw another user's basket and we cannot reproduce it"],
])("%s settles nothing", async (_, prompt) => {
  expect(await routePrompt(prompt)).toMatchObject({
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
  expect(await routePrompt("Make the totals add up properly", { failureStreak })).toMatchObject({
    route,
    grounds,
  });
});
