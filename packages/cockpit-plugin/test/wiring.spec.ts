import { expect, test } from "vitest";
import { aHost } from "./a-host.ts";

const SEARCH = "Find all callers of the old logger";
const anOpenHost = (more) => aHost({ options: { startMode: "builtin" }, ...more });
const ARCHITECT = {
  tool_use_id: "t1",
  subagentType: "cockpit:architect",
  provider: { plugin: "cockpit@evenhand" },
};

test("advice joins the context that other plugins added", async () => {
  const { prompt } = await anOpenHost();
  expect((await prompt(SEARCH, { context: ["theirs"] })).context).toEqual([
    "theirs",
    expect.stringMatching(/^Cockpit router: scout/),
  ]);
});

test.each([{ origin: { kind: "peer" } }, { isMeta: true }, { command: {} }])(
  "%j is not routed",
  async (more) => {
    const { prompt } = await anOpenHost();
    expect((await prompt(SEARCH, more)).context).toBeUndefined();
  },
);

test.each([
  ["composer", "jev", "JEV"],
  ["bridge", "jev", "JEV"],
  ["sdk", "builtin", "BUILTIN"],
  ["sdk", "jev", "OFF"],
  ["plugin", "builtin", "OFF"],
  ["constructor", "builtin", "OFF"],
])("origin %s asking for %s leaves the router in %s", async (kind, mode, label) => {
  expect(await (await aHost()).command(`router ${mode}`, kind)).toContain(`Router: ${label}`);
});

test.each([
  [{ file_path: "/project/auth.ts" }, {}, true],
  [{ file_path: "/elsewhere/auth.ts" }, {}, false],
  [{ file_path: "/project/auth.ts" }, { isError: true }, false],
  [{ file_path: "/project/auth.ts" }, { deny: "no" }, false],
])("writing %j with the result %j owes a review: %s", async (input, result, isOwed) => {
  const { tool, seen } = await anOpenHost();
  expect(await tool({ tool: "Write", ...input }, result)).toEqual(result);
  expect(/review owed/.test(seen.status)).toBe(isOwed);
});

test("an open todo keeps the task", async () => {
  const { tool, prompt } = await anOpenHost();
  await prompt("Make the heading on the pricing page bigger");
  await tool({ tool: "TodoWrite", todos: [{ status: "pending" }] });
  expect((await prompt(SEARCH)).context).toBeUndefined();
});

test("only this plugin's architect is run on Opus and clears a review", async () => {
  const { prompt, fire, seen } = await anOpenHost();
  await prompt("Cut the release now");
  const consult = async (event) => {
    const { model } = await fire("agent.spawn", { ...event, model: "haiku" }, async ({ model }) => ({
      model,
      agentId: "a",
    }));
    await fire("turn.complete", { agentId: "a", reason: "answer", answer: "It passes." });
    return [model, /review owed/.test(seen.status)];
  };
  expect(await consult({ ...ARCHITECT, provider: undefined })).toEqual(["haiku", true]);
  expect(await consult(ARCHITECT)).toEqual(["opus", false]);
});

test.each([
  [{ version: "2.1.296" }, "host_too_old"],
  [{ projectEnv: { HTTPS_PROXY: "x" } }, "project_sets_network"],
])("with %j, direct jev sends nothing", async (setUp, failure) => {
  const { command, seen } = await aHost({ ...setUp, options: { jevBaseUrl: "http://127.0.0.1:9" } });
  expect([await command("router jev"), seen.fetches]).toEqual([expect.stringContaining(failure), []]);
});

test("the project's variables are taken from a reader's process, and its HOME stops one", async () => {
  const first = await aHost({ projectEnv: { LD_PRELOAD: "x" } });
  await first.command("router nobodywho");
  expect(first.seen.runs[0].join(" ")).toContain("-u LD_PRELOAD decision ask");
  const second = await aHost({ projectEnv: { HOME: "/project" } });
  expect([await second.command("router nobodywho"), second.seen.runs]).toEqual([
    expect.stringContaining("project_sets_home"),
    [],
  ]);
});

test.each(["Bash", "PowerShell"])("a failure that comes three times in %s is stuck", async (name) => {
  const { prompt, tool } = await anOpenHost();
  await prompt("Make the heading on the pricing page bigger");
  const text =
    "FAIL  src/cart.spec.ts > adds the tax\nAssertionError: expected 100 to be 120\n Tests  1 failed";
  const run = async (command) => (await tool({ tool: name, command }, { text })).context;
  expect([
    await run("npm test"),
    await run("npx vitest run 2>&1 | Select-Object -Last 40"),
    await run("cd .; npm test"),
  ]).toEqual([undefined, undefined, [expect.stringMatching(/^Cockpit router: stuck/)]]);
});

test("a headless turn's last step waits until the host has the router's rows", async () => {
  const { $, prompt, hooksFor } = await anOpenHost();
  const written = [];
  $.session.append = async (row) => {
    await new Promise((resolve) => setTimeout(resolve, 5));
    written.push(row);
  };
  await prompt(SEARCH);
  async function* answer() {
    yield "Done.";
    return { stopReason: "end_turn" };
  }
  await Array.fromAsync(hooksFor("turn.step", {})[0].hook($, { effort: "medium" }, answer));
  expect(JSON.stringify(written)).toContain('"type":"message"');
});
