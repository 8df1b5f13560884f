import { expect, test } from "vitest";
import { DEFAULT_CONFIG, openGate } from "../src/index.ts";
import { aGate, FAILS } from "./a-gate.ts";

test("an outage is told once, shown while it lasts, and its end is told", async () => {
  const { gate, server, world } = await aGate();
  server.enqueue(FAILS, FAILS, FAILS);
  const seen = [];
  for (const prompt of "abcde") {
    if (prompt === "e") world.now += 60_000;
    seen.push([(await gate.beginPrompt(prompt)).warning, gate.statusLine()]);
  }
  const failing = "Jev Gate: enforce · NOT JUDGING (errors) · gate open";
  expect(seen).toEqual([
    [expect.stringMatching(/not judging.*gate open.*typesafe_http_400/), failing],
    [undefined, failing],
    [undefined, "Jev Gate: enforce · NOT JUDGING (errors, paused) · gate open"],
    [undefined, "Jev Gate: enforce · NOT JUDGING (errors, paused) · gate open"],
    ["Jev Gate is judging again.", "Jev Gate: enforce · pending"],
  ]);
});

test("the refusal of one text is told each time, is no outage, and opens nothing", async () => {
  const { gate, server } = await aGate();
  server.respondWith(() => ({ status: 403, body: "<html>Attention Required!</html>" }));
  for (const prompt of "ab") expect((await gate.beginPrompt(prompt)).warning).toContain("firewall");
  expect(gate.statusLine()).toBe("Jev Gate: enforce · pending");
});

test("observe tells of a missing key: at once with a port for it, and else with the next prompt", async () => {
  const { gate, world, ports, of, configure } = await aGate({ mode: "observe" });
  world.key = undefined;
  await gate.beginPrompt("a");
  await expect.poll(() => of("preflight").length).toBe(1);
  expect((await gate.beginPrompt("b")).warning).toContain("no API key");
  await gate.shutDown();
  const notices = [];
  ports.notify = (text) => notices.push(text);
  configure({ provider: "openrouter" });
  for (const prompt of "cd") await gate.beginPrompt(prompt);
  await gate.shutDown();
  expect([notices, gate.statusLine()]).toEqual([
    [expect.stringContaining("not observed")],
    "Jev Gate: observe · NOT JUDGING (no key)",
  ]);
});

/** A gate on a simulated clock, whose judge takes `delays.probe` or `delays.preflight` ms to reply. */
function aSlowGate(delays) {
  let now = 0;
  const timers = new Set();
  const clock = {
    now: () => now,
    after(ms, callback) {
      const timer = { at: now + ms, callback };
      timers.add(timer);
      return () => timers.delete(timer);
    },
  };
  const complete = ({ prompt }) =>
    new Promise((reply) =>
      clock.after(prompt.includes("connection check") ? delays.probe : delays.preflight, () =>
        reply({ text: '{"probe":"yes"}' }),
      ),
    );
  const config = { ...DEFAULT_CONFIG, mode: "enforce", provider: "host" };
  const ports = { sessionId: () => "s", loadConfig: () => ({ config }), getKey() {}, record() {}, complete };
  const gate = openGate({ ports, clock });
  const settle = () => new Promise(setImmediate);

  async function pass(ms, isDone = () => false) {
    const start = now;
    for (await settle(); now < start + ms && !isDone(); await settle()) {
      now += 100;
      for (const timer of timers) if (timer.at <= now && timers.delete(timer)) timer.callback();
    }
    return now - start;
  }
  function waitFor(prompt) {
    const outcomes = [];
    gate.beginPrompt(prompt).then((outcome) => outcomes.push(outcome));
    return pass(30_000, () => outcomes.length > 0);
  }
  return { gate, pass, waitFor };
}

test("a silent judge costs one long wait, which the status line shows, and is used again once it answers", async () => {
  const delays = { probe: 1e9, preflight: 1e9 };
  const { gate, pass, waitFor } = aSlowGate(delays);
  const first = waitFor("a");
  expect(gate.statusLine()).toBe("Jev Gate: enforce · asking the judge…");
  expect([await first, await waitFor("b"), await waitFor("c")]).toEqual([8000, 1000, 0]);
  await pass(10_000);
  Object.assign(delays, { probe: 200, preflight: 300 });
  expect([await waitFor("d"), gate.statusLine()]).toEqual([500, "Jev Gate: enforce · pending"]);
});

test("a judge that answers probes but not prompts is left alone after two waits", async () => {
  const { waitFor, pass } = aSlowGate({ probe: 100, preflight: 1e9 });
  expect([await waitFor("a"), await waitFor("b"), await waitFor("c")]).toEqual([8000, 8100, 0]);
  await pass(60_000);
  expect(await waitFor("d")).toBe(8100);
});
