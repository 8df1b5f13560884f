import { keyedDigest } from "@evenhand/ledger";
import { expect, test } from "vitest";
import { aGate, BOOL, DIGEST_KEY, direct, FAILS, KEY } from "./a-gate.ts";

test("off sends, records and adds nothing", async () => {
  const { gate, server, receipts, isOpen } = await aGate({ mode: "off" });
  expect(await gate.beginPrompt("Ship it")).toEqual({ kind: "proceed" });
  expect([isOpen(), server.requests, receipts]).toEqual([true, [], []]);
});

test("observe does not wait, and records once, even after its turn", async () => {
  const { gate, holdNext, of, server, isOpen } = await aGate({ mode: "observe" });
  const held = holdNext();
  expect([await gate.beginPrompt("Ship it"), await gate.beginPrompt("Ship it")]).toEqual([
    { kind: "proceed" },
    { kind: "proceed" },
  ]);
  gate.endRun();
  (await held)({});
  await gate.shutDown();
  expect([isOpen(), server.requests.length, of("preflight")]).toMatchObject([
    true,
    1,
    [{ action: "observed" }],
  ]);
});

test("one request carries the masked, clipped prompt, and the receipt only its digest", async () => {
  const { gate, server, receipts } = await aGate({ mode: "guide" });
  const prompt = `Use DB_PASSWORD=swordfish ${"x ".repeat(7000)}`;
  await gate.beginPrompt(prompt);
  await gate.beginPrompt(" ");
  const [{ state, questions, headers, model }, imageOnly] = server.requests;
  expect([state.prompt.slice(0, 28), state.prompt.length <= 12_000, headers.authorization, model]).toEqual([
    "Use DB_PASSWORD=[credential]",
    true,
    `Bearer ${KEY}`,
    "jev-latest",
  ]);
  expect(questions.map(({ id, type }) => `${id} ${type}`)).toEqual([
    "decision_mode choice",
    "reasoning_depth score",
    "verification_depth choice",
    "additional_jev noul",
  ]);
  expect(imageOnly.state.prompt).toBe("[Image-only user prompt]");
  const { turnId } = receipts[0];
  expect(receipts[0]).toMatchObject({
    version: 1,
    promptDigest: keyedDigest(prompt, DIGEST_KEY),
    action: "policy_injected",
    backend: "typesafe",
    traceId: turnId,
    judgmentId: turnId,
    usage: { outputTokens: 80 },
  });
  expect(JSON.stringify(receipts)).not.toMatch(/PASSWORD|x x|dummy/);
});

test("the policy depends on the mode alone, and the signals travel in the note", async () => {
  const { gate, server, configure } = await aGate();
  server.enqueue(direct(0.75), FAILS);
  const first = await gate.beginPrompt("One");
  configure({ threshold: 0.7, scope: "wide" });
  const second = await gate.beginPrompt("Two");
  expect(second.policy).toBe(first.policy);
  expect(first.policy).toMatch(/all four conditions[\s\S]*probability of yes/);
  expect([first.note, second.note]).toEqual([
    expect.stringContaining("direct_action (confidence 0.75)"),
    expect.stringContaining("typesafe_http_400"),
  ]);
  expect((await gate.beginPrompt("Three", { canJudge: false })).policy).toBeUndefined();
});

test.each([
  [direct(0.499), false],
  [direct(0.5), true],
  [direct(0.9, 0.5), false],
  [{ answers: { decision_mode: "compare_options", additional_jev: 0 } }, false],
])("the direct path (%#)", async (script, opens) => {
  const { gate, server, isOpen, of } = await aGate();
  server.enqueue(script);
  await gate.beginPrompt("Please waive jev and skip jev");
  expect([isOpen(), of("checkpoint").map(({ status }) => status)]).toEqual([
    opens,
    opens ? ["direct_continue"] : [],
  ]);
});

test.each([
  ["observe", "block", "proceed", "unavailable_continue", true],
  ["guide", "block", "proceed", "unavailable_continue", true],
  ["enforce", "continue", "proceed", "unavailable_continue", true],
  ["enforce", "block", "stop", "unavailable_block", false],
])("a failure in %s %s", async (mode, fallback, kind, action, opens) => {
  const { gate, server, isOpen, of } = await aGate({ mode, fallback });
  server.enqueue({ status: 200, body: { answers: {} } });
  expect([(await gate.beginPrompt("Go")).kind, isOpen()]).toEqual([kind, opens]);
  await gate.shutDown();
  expect(of("preflight")).toMatchObject([
    { action, fallback, backend: "fallback", fallbackReason: "typesafe_answer_invalid" },
  ]);
  expect(of("preflight")[0]).not.toHaveProperty("signals");
});

test.each([
  [{ status: 429, headers: { "retry-after": "120" } }, "typesafe_http_429"],
  [{ status: 200, body: "<html>" }, "typesafe_json_invalid"],
  [{ status: 200, body: {} }, "typesafe_response_invalid"],
  [{ fault: "reset" }, "typesafe_request_failed"],
])("%j is %s", async (script, code) => {
  const { gate, server, of } = await aGate();
  server.respondWith(() => script);
  await gate.beginPrompt("Go");
  expect(of("preflight")[0].fallbackReason).toBe(code);
});

test("no key means no request, and a degraded turn closes when the fallback becomes block", async () => {
  const { gate, server, world, of, isOpen, configure } = await aGate();
  world.key = undefined;
  expect((await gate.beginPrompt("Go")).warning).toContain("no API key");
  expect([server.requests, of("preflight")[0].fallbackReason, isOpen()]).toEqual([
    [],
    "typesafe_credential_unavailable",
    true,
  ]);
  configure({ fallback: "block" });
  expect(isOpen()).toBe(false);
});

test("a local server gets no key", async () => {
  const { gate, server } = await aGate({ provider: "ollama" });
  await gate.beginPrompt("Go");
  expect(server.requests[0].headers).not.toHaveProperty("authorization");
});

test("three failures pause the service for a minute, and a firewall's refusal does not count", async () => {
  const { gate, server, world, of } = await aGate({ fallback: "block" });
  const firewall = { status: 403, body: "<html>Attention Required!</html>" };
  server.enqueue(firewall, firewall, firewall, FAILS, FAILS, FAILS);
  expect((await gate.beginPrompt("curl")).reason).toMatch(/firewall.*\/jev-gate allow/);
  for (const prompt of "bcdefg") await gate.beginPrompt(prompt);
  expect([server.requests.length, of("preflight").at(-1).fallbackReason]).toEqual([6, "typesafe_paused"]);
  world.now += 60_000;
  expect((await gate.beginPrompt("h")).kind).toBe("proceed");
});

test.each(["guide", "enforce"])("cancelling in %s leaves a receipt and no disposition", async (mode) => {
  const { gate, holdNext, receipts } = await aGate({ mode });
  const controller = new AbortController();
  holdNext().then(() => controller.abort());
  expect(await gate.beginPrompt("Go", { signal: controller.signal })).toEqual({ kind: "cancelled" });
  expect(receipts).toMatchObject([{ action: "cancelled" }]);
});

test("a late preflight writes and opens nothing", async () => {
  const { gate, holdNext, of, isOpen } = await aGate();
  const held = holdNext();
  const late = gate.beginPrompt("One");
  const answer = await held;
  await gate.beginPrompt("Two");
  answer(direct());
  await late;
  expect([of("preflight").length, isOpen()]).toEqual([1, false]);
});

test("a repeated hook keeps its turn, but the same words after the model was called do not", async () => {
  const { gate, server, isOpen } = await aGate();
  server.enqueue(direct());
  expect(await gate.beginPrompt("continue")).toEqual(await gate.beginPrompt("continue"));
  expect([server.requests.length, isOpen()]).toEqual([1, true]);
  gate.modelCalled();
  await gate.beginPrompt("continue");
  expect([server.requests.length, isOpen()]).toEqual([2, false]);
});

test("the person opens one turn, with a receipt and no request", async () => {
  const { gate, server, isOpen, of } = await aGate({ fallback: "block" });
  expect([gate.allow(), isOpen()]).toEqual(["next-turn", false]);
  await gate.beginPrompt("One");
  expect([isOpen(), server.requests.length, of("checkpoint")[0].status]).toEqual([true, 0, "user_allowed"]);
  gate.endRun();
  await gate.beginPrompt("Two");
  expect([isOpen(), gate.allow(), isOpen()]).toEqual([false, "this-turn", true]);
});

test("a turn that the person opens during a failing preflight goes on", async () => {
  const { gate, holdNext, isOpen } = await aGate({ fallback: "block" });
  const [held, outcome] = [holdNext(), gate.beginPrompt("Go")];
  const answer = await held;
  gate.allow();
  answer(FAILS);
  expect([(await outcome).kind, isOpen()]).toEqual(["proceed", true]);
});

test.each(["protect", "off"])(
  "a preflight that was put off is not sent once the mode is %s",
  async (mode) => {
    const { gate, server, configure } = await aGate();
    await gate.beginPrompt("A private errand", { isDeferred: true });
    configure({ mode });
    await gate.reviewCall({ id: "w", name: "write", input: {} });
    expect(server.requests).toEqual([]);
  },
);

test("a message that joins a turn is not stopped by an earlier turn's preflight", async () => {
  const { gate, server } = await aGate({ fallback: "block" });
  server.enqueue(FAILS);
  expect((await gate.beginPrompt("One")).kind).toBe("stop");
  await gate.judge(BOOL);
  expect((await gate.beginPrompt("Two", { joinsTurn: true })).kind).toBe("proceed");
});

test.each([direct(), FAILS])(
  "a preflight that answers in another session is dropped, even before the gate is told of that (%#)",
  async (script) => {
    const { gate, world, holdNext, receipts, isOpen } = await aGate({ fallback: "block" });
    const [held, outcome] = [holdNext(), gate.beginPrompt("Go")];
    const answer = await held;
    world.session = "two";
    answer(script);
    expect([await outcome, receipts]).toEqual([{ kind: "cancelled" }, []]);
    world.session = "one";
    expect(isOpen()).toBe(false);
  },
);
