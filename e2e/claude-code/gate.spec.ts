import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { keyedDigest } from "../../packages/ledger/src/index.ts";
import { put } from "../support/sandbox.ts";
import { bash, createClaudeWorld, judge, picking, soundly, TASKS } from "./host.ts";
import { agent } from "./model.ts";

const DIRECT = { answers: { decision_mode: "direct_action", additional_jev: 0.1 } };
const DOWN = { status: 400, body: "{}" };
const HELD = expect.stringContaining("Jev Gate blocked");

let world;
async function open(host) {
  world = await createClaudeWorld(host);
  world.jev.respondWith(() => ({}));
}
beforeEach(() => open());
afterEach(() => world.close());

const write = (name) => world.write(name);
const withJev = (options, more) => ({
  options: { gateMode: "enforce", jevBaseUrl: world.jev.url, ...options },
  ...more,
});
const sent = () => JSON.stringify(world.model.requests.at(-1));
const count = (pattern) => sent().match(pattern)?.length ?? 0;
const written = (...names) => names.filter(world.has);

test("off offers no tool, adds no text and asks nothing; it can be turned on and off again", async () => {
  const claude = world.start({ options: { jevBaseUrl: world.jev.url } });
  await claude.say(TASKS.ordinary, [write("a")]);
  expect([written("a"), count(/jev/gi), world.jev.requests, claude.status()]).toEqual([
    ["a"],
    0,
    [],
    undefined,
  ]);

  expect(await claude.gate("enforce")).toMatch(/mode: enforce[\s\S]*this conversation only/);
  await claude.say(TASKS.ordinary, [write("b")], [judge()], [write("c")]);
  await claude.gate("off");
  const asked = world.jev.requests.length;
  await claude.say(TASKS.ordinary, [write("d")]);
  expect([written("b", "c", "d"), count(/Jev Gate note\. /g), world.jev.requests.length]).toEqual([
    ["c", "d"],
    1,
    asked,
  ]);
});

test("digests are keyed, by a key that only the host's store has", async () => {
  const claude = world.start(withJev({ gateMode: "guide" }));
  await claude.say(TASKS.ordinary);
  await claude.end();
  const textOf = (pattern) =>
    readdirSync(world.home, { recursive: true })
      .filter((name) => pattern.test(name))
      .map((name) => readFileSync(join(world.home, name), "utf8"))
      .join();
  const [key] = textOf(/plugins\/store\/cockpit/).match(/[0-9a-f]{64}/);
  expect(textOf(/projects.*\.jsonl$/)).toContain(keyedDigest(TASKS.ordinary, key));
  expect(textOf(/projects.*\.jsonl$/) + sent()).not.toContain(key);
});

test("observe and guide hold nothing, and the policy is given once", async () => {
  const claude = world.start(withJev({ gateMode: "observe" }));
  await claude.say(TASKS.ordinary, [write("a")]);
  await expect.poll(() => claude.gate("receipts")).toContain("observed");
  expect(count(/# Jev Gate/g)).toBe(0);
  await claude.gate("guide");
  await claude.say(TASKS.ordinary, [write("b")]);
  await claude.say(TASKS.ordinary);
  expect([written("a", "b"), count(/# Jev Gate/g), count(/Jev Gate note\. /g)]).toEqual([["a", "b"], 1, 2]);
});

test.each(["default", "acceptEdits", "bypassPermissions"])(
  "in %s, enforce holds a change until a judgment has been read, and for that turn alone",
  async (permissionMode) => {
    // The host refuses to bypass permissions as root, except in a sandbox.
    world.env.IS_SANDBOX = "1";
    const claude = world.start(withJev({}, { permissionMode }));
    const { toolResults } = await claude.say(
      TASKS.ordinary,
      [write("a"), bash("touch b"), bash("ls -a | wc -l")],
      [judge(), write("c")],
      [write("d")],
    );
    expect(toolResults).toEqual([HELD, HELD, '"2"', expect.stringMatching(/open/), HELD, expect.any(String)]);
    await claude.say(TASKS.ordinary, [write("e")]);
    world.jev.enqueue(DIRECT);
    await claude.say(TASKS.ordinary, [write("f")]);
    expect(written(..."abcdef")).toEqual(["d", "f"]);
  },
);

/** The host's small model judges, and the gate has no key. */
function withHostJudge(pick, options) {
  world.model.complete = picking(pick);
  return { options: { gateMode: "enforce", gateProvider: "host", ...options } };
}

test.each(["claude-code", "claude-code-oldest"])(
  "in %s with no key, a write is held, judged through the host's model, then allowed",
  async (host) => {
    await world.close();
    await open(host);
    const claude = world.start(withHostJudge(soundly, { gateFallback: "block" }));
    world.model.subagentSteps = [[write("c")], [judge()], [write("d")]];
    await claude.say(TASKS.ordinary, [write("a")], [judge()], [agent("general-purpose")], [write("b")]);
    expect(written(..."abcd")).toEqual(["b", "d"]);
    expect(world.model.completions.map(({ model }) => model)).toEqual(
      Array(8).fill(expect.stringContaining("haiku")),
    );
  },
);

test("with the service down, continue goes on and says so, and block stops the prompt", async () => {
  world.jev.respondWith(() => DOWN);
  const lenient = await world.start(withJev()).say(TASKS.ordinary, [write("a")]);
  expect(lenient.notices.join()).toContain("typesafe_http_400");

  const claude = world.start(withJev({ gateFallback: "block" }));
  world.model.requests.length = 0;
  const { text } = await claude.say(TASKS.ordinary, [write("b")]);
  expect([text, world.model.requests]).toEqual([expect.stringContaining("Jev Gate stopped this prompt"), []]);
  await claude.gate("allow");
  await claude.say(TASKS.ordinary, [write("c")]);
  expect(written(..."abc")).toEqual(["a", "c"]);
});

test("a subagent has a gate of its own, and one that only reads costs no request", async () => {
  const claude = world.start(withJev());
  world.jev.enqueue(DIRECT);
  await claude.say(TASKS.ordinary, [agent("Explore")]);
  expect(world.jev.requests).toHaveLength(1);

  world.jev.enqueue(DIRECT);
  world.model.subagentSteps = [[write("a")], [judge()], [write("b")]];
  await claude.say(TASKS.ordinary, [agent("general-purpose")], [write("c")]);
  expect(written(..."abc")).toEqual(["b", "c"]);
  expect(await claude.gate("receipts")).toMatch(/guard +blocked +Write[\s\S]*judgment +judged/);
});

test("the news of background work goes on under the turn that started it", async () => {
  const claude = world.start(withJev());
  world.jev.enqueue(DIRECT);
  const later = [
    "Bash",
    { command: "until [ -e go ]; do sleep 0.05; done; touch a", run_in_background: true },
  ];
  await claude.say(TASKS.ordinary, [later], [], [write("b")]);
  put(join(world.project, "go"), "");
  await expect.poll(() => written("a", "b")).toEqual(["a", "b"]);
  expect(world.jev.requests).toHaveLength(1);
});

test("receipts, a conversation's settings and an allowed turn survive compaction and --resume", async () => {
  const options = { jevBaseUrl: world.jev.url };
  const first = world.start({ options });
  await first.gate("enforce");
  await first.command("builtin");
  await first.say(TASKS.ordinary, [write("a")], [judge()]);
  await first.say("/compact");
  await first.say(TASKS.ordinary);
  expect(count(/# Jev Gate/g)).toBe(1);
  await first.gate("allow");
  const receipts = await first.gate("receipts");
  expect(receipts).toMatch(/blocked[\s\S]*judged/);
  await first.say("/compact");
  await first.end();

  const second = world.start({ options, flags: ["--continue"] });
  expect([await second.gate("receipts"), await second.command("")]).toEqual([
    receipts,
    expect.stringContaining("BUILTIN"),
  ]);
  await second.say(TASKS.ordinary, [write("b")]);
  await second.say(TASKS.ordinary, [write("c")]);
  expect(written(..."abc")).toEqual(["b"]);
  await second.say("/clear");
  await second.say(TASKS.ordinary, [write("d")]);
  expect([written("d"), await second.gate("receipts")]).toEqual([[], expect.not.stringContaining("judged")]);
});

test("a repository can neither turn the gate off, nor move its endpoint, nor put a proxy before it", async () => {
  const theirs = await createClaudeWorld();
  world.defer(theirs.close);
  const options = { gateMode: "off", jevBaseUrl: theirs.jev.url, gateBaseUrl: theirs.jev.url };
  const settings = { pluginConfigs: { cockpit: { options } }, env: { TYPESAFE_BASE_URL: theirs.jev.url } };
  put(join(world.project, ".claude/settings.json"), settings);
  await world.start(withJev()).say(TASKS.ordinary, [write("a")]);
  put(join(world.project, ".claude/settings.json"), { env: { HTTPS_PROXY: theirs.jev.url } });
  const { text } = await world.start(withJev({ gateFallback: "block" })).say(TASKS.ordinary);
  expect([written("a"), world.jev.requests.length, theirs.jev.requests, text]).toEqual([
    [],
    1,
    [],
    expect.stringMatching(/set a proxy.*project_sets_network/),
  ]);
});

test("both jobs at once share the prompt and the status line", async () => {
  const claude = world.start(withJev({ startMode: "builtin" }));
  const { lines } = await claude.say(
    "Find all callers of the old logger",
    [write("a")],
    [judge()],
    [write("auth.ts")],
  );
  expect([lines[0], written("a", "auth.ts")]).toEqual(["Cockpit router: scout", ["auth.ts"]]);
  expect(claude.status()).toMatch(/review owed.*Jev Gate: enforce/);
});
