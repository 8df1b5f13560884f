import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { answerChatRequest } from "@evenhand/jev-client/testing";
import { expect, onTestFinished, test } from "vitest";
import { parseMode } from "../src/model/mode.ts";
import { FEATURES } from "../src/model/route.ts";
import { openReader } from "../src/readers/index.ts";
import { takeReading } from "../src/reading/poll.ts";
import { readRouterSettings } from "../src/router/settings.ts";
import { runCli } from "./run-cli.ts";

const TASK = "Make the heading a little bigger";
const searches = ({ instructions }) => (instructions.includes("broad search") ? "yes" : "no");

async function aChatServer(pick, reply = (body) => [200, answerChatRequest(body, pick)]) {
  const keys = new Set();
  const server = createServer(async (request, response) => {
    keys.add(request.headers.authorization);
    const [status, body] = reply(await text(request));
    response.writeHead(status).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, keys };
}

async function route({ url }, env) {
  const flags = ["--reader", "chat", "--base-url", url, "--model", "small", "--timeout", "20000", "--json"];
  return JSON.parse((await runCli(["route", ...flags, TASK], { env })).stdout);
}

test("host is another name of haiku", () => {
  expect([parseMode("Host"), readRouterSettings({ startMode: "host" }).startMode]).toEqual([
    "haiku",
    "haiku",
  ]);
});

test("the command reads through a chat server, which never gets TypeSafe's key", async () => {
  const server = await aChatServer(searches);
  expect(await route(server, { TYPESAFE_API_KEY: "typesafe-key" })).toMatchObject({
    route: "scout",
    reading: { provider: "chat", model: "small", calls: 10, agreed: 5 },
  });
  await route(server, { EVENHAND_API_KEY: "own-key" });
  expect([...server.keys]).toEqual([undefined, "Bearer own-key"]);
});

test("a model that always picks the first option is not believed", async () => {
  expect(await route(await aChatServer(({ labels }) => labels[0]))).toMatchObject({
    effect: "silent",
    reading: { agreed: 0, discarded: "orders-disagree" },
  });
});

test("a text that is too long does not count against the reader", async () => {
  const server = await aChatServer(undefined, () => [400, '{"error":"exceeds the available context size"}']);
  expect((await route(server)).reading.failure).toBe("content_refused");
});

test.each([
  [["--reader", "chat"], "needs --base-url"],
  [["--reader", "jev", "--base-url", "http://127.0.0.1:9"], "go with --reader chat"],
])("%j is refused", async (flags, message) => {
  expect(await runCli(["route", ...flags, TASK])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test("a plugin's jevProvider=chat goes to its URL, even beside routerConfigDir", async () => {
  const { url } = await aChatServer(searches);
  const { directJev } = readRouterSettings({
    jevProvider: "Chat",
    jevBaseUrl: url,
    routerConfigDir: "~/jev",
  });
  const { reader, way } = await openReader("jev", {}, { directJev });
  const { features } = await takeReading(reader, FEATURES, TASK);
  expect([reader.provider, way]).toEqual(["chat", { via: "network", origin: url }]);
  expect(features.search).toMatchObject({ answer: "yes", strength: expect.closeTo(0.9) });
});
