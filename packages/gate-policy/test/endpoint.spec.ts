import { expect, onTestFinished, test, vi } from "vitest";
import { openGate, readConfig } from "../src/index.ts";
import { aCommand } from "./a-command.ts";
import { BOOL } from "./a-gate.ts";

const LOCAL = "http://127.0.0.1:9000";
const file = (more) => JSON.stringify({ mode: "enforce", fallback: "continue", ...more });

/** The origins that a prompt and a judgment would go to. The transport is a stand-in, so nothing leaves. */
async function originsWith(text, more) {
  const origins = new Set();
  const transport = async ({ url }) =>
    origins.add(new URL(url).origin) && { status: 400, headers: {}, body: "" };
  const gate = openGate({
    ports: { loadConfig: () => readConfig(text), getKey: () => "key", transport, ...more },
  });
  await gate.beginPrompt("Private");
  await gate.judge(BOOL);
  return [...origins];
}

test.each([
  ...["url", "URL", "endpoint", "api_base", "apiUrl", "base-url", "baseUri", "bseUrl"].map((key) => ({
    [key]: LOCAL,
  })),
  ...["provder", "providers", "Provider", "porvider"].map((key) => ({ [key]: "host" })),
  ...[
    { host: "gpu-box" },
    { port: 8080 },
    { backend: "mine" },
    { local: true },
    { use: "ollama" },
    { via: "chat" },
  ],
  { jev: { baseUrl: LOCAL } },
  { target: "localhost:9000", provider: "openrouter" },
  { provider: "olama" },
  { baseUrl: "127.0.0.1:9000", provider: "typesafe" },
])("%j sends nothing, and names the key", async (stray) => {
  const text = file(stray);
  expect([readConfig(text).problem, await originsWith(text)]).toEqual([
    expect.stringContaining(`"${Object.keys(stray)[0]}"`),
    [],
  ]);
});

test.each([
  { note: "moved from ollama" },
  { $schema: "https://example.com/schema.json" },
  { owner: "me", version: 2, timeoutMs: 5, reportEvery: 3, database: "main", tags: ["a"], strict: false },
])("%j says nothing of the judge, and is ignored", (more) => {
  expect(readConfig(file(more))).toEqual({ ...readConfig(file()), ignoredKeys: Object.keys(more) });
});

test("neither a variable nor a model that the host could lend moves the default judge", async () => {
  vi.stubEnv("TYPESAFE_BASE_URL", LOCAL);
  onTestFinished(() => vi.unstubAllEnvs());
  const complete = vi.fn();
  expect([await originsWith(file(), { complete }), complete.mock.calls]).toEqual([
    ["https://api.typesafe.ai"],
    [],
  ]);
});

test("a new provider inherits no URL, and a URL replaces none", async () => {
  const { run, world } = await aCommand({ mode: "off", provider: "ollama" });
  await run("provider none");
  expect(JSON.parse(world.text)).toEqual({ mode: "off", fallback: "continue", provider: "none" });
  await run(`baseUrl ${LOCAL}`);
  expect(JSON.parse(world.text)).toEqual({ mode: "off", fallback: "continue", baseUrl: LOCAL });
});
