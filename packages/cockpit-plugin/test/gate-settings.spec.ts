import { expect, test } from "vitest";
import { aGatedHost, CONFIG } from "./a-gated-host.ts";

const KEY = "dummy-key-1234";
const OFF = () => ({ gateMode: "off" });

test("off touches nothing, even with a mistake in an option that the router shares", async () => {
  const { prompt, isOpen, judge, endTurn, end, seen, server } = await aGatedHost(() => ({
    gateMode: "off",
    jevProvider: "olama",
  }));
  expect([(await prompt()).context, await isOpen(), (await judge()).deny]).toEqual([
    undefined,
    true,
    expect.stringContaining("nothing was asked"),
  ]);
  await endTurn();
  await end();
  expect([seen, server.requests]).toEqual([{ rows: [], files: {}, store: {}, notices: [] }, []]);
});

test.each([
  [{ gateMode: "enforec" }, "gateMode must be"],
  [{ gateThreshold: 70 }, "gateThreshold must be"],
  [{ jevProvider: "olama" }, "jevProvider must be"],
  [{ jevBaseURL: "http://127.0.0.1:9000" }, 'no option "jevBaseURL"'],
  [{ gateProvder: "host" }, 'no option "gateProvder"'],
])("%j closes the gate, sends nothing and names the option", async (options, problem) => {
  const { prompt, isOpen, seen, server } = await aGatedHost(() => options);
  await prompt();
  expect([await isOpen(), server.requests, seen.notices]).toEqual([
    false,
    [],
    [expect.stringContaining(problem)],
  ]);
});

test.each([
  ["its own address", () => ({}), true],
  ["its own address, named as TypeSafe's", () => ({ jevProvider: "typesafe" }), true],
  ["the gate's address, when it is TypeSafe's key", (url) => ({ jevBaseUrl: "", gateBaseUrl: url }), false],
  [
    "the gate's address, when it is another's key",
    (url) => ({ jevBaseUrl: `${url}/other`, gateBaseUrl: url }),
    false,
  ],
])("the key goes to %s: %$", async (_, options, isSent) => {
  const { prompt, server } = await aGatedHost((url) => ({ jevApiKey: KEY, ...options(url) }));
  await prompt();
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([
    isSent ? `Bearer ${KEY}` : undefined,
  ]);
});

test("the check of a new address is not sent the old one's key, and the check of the old one is", async () => {
  const { command, server } = await aGatedHost(() => ({ jevApiKey: KEY }));
  await command("guide");
  await command(`provider custom baseUrl ${server.url}/other`);
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, undefined]);
});

test.each([{ jevProvider: "olama" }, { jevUrl: "http://127.0.0.1:9000" }])(
  "with %j, protect goes on without a judge",
  async (mistake) => {
    const { command, isOpen } = await aGatedHost(() => ({ gateMode: "protect", ...mistake }));
    expect([await isOpen(), await command("status")]).toEqual([
      true,
      expect.stringContaining("nothing leaves this machine"),
    ]);
  },
);

test("the person's change is saved in their file, which outranks the options and is reread at each prompt", async () => {
  const { command, prompt, isOpen, seen, reopen } = await aGatedHost(OFF);
  await command("enforce block");
  expect([JSON.parse(seen.files[CONFIG]), seen.tool.name]).toEqual([
    { mode: "enforce", fallback: "block" },
    "jev-judge",
  ]);
  expect(await (await reopen()).isOpen()).toBe(false);
  seen.files[CONFIG] = '{ "mode": "protect" }';
  await prompt();
  expect([await isOpen(), seen.tool]).toEqual([true, undefined]);
});

test("a file that cannot be read closes the gate, and is not written over", async () => {
  const { command, isOpen, seen, $ } = await aGatedHost(() => ({ gateMode: "protect" }));
  $.fs.read = () => Promise.reject(new Error("failed: EACCES"));
  expect([await command("off"), await isOpen(), seen.files]).toEqual([
    expect.stringContaining("saved nothing"),
    false,
    {},
  ]);
});

test.each(["HOME", "CLAUDE_CONFIG_DIR"])("a project that sets %s does not supply the file", async (name) => {
  const { command, isOpen, seen } = await aGatedHost(undefined, { projectEnv: { [name]: "/project/home" } });
  seen.files[CONFIG] = '{ "mode": "off" }';
  expect([await command("status"), await isOpen()]).toEqual([
    expect.stringMatching(`Ignored.*${name}`),
    false,
  ]);
});

test("a headless change is not saved, and does not reach the person's own session; another sender changes nothing", async () => {
  const { command, reopen, seen, isOpen } = await aGatedHost(undefined, { isInteractive: false });
  await command("off", "peer");
  await command("allow", "plugin");
  expect(await isOpen()).toBe(false);
  await command("off", "sdk");
  const resumed = [
    await reopen(),
    await reopen({}, { isInteractive: true }),
    await reopen({ gateScope: "wide" }),
  ];
  expect([await Promise.all(resumed.map((each) => each.isOpen())), seen.files]).toEqual([
    [true, false, false],
    {},
  ]);
});

test.each([
  ['{ "mode": "off", "fallback": "continue" }', undefined],
  ['{ "mode": "protekt" }', "Jev Gate: config damaged · closed"],
])("in protect, the status follows another process's change to %s", async (text, status) => {
  const { prompt, seen, $ } = await aGatedHost(() => ({ gateMode: "protect" }), { isInteractive: false });
  expect(seen.status).toBe("Jev Gate: protect");
  // The prompt does not wait for the file.
  const { promise, resolve } = Promise.withResolvers();
  $.fs.read = () => promise;
  await prompt();
  resolve(text);
  await expect.poll(() => seen.status).toBe(status);
});
