import { expect, test } from "vitest";
import { completeGateCommand, readConfig } from "../src/index.ts";
import { aCommand } from "./a-command.ts";

/** Answers each dialog with the next reply. `true` takes the option that is preselected. */
function someDialogs(...replies) {
  const shown = [];
  const select = async (title, options, initialIndex) => {
    shown.push([title, ...options.map(({ label }) => label)]);
    const reply = replies.shift();
    return reply === true ? options[initialIndex].label : reply;
  };
  return {
    shown,
    dialogs: { mostOptions: 5, select, input: async () => replies.shift(), confirm: async () => false },
  };
}

test.each([
  ["scope changes", { scope: "changes" }],
  ["threshold .7", { threshold: 0.7 }],
  ["both-orders ON", { bothOrders: true }],
  ["set bothOrders=true", { bothOrders: true }],
  ["fallback block", { fallback: "block" }],
  ["Guide BLOCK", { mode: "guide", fallback: "block" }],
  ["mode guide", { mode: "guide" }],
  ['model "Jev-1"', { model: "Jev-1" }],
  ["threshold default", { threshold: 0.5 }],
  [
    "observe block scope wide bothOrders on",
    { mode: "observe", fallback: "block", scope: "wide", bothOrders: true },
  ],
])("%s changes that, and nothing else", async (args, expected) => {
  const { run, world } = await aCommand({ threshold: 0.9 });
  const before = readConfig(world.text).config;
  expect((await run(args)).level).toBe("info");
  expect(readConfig(world.text).config).toEqual({ ...before, ...expected });
});

test.each([
  ["scope", "changes|core|wide"],
  ["scope all", "changes|core|wide"],
  ["model", "NAME"],
  ["threshold 7", "0 to 1"],
  ["threshold 0,7", "0..1"],
  ["bothOrders constructor", "on|off"],
  ["baseUrl localhost:8080", "starts with https://"],
  ["provider chat", "provider chat baseUrl URL"],
  ["mode default", "protect|off|observe"],
  ["scope wide colour red", "Usage"],
  ["enfroce", "Usage"],
  ["enforce blok", "Usage"],
])("%s is refused, with the cause", async (args, cause) => {
  const { run, world } = await aCommand();
  const before = world.text;
  expect([await run(args), world.text]).toEqual([
    { level: "error", text: expect.stringContaining(cause) },
    before,
  ]);
});

test("one setting does not repair a damaged config into a mode that nobody chose", async () => {
  const { run, world } = await aCommand({ mode: "gide" });
  const before = world.text;
  expect([(await run("scope wide")).text, world.text]).toEqual([
    expect.stringContaining('"mode" must be one of'),
    before,
  ]);
});

test("help is no error, and names every word that completes", async () => {
  const { run } = await aCommand();
  const { level, text } = await run("help");
  const words = ["", "scope ", "provider "].flatMap(completeGateCommand).map(({ label }) => label);
  expect([level, words.includes("host"), words.filter((word) => !text.includes(word))]).toEqual([
    "info",
    true,
    [],
  ]);
});

async function aFirstRun() {
  const made = await aCommand();
  Object.assign(made.world, { text: undefined, key: undefined });
  made.ports.complete = async () => ({ failure: "connection" });
  return made;
}

test("a first run offers scope changes first, then the judges that need no key", async () => {
  const { run, world } = await aFirstRun();
  const { shown, dialogs } = someDialogs("enforce", true, true, true);
  await run("", { dialogs });
  expect(shown.slice(2).map(([, ...labels]) => labels)).toEqual([
    ["changes", "core", "wide"],
    ["host", "chat", "add a key later"],
  ]);
  expect(JSON.parse(world.text)).toEqual({
    mode: "enforce",
    fallback: "continue",
    scope: "changes",
    provider: "host",
  });
});

test("observe takes two dialogs, and chat asks for its address", async () => {
  const { run, world, server } = await aFirstRun();
  const { shown, dialogs } = someDialogs("observe", "chat", ` ${server.url} `, "");
  await run("", { dialogs });
  expect([shown.length, JSON.parse(world.text)]).toEqual([
    2,
    { mode: "observe", fallback: "continue", provider: "chat", baseUrl: server.url },
  ]);
});

test("the provider is never switched unasked", async () => {
  const { run, world } = await aFirstRun();
  expect([await run("", someDialogs("observe", undefined)), world.text]).toEqual([undefined, undefined]);
  await run("", someDialogs("observe", "add a key later"));
  expect((await run("guide")).text).toMatch(/provider host: .*\n.*provider chat/);
  expect(JSON.parse(world.text)).toEqual({ mode: "guide", fallback: "continue" });
});

test("a host that cannot lend its model does not offer it", async () => {
  const { run, world } = await aCommand();
  world.key = undefined;
  const { shown, dialogs } = someDialogs("guide", true, undefined);
  await run("", { dialogs });
  expect(shown[2].slice(1)).toEqual(["chat", "add a key later"]);
});

test.each(["summary all", "sk-dummy-1234", "set"])(
  "%s gets the usage, and no guess or echo",
  async (args) => {
    const { run } = await aCommand();
    expect((await run(args)).text).toMatch(/^Usage: [^\n]*<value>]$/);
  },
);

test.each(["Status", "SUMMARY", "Help"])("%s is read in any case", async (args) => {
  const { run } = await aCommand();
  expect(await run(args)).toEqual(await run(args.toLowerCase()));
});

test("an address that is no URL is asked for again, and the other answers are kept", async () => {
  const { run, world, server } = await aFirstRun();
  await run("", someDialogs("observe", "chat", new URL(server.url).host, server.url, ""));
  expect(JSON.parse(world.text)).toMatchObject({ mode: "observe", baseUrl: server.url });
});

test("a wrong address is not also called a missing one", async () => {
  const { run } = await aCommand();
  const { level, text } = await run("provider chat baseUrl nowhere");
  expect([level, text.includes("starts with"), text.includes("needs a")]).toEqual(["error", true, false]);
});

test.each([
  ["enforce sc", ["enforce scope"]],
  ["enforce scope c", ["enforce scope changes", "enforce scope core"]],
  ["enforce block scope changes provider h", ["enforce block scope changes provider host"]],
  ["enforce scope changes", []],
  ["enforce scope changes ", []],
  ["enforce model s", []],
  ["summary s", []],
])("%j completes to %j", (typed, expected) => {
  expect(completeGateCommand(typed).map(({ value }) => value)).toEqual(expected);
});
