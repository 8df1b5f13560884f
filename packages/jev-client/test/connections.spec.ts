import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { bool, createJevClient } from "../src/entries/node.ts";
import { createNodeTransport } from "../src/node.ts";
import { aClient, aPlainServer, errorOf } from "./a-client.ts";
import { startProxyTo } from "./a-proxy.ts";

const REQUEST = { state: "x", questions: { q: bool("Is it?") } };
const ANSWER = '{"answers":{"q":{"type":"noul","noul":1}}}';

test("500 calls at once stay within maxConcurrency, and each gets its own answer", async () => {
  const load = { now: 0, most: 0 };
  async function respond({ state }) {
    load.most = Math.max(load.most, ++load.now);
    await sleep(1);
    load.now--;
    return { answers: { done: state[0] } };
  }
  const { ask } = await aClient({ maxConcurrency: 8 }, { respond });
  const rows = Array.from({ length: 500 }, (_, row) => row / 500);
  const results = await Promise.all(rows.map((row) => ask({ state: [row] })));
  expect([results.map(({ answers }) => answers.done.probability), load.most <= 8, load.most > 1]).toEqual([
    rows,
    true,
    true,
  ]);
});

test("a cancelled call leaves the queue unsent, and a failed one frees its place", async () => {
  const { server, ask } = await aClient({ maxConcurrency: 1 });
  server.enqueue({ status: 400 });
  const controller = new AbortController();
  const calls = [errorOf(ask), errorOf(() => ask({ signal: controller.signal })), ask()];
  controller.abort();
  expect([await Promise.all(calls), server.requests.length]).toMatchObject([
    [{ code: "bad_request" }, { code: "cancelled" }, { model: "jev-test" }],
    2,
  ]);
});

test("calls that pace themselves leave the queue's places to others", async () => {
  const { ask } = await aClient({}, { respond: ({ state }) => (state === "slow" ? { fault: "hang" } : {}) });
  const controller = new AbortController();
  const paced = Array.from({ length: 20 }, () =>
    errorOf(() => ask({ state: "slow", isPaced: true, signal: controller.signal })),
  );
  expect((await ask()).model).toBe("jev-test");
  controller.abort();
  expect((await Promise.all(paced)).map(({ code }) => code)).toEqual(Array(20).fill("cancelled"));
});

test("a connection outlives six idle seconds without a hint from the server", async () => {
  const ports = new Set();
  const { server, url } = await aPlainServer(
    (request, response) => ports.add(request.socket.remotePort) && response.end(ANSWER),
  );
  server.keepAliveTimeout = 0;
  const client = createJevClient({ baseUrl: url, provider: "custom" });
  await client.ask(REQUEST);
  await sleep(6000);
  await client.ask(REQUEST);
  expect(ports.size).toBe(1);
});

test("the proxy variables are honoured, except for loopback", async () => {
  const { server: target } = await aClient();
  const proxy = await startProxyTo(target.url);
  onTestFinished(proxy.close);
  const transport = createNodeTransport({ env: { HTTP_PROXY: proxy.url } });
  for (const baseUrl of ["http://jev.invalid:81", target.url])
    await createJevClient({ baseUrl, provider: "custom", transport }).ask(REQUEST);
  expect([proxy.tunnels, target.requests.length]).toEqual([["jev.invalid:81"], 2]);
});

test("a server that is not there is a connection error with the system's code", async () => {
  const { server, ask } = await aClient({ maxRetries: 0 });
  await server.close();
  expect(await errorOf(ask)).toMatchObject({
    code: "connection",
    retryable: true,
    message: expect.stringContaining("ECONNREFUSED"),
  });
});
