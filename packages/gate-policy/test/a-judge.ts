import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { answerChatRequest, answerHostPrompt } from "@evenhand/jev-client/testing";
import { onTestFinished } from "vitest";
import { OMP_GATE_PROFILE, openGate, readConfig } from "../src/index.ts";
import { aStore } from "./a-gate.ts";

/** Picks the first of these labels that it is shown, wherever it stands. */
export const prefers =
  (...wanted) =>
  ({ labels }) =>
    wanted.find((label) => labels.includes(label));
export const picksFirst = ({ labels }) => labels[0];

/** A gate whose scripted model is both the host's and behind a chat server on loopback. */
export async function aJudgedGate(settings, pick, { ports: morePorts, ...options } = {}) {
  const world = { pick, probability: 0.9, reply: undefined, requests: [], connections: 0, keysAsked: [] };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    world.requests.push({ body, key: request.headers.authorization });
    const [status, reply] = world.reply ?? [200, answerChatRequest(body, world.pick, world.probability)];
    response.writeHead(status).end(reply);
  }).listen(0, "127.0.0.1");
  server.on("connection", () => world.connections++);
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const baseUrl = settings.provider === "host" ? undefined : `http://127.0.0.1:${server.address().port}`;
  const config = readConfig(JSON.stringify({ mode: "enforce", fallback: "continue", baseUrl, ...settings }));
  const { receipts, record } = aStore();
  const ports = {
    sessionId: () => "one",
    loadConfig: () => config,
    getKey: (provider) => world.keysAsked.push(provider) && `key-of-${provider}`,
    async complete({ prompt }) {
      world.requests.push({ body: prompt });
      return { text: answerHostPrompt(prompt, world.pick), model: "acme/small" };
    },
    record,
    ...morePorts,
  };
  const gate = openGate({ profile: OMP_GATE_PROFILE, ports, ...options });
  const isOpen = () => gate.checkCall({ name: "write", input: {}, id: "w" }).kind === "allow";
  return { gate, ports, world, receipts, isOpen };
}
