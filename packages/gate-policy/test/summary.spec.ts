import { expect, test } from "vitest";
import { aCommand } from "./a-command.ts";
import { BOOL, direct, FAILS } from "./a-gate.ts";
import { aJudgedGate, picksFirst, prefers } from "./a-judge.ts";

const WEIGH = { answers: { decision_mode: "compare_options" } };

test("observe says what enforce would have held, by reason, and what that would cost", async () => {
  const { run, gate, server, world, of } = await aCommand({ mode: "observe" });
  const scripts = [direct(), WEIGH, WEIGH, direct(0.3), direct(0.9, 0.8), FAILS];
  for (const [index, script] of scripts.entries()) {
    server.respondWith(() => {
      world.now += 500;
      return script;
    });
    await gate.beginPrompt(`Prompt ${index}`);
    await expect.poll(() => of("preflight").length).toBe(index + 1);
  }
  expect((await run("summary")).text.split("\n")).toEqual([
    "In enforce, Jev Gate would have held 4 of 6 prompts for a judgment.",
    "  2  alternatives should be weighed first",
    "  1  the judge was unsure",
    "  1  a later choice is likely",
    "Its preflights would add 500 ms a prompt, 3.0 s in all.",
    "1 request got no answer:",
    "  1  typesafe_http_400",
  ]);
  await run("threshold 0.2");
  expect((await run("summary")).text).toContain("held 3 of 6");
});

test("where nothing was judged, it does not say that nothing would have been held", async () => {
  const { run, gate, world } = await aCommand({ mode: "guide" });
  world.key = undefined;
  await gate.beginPrompt("Go");
  expect((await run("summary")).text).toMatch(
    /^Nothing was judged in 1 prompt\.\n.*\n.*credential_unavailable/,
  );
});

test("enforce says what it held, and how each hold ended", async () => {
  const { run, gate, server, check } = await aCommand();
  server.enqueue(direct());
  for (const [index, then] of [() => {}, () => gate.judge(BOOL), gate.allow, check].entries()) {
    await gate.beginPrompt(`Prompt ${index}`);
    check();
    await then();
  }
  expect((await run("summary")).text.split("\n")).toEqual([
    "Jev Gate held 3 of 4 prompts (4 calls).",
    "  1  then opened by a judgment",
    "  1  then opened by you",
    "  1  never opened",
    "The agent asked for 1 judgment.",
  ]);
});

test.each([
  [prefers("direct_action", "no", "0", "light"), /held 0 of 1/],
  [prefers("direct_action", "yes", "0", "light"), /held 1 of 1.*\n.*a later choice/],
  [picksFirst, /held 1 of 1.*\n.*orders did not agree/],
])("a general model's picks count too (%#)", async (pick, expected) => {
  const { gate, receipts } = await aJudgedGate({ mode: "guide", provider: "host" }, pick);
  await gate.beginPrompt("Go");
  expect((await gate.runCommand("summary", { storedReceipts: () => receipts })).text).toMatch(expected);
});

test("an outage does not pass for prompts that needed no hold, nor a damaged config for a judgment withheld", async () => {
  const { run, gate, server, check, configure } = await aCommand();
  server.enqueue(FAILS);
  await gate.beginPrompt("First");
  configure({ mode: "gide" });
  await gate.beginPrompt("Second");
  check();
  expect((await run("summary")).text.split("\n").slice(0, 3)).toEqual([
    "Jev Gate held 1 of 2 prompts (1 call).",
    "  1  the config was damaged",
    "It let 1 prompt through unjudged, with the gate open.",
  ]);
});

test("with nothing to show, it says whether that is because the gate is off", async () => {
  const { run, configure } = await aCommand();
  expect((await run("summary")).text).not.toContain("off");
  configure({ mode: "off" });
  expect((await run("summary")).text).toContain("It is off.");
});
