import { createNodeTransport } from "@evenhand/jev-client/node";
import { startJevServer } from "@evenhand/jev-client/testing";
import { expect, onTestFinished } from "vitest";
import { OMP_GATE_PROFILE, openGate, readConfig, receiptFormat } from "../src/index.ts";

export const KEY = "dummy-key-1234";
export const DIGEST_KEY = "ab".repeat(32);
export const BOOL = {
  checkpoint: "risk",
  kind: "bool",
  state: " Secret evidence. ",
  question: "Is the hidden thing safe?",
};
export const CHOICE = { ...BOOL, kind: "choice", labels: ["a", "b"] };
export const SCORE = { ...BOOL, kind: "score", labels: ["low", "mid", "high"] };

export const direct = (confidence = 0.9, later = 0.1) => ({
  answers: { decision_mode: { value: "direct_action", confidence }, additional_jev: later },
});
export const decides = (value, confidence) => ({ answers: { decision: { value, confidence } } });
export const FAILS = { status: 400, body: "{}" };

/** A gate does not check its own receipts, so every test does. */
export function aStore() {
  const [receipts, issued] = [[], []];
  onTestFinished(() =>
    expect(issued.filter(({ subagent, ...receipt }) => !receiptFormat.read(receipt).ok)).toEqual([]),
  );
  return { receipts, record: (receipt) => issued.push(receipt) && receipts.push(receipt) };
}

/**
 * A real gate and client against the loopback server, whose unscripted preflight leaves the gate closed.
 */
export async function aGate(settings = {}, options = { profile: OMP_GATE_PROFILE }, morePorts = {}) {
  const server = await startJevServer();
  onTestFinished(() => server.close());
  const world = { session: "one", key: KEY, now: 1e12, text: "" };
  const configure = (more) => {
    world.text = JSON.stringify({
      mode: "enforce",
      fallback: "continue",
      provider: "typesafe",
      baseUrl: server.url,
      ...settings,
      ...more,
    });
  };
  configure();
  const { receipts, record } = aStore();
  const clock = {
    now: () => world.now,
    after(ms, callback) {
      const timer = setTimeout(callback, ms);
      return () => clearTimeout(timer);
    },
  };
  const send = createNodeTransport({ env: {} });
  const host = {
    // Whatever a config under test names, nothing goes anywhere else.
    transport: (request) =>
      request.url.startsWith(`${server.url}/`) ? send(request) : Promise.reject(new Error("elsewhere")),
    sessionId: () => world.session,
    loadConfig: () => readConfig(world.text),
    getKey: () => world.key,
    digestKey: () => DIGEST_KEY,
    record,
    ...morePorts,
  };
  const open = (more) => openGate({ ports: host, clock, ...options, ...more });
  const gate = open();
  const check = (name = "write", input = {}, id = "w") => gate.checkCall({ name, input, id });
  const of = (kind) => receipts.filter(({ customType }) => customType === `omp-jev-gate-${kind}-v1`);

  /** Holds the next request. Resolves, once it has arrived, to the function that answers it. */
  const holdNext = () =>
    new Promise((arrived) =>
      server.respondWith(() => {
        server.respondWith(() => ({}));
        return new Promise((answer) => arrived(answer));
      }),
    );
  return {
    gate,
    open,
    ports: host,
    server,
    world,
    receipts,
    configure,
    check,
    of,
    holdNext,
    isOpen: () => check().kind === "allow",
  };
}
