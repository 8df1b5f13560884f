import { expect, test } from "vitest";
import { readRouterSettings } from "../src/index.ts";
import { aRouter } from "./a-router.ts";

const problems = ['"jevUrl" is no option.'];

test.each([
  [{}, { isOnByDefault: true }, "builtin"],
  [{ startMode: "off" }, { isOnByDefault: true }, "off"],
  [{}, { isOnByDefault: true, problems }, "off"],
  [{ startMode: "builtin" }, { problems }, "builtin"],
])("%j from %j starts in %s", (options, source, startMode) => {
  expect(readRouterSettings(options, source)).toMatchObject({ startMode, problems: source.problems ?? [] });
});

test.each([
  [{ jevUrl: "http://localhost" }, '"jevUrl", which is no option'],
  [{ jevBaseUrl: ["http://localhost"] }, "takes a single value"],
  [{ startMode: "off", StartMode: "builtin" }, "twice"],
])("%j is reported, and leaves the options unclear", (options, cause) => {
  expect(readRouterSettings(options)).toMatchObject({
    areUnclear: true,
    problems: [expect.stringContaining(cause)],
  });
});

test.each([{ jev_base_URL: "http://localhost:1" }, { jevProvider: "ollama" }])(
  "a server named by %j is not passed over for `decision`, which would ask TypeSafe",
  (options) => {
    const given = { ...options, routerConfigDir: "~/jev", gateMode: "off", $schema: "x", jevModel: null };
    expect(readRouterSettings(given)).toMatchObject({ problems: [], directJev: expect.any(Object) });
  },
);

test("jev opens no reader while the options are unclear", async () => {
  const opened = [];
  const openReader = async (mode) => void opened.push(mode);
  const { router, command } = await aRouter({ options: {}, openReader });
  router.configure(readRouterSettings({ jevApiKey: "dummy" }, { problems }));
  await router.start();
  expect([await command("jev"), opened]).toEqual([expect.stringContaining("options_unclear"), []]);
});
