import { expect, onTestFinished, test } from "vitest";
import { startJevServer } from "../../jev-client/src/testing/index.ts";
import { startProxyTo } from "../../jev-client/test/a-proxy.ts";
import { readRouterSettings } from "../src/index.ts";
import { openReader } from "../src/readers/index.ts";
import { runCli } from "./run-cli.ts";

const PROMPT = "Make the heading a little bigger";

async function aServer(options) {
  const server = await startJevServer({ needsModel: false, ...options });
  onTestFinished(server.close);
  return { server, keys: () => [...new Set(server.requests.map(({ headers }) => headers.authorization))] };
}

async function askAsPlugin(options) {
  const { reader } = await openReader("jev", {}, { directJev: readRouterSettings(options).directJev });
  return reader.poll({ state: PROMPT, questions: { q: "Is it?" } });
}

test.each([
  ["ollama", undefined],
  ["", "Bearer dummy"],
])("the command, with the provider %j, sends the key %s", async (TYPESAFE_PROVIDER, key) => {
  const { server, keys } = await aServer();
  const env = {
    TYPESAFE_PROVIDER,
    TYPESAFE_BASE_URL: server.url,
    TYPESAFE_API_KEY: "dummy",
    EVENHAND_API_KEY: "other",
  };
  await runCli(["route", "--reader", "jev", "--timeout", "20000", PROMPT], { env });
  expect(keys()).toEqual([key]);
});

test.each([
  ["ollama", undefined, [undefined]],
  ["lm-studio", undefined, [undefined]],
  ["vllm", "dummy", [undefined, "Bearer dummy"]],
  ["custom", undefined, ["Bearer dummy"]],
])("a plugin's key goes to a local server only if it asks: %s", async (jevProvider, apiKey, sent) => {
  const { server, keys } = await aServer({ apiKey });
  const { answers } = await askAsPlugin({ jevProvider, jevBaseUrl: server.url, jevApiKey: "dummy" });
  expect([keys(), answers.q.yesFirst]).toEqual([sent, "yes"]);
});

test("an answer with little of the model's probability on its labels is none", async () => {
  const { server } = await aServer({ respond: () => ({ labelMass: { q: 0.3 } }) });
  expect(await askAsPlugin({ jevProvider: "vllm", jevBaseUrl: server.url })).toMatchObject({
    answers: { q: { yesFirst: null } },
    failure: "malformed_reply",
  });
});

test.each([
  [["jev"], "socks4", "(proxy_invalid). HTTPS_PROXY"],
  [["jev"], "http", "(proxy_login). The proxy wants"],
  [["chat", "--base-url", "https://jev.invalid"], "http", "(proxy_login). The proxy wants"],
])("--reader %j names what is wrong with a %s proxy", async (reader, scheme, cause) => {
  const proxy = await startProxyTo(undefined, { login: "a:b" });
  onTestFinished(proxy.close);
  const env = { TYPESAFE_BASE_URL: "https://jev.invalid", HTTPS_PROXY: `${scheme}://${proxy.address}` };
  const { stderr } = await runCli(["route", "--timeout", "20000", "--reader", ...reader, PROMPT], { env });
  expect(stderr).toContain(cause);
});
