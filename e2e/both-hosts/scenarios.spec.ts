// One table for both real hosts. A row runs with the other job off, and again with it on.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { afterReading, put } from "../support/sandbox.ts";
import { HOSTS } from "./hosts.ts";

const ORDINARY = "Make the heading on the pricing page bigger";
const TOUR = "Give me a tour of how orders flow through this app";
const SEARCH = "Find all callers of the old logger";
const HARD_BUG = "There is a race condition in the job queue, find it";
const CHECKS = ["npm test 2>&1 | tail -40", "node --test cart.test.js | head -60", "node --test 2>&1 | cat"];
const KINDS = [{}, { kind: "choice", labels: ["a", "b"] }, { kind: "score", labels: ["a", "b", "c"] }];
const HELD = expect.stringContaining("Jev Gate blocked");

/** Leaves a preflight closed, says yes to the agent's judgment, and reads a broad search in every task. */
function soundly({ instructions, labels }) {
  if (instructions.startsWith("Does this task")) return instructions.includes("broad search") ? "yes" : "no";
  return ["compare_options", "yes", "1", "light"].find((label) => labels.includes(label));
}
const first = ({ labels }) => labels[0];

const linesIn = (request) => JSON.stringify(request.messages).match(/Cockpit router: \w+/g) ?? [];
const lines = (host) => linesIn(host.requests().at(-1));
const written = (host) => readdirSync(host.project).filter((name) => name.endsWith(".ts"));

/** The rows for one judge that needs no key. `settings` are the gate's words for it, and `mode` the router's. */
const rowsOfJudge = (judge, settings, mode) => [
  {
    job: "gate",
    name: `a write is held, judged through ${judge}, then allowed for that turn alone`,
    async run(host) {
      const { write } = host;
      await host.gate(`enforce block ${settings(host)}`);
      host.judges.asked.length = 0;
      const [held] = await host.say(ORDINARY, [write("early.ts")], [host.judge()], [write("late.ts")]);
      await host.say(ORDINARY, [write("next.ts")]);
      expect([held, written(host), new Set(host.judges.asked)]).toEqual([
        HELD,
        ["late.ts"],
        new Set([judge]),
      ]);
      expect(await host.gate("receipts")).toMatch(/guard +blocked[\s\S]*judgment +judged/);
    },
  },
  {
    job: "gate",
    name: `a ${judge} model that always picks the first option opens nothing, even under continue`,
    async run(host) {
      await host.gate(`enforce continue ${settings(host)}`);
      host.judges.pick = first;
      const attempt = [host.write("first.ts")];
      await host.say(ORDINARY, attempt, ...KINDS.flatMap((kind) => [[host.judge(kind)], attempt]));
      const disagreements = (await host.gate("receipts")).match(/judgment +orders_disagree/g);
      expect([written(host), disagreements.length]).toEqual([[], KINDS.length]);
    },
  },
  {
    job: "router",
    name: `a task is read through ${judge}, and a model that always picks the first option gives no advice`,
    async run(host) {
      expect(await host.router(`router ${mode}`)).toContain("CONNECTED");
      host.judges.pick = first;
      // The host's model reads in the background, and its line rides the request after this step.
      const look = [host.bash("ls")];
      const step = () => (judge === "host" ? afterReading(host.model, look) : look);
      await host.say(TOUR, step());
      expect([lines(host), await host.router("why")]).toEqual([[], expect.stringContaining("discarded")]);
      host.judges.pick = soundly;
      await host.say(TOUR, step());
      expect(lines(host)).toEqual(["Cockpit router: scout"]);
    },
  },
];

/** `opening` is the judgment that the agent owes first where the gate is on. */
const SCENARIOS = [
  ...rowsOfJudge("host", () => "provider host", "host"),
  ...rowsOfJudge("chat", ({ chatUrl }) => `provider chat baseUrl ${chatUrl}`, "jev"),
  {
    job: "gate",
    name: "a read-only command passes and a changing one is held",
    async run(host) {
      const results = await host.say(ORDINARY, [host.bash("ls | sort -r")], [host.bash("touch shell.ts")]);
      expect([results, written(host)]).toEqual([[expect.stringContaining("cart.test.js"), HELD], []]);
    },
  },
  {
    job: "gate",
    name: "observe holds nothing, and its summary says what enforce would have held",
    async run(host) {
      await host.gate("observe");
      await host.say(ORDINARY, [host.write("observed.ts")]);
      expect(written(host)).toEqual(["observed.ts"]);
      await expect.poll(() => host.gate("summary")).toContain("would have held 1 of 1 prompt");
    },
  },
  {
    job: "gate",
    name: "with no key for TypeSafe it says so, and asks no other judge unasked",
    async run(host) {
      expect(await host.gate("provider typesafe")).toMatch(/no API key[\s\S]*provider host/);
      host.judges.asked.length = 0;
      await host.say(ORDINARY, [host.write("degraded.ts")]);
      expect([written(host), host.judges.asked]).toEqual([["degraded.ts"], []]);
      expect(await host.gate("receipts")).toContain("typesafe_credential_unavailable");
    },
  },
  {
    job: "gate",
    name: "receipts and an unused allow survive a resume, and the turn after it is held",
    async run(host) {
      await host.say(ORDINARY, [host.write("early.ts")], [host.judge()]);
      await host.gate("allow");
      const receipts = await host.gate("receipts");
      await host.resume();
      expect([receipts, await host.gate("receipts")]).toEqual([expect.stringContaining("judged"), receipts]);
      await host.say(ORDINARY, [host.write("allowed.ts")]);
      await host.say(ORDINARY, [host.write("next.ts")]);
      expect(written(host)).toEqual(["allowed.ts"]);
    },
  },
  {
    job: "router",
    name: "a search gets one line",
    async run(host) {
      await host.say(SEARCH);
      expect(lines(host)).toEqual(["Cockpit router: scout"]);
    },
  },
  {
    job: "router",
    name: "a piped failure under three commands puts one line into the next request",
    async run(host, opening) {
      await host.say(ORDINARY, ...opening, ...[...CHECKS, CHECKS[0]].map((check) => [host.bash(check)]));
      const counts = host.requests().map((request) => linesIn(request).length);
      expect(counts.slice(opening.length)).toEqual([0, 0, 0, 1, 1]);
    },
  },
  {
    job: "router",
    name: "a yes raises the effort for that task alone",
    async run(host) {
      for (const prompt of [HARD_BUG, "yes please do that", SEARCH]) await host.say(prompt);
      expect(host.requests().map(host.effortOf)).toEqual(["medium", "high", "medium"]);
    },
  },
  {
    job: "router",
    name: "a complaint after a change gets its line with the prompt, and with auto its turn starts at high effort",
    async run(host, opening) {
      await host.router("auto");
      await host.say(ORDINARY, ...opening, [host.write("heading.ts")]);
      await host.say("That didn't work, it is still broken and I get the same error");
      await host.router("auto off");
      expect([lines(host), host.requests().slice(-2).map(host.effortOf)]).toEqual([
        ["Cockpit router: complaint"],
        ["medium", "high"],
      ]);
    },
  },
  {
    job: "router",
    name: "an owed review survives a resume with the mode and mutes, until the architect answers",
    async run(host, opening) {
      await host.router("mute scout");
      await host.say(ORDINARY, ...opening, [host.write("login.ts")]);
      await host.resume();
      expect(await host.router("")).toMatch(/BUILTIN[\s\S]*review is owed[\s\S]*Muted: scout/);
      await host.say("go ahead", ...opening, [host.architect]);
      expect(await host.router("")).not.toContain("review is owed");
    },
  },
  {
    job: "both",
    name: "a held change owes no review, and a check that is held three times is not stuck",
    async run(host) {
      const steps = [host.write("login.ts"), ...CHECKS.map(host.bash)].map((call) => [call]);
      expect(await host.say(ORDINARY, ...steps)).toEqual(steps.map(() => HELD));
      expect([lines(host), await host.router("")]).toEqual([
        [],
        expect.not.stringContaining("review is owed"),
      ]);
    },
  },
  {
    job: "neither",
    name: "nothing is held, asked or added to a prompt",
    async run(host) {
      await host.say(SEARCH, [host.write("login.ts")]);
      expect([written(host), host.judges.asked]).toEqual([["login.ts"], []]);
      expect(JSON.stringify(host.requests().map(({ messages }) => messages))).not.toMatch(
        /Cockpit router:|# Jev Gate|Jev Gate note/,
      );
    },
  },
];

const RUNS = SCENARIOS.flatMap(({ job, name, run }) =>
  (job === "gate" || job === "router" ? [job, "both"] : [job]).map((on) => [`${on} on: ${name}`, on, run]),
);

// One process serves a host's rows, each in a conversation of its own, since starting takes longer than a row.
describe.each(Object.keys(HOSTS))("%s", (name) => {
  let host;
  beforeAll(async () => {
    host = await HOSTS[name]();
    put(join(host.project, "package.json"), { scripts: { test: "node --test" } });
    put(
      join(host.project, "cart.test.js"),
      'require("node:test")("adds the tax", () => require("node:assert").equal(100, 120));',
    );
  });
  afterAll(() => host.close());

  test.each(RUNS)("%s", async (_, on, run) => {
    const isOn = (job) => on === job || on === "both";
    for (const file of written(host)) rmSync(join(host.project, file));
    host.judges.pick = soundly;
    await host.startAfresh();
    await host.gate(isOn("gate") ? "enforce continue scope changes provider host" : "off");
    await host.router(isOn("router") ? "builtin" : "off");
    host.model.requests.length = 0;
    host.judges.asked.length = 0;
    await run(host, isOn("gate") ? [[host.judge()]] : []);
    expect(host.jev.requests).toEqual([]);
  });
});
