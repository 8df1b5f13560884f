import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished } from "vitest";
import { bool, choice, createJevClient, isJevError, score } from "../src/entries/node.ts";
import { startJevServer } from "../src/testing/index.ts";

export const KEY = "dummy-key-0123456789";
export const STATE = "A private note about order 4711.";
export const QUESTIONS = {
  kind: choice("What is it?", ["bug", "feature", "chore"]),
  risk: score("How risky?", ["low", "medium", "high"]),
  done: bool("Is it done?"),
};

/** Keeps the client's waits instead of sitting through them. The first timer of a call is its deadline. */
export function aHastyClock() {
  const waits = [];
  let hasDeadline = false;
  function after(ms, callback) {
    if (hasDeadline) waits.push(ms) && queueMicrotask(callback);
    hasDeadline = true;
    return () => {};
  }
  return { waits, now: () => Date.UTC(2026, 0, 1), after };
}

export async function aClient(options = {}, serverOptions = {}) {
  const server = await startJevServer(serverOptions);
  onTestFinished(server.close);
  const client = createJevClient({ apiKey: KEY, baseUrl: server.url, ...options });
  return { server, client, ask: (more) => client.ask({ state: STATE, questions: QUESTIONS, ...more }) };
}

export async function errorOf(work) {
  const error = await (async () => work())().then(
    () => "no error",
    (thrown) => thrown,
  );
  expect(error).toSatisfy(isJevError);
  return error;
}

export async function aPlainServer(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}
