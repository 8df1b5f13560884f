import { mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { startJevServer } from "@evenhand/jev-client/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { installFakeDecision } from "./fake-decision.ts";
import { jsonLines, runCli, scratchFile, scratchFolder } from "./run-cli.ts";

const TOUR = "I'm new here. Give me a tour of how this project hangs together.";
const PATIENT = ["--timeout", "40000"];

async function route(reader, env, flags = PATIENT, prompt = TOUR) {
  const { stdout, stderr, code } = await runCli(["route", "--json", "--reader", reader, ...flags, prompt], {
    env,
  });
  expect(code).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

describe("through decision", () => {
  test("ten children get the body on stdin, and none of the agent's keys", async () => {
    const fake = installFakeDecision(scratchFolder());
    const secrets = {
      ANTHROPIC_API_KEY: "dummy",
      TYPESAFE_API_KEY: "dummy",
      DECISION_ROUTER_CONFIG_DIR: scratchFolder(),
    };
    const decision = await route("nobodywho", { PATH: fake.folder, LANG: "C", ...secrets });
    expect(decision).toMatchObject({
      route: "scout",
      source: "reader",
      reading: { agreed: 5, calls: 10, providerMs: 70 },
    });
    expect(fake.calls().filter(({ body }) => body.choices[0] === "no")).toHaveLength(5);
    for (const { argv, body, env } of fake.calls()) {
      expect(argv).toEqual(["ask", "--caller", "evenhand", "--mode", "local"]);
      expect(body).toEqual({
        state: `task: ${TOUR}`,
        question: expect.not.stringMatching(/router|jev/i),
        choices: expect.any(Array),
        allow_abstain: false,
      });
      expect(env).toEqual({ PATH: fake.folder, LANG: "C" });
    }
  });

  test.each([
    ["first-option", "orders-disagree", null],
    ["always-yes", "affirms-too-much", null],
    ["wrong-provider", "wrong-provider", "wrong_provider"],
    ["disabled", "reader-failed", "jev_disabled"],
    ["skipped", "reader-failed", "skipped_bypass"],
    ["non-json", "reader-failed", "not_json"],
    ["exit-2", "reader-failed", "exit_2"],
    ["no-receipt", "reader-failed", "no_receipt"],
  ])("%s gives no opinion", async (personality, reason, failure) => {
    const decision = await route("jev", { PATH: installFakeDecision(scratchFolder(), personality).folder });
    expect(decision).toMatchObject({
      route: "direct",
      source: "none",
      effect: "silent",
      reason,
      reading: { failure },
    });
  });

  test("children that hang are ended at the deadline", async () => {
    const fake = installFakeDecision(scratchFolder(), "hang");
    expect((await route("nobodywho", { PATH: fake.folder }, [])).reading.failure).toBe("timeout");
    expect(fake.calls().length).toBeGreaterThan(0);
    for (const { pid } of fake.calls()) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });

  test("jev gets an accepted configuration folder, resolved", async () => {
    const fake = installFakeDecision(scratchFolder(), "needs-config-dir");
    const home = realpathSync(scratchFolder());
    expect(
      (await route("jev", { PATH: fake.folder, HOME: home }, [...PATIENT, "--config-dir", "~/jev"])).route,
    ).toBe("scout");
    expect(new Set(fake.calls().map(({ env }) => env.DECISION_ROUTER_CONFIG_DIR))).toEqual(
      new Set([join(home, "jev")]),
    );
  });

  test("a link into the project is refused, with the reason", async () => {
    const fake = installFakeDecision(scratchFolder(), "needs-config-dir");
    symlinkSync(process.cwd(), join(fake.folder, "link"));
    const decision = await route("jev", {
      PATH: fake.folder,
      DECISION_ROUTER_CONFIG_DIR: join(fake.folder, "link/new"),
    });
    expect([decision.reading.failure, decision.stderr]).toEqual([
      "jev_disabled",
      expect.stringContaining("inside the project"),
    ]);
  });
});

async function aServer(respond) {
  const server = await startJevServer({ respond });
  onTestFinished(() => server.close());
  return { server, env: { TYPESAFE_BASE_URL: server.url } };
}
const soundly = ({ state, questions }) => ({
  answers: Object.fromEntries(
    questions.map(({ id }) => [id, id.startsWith("search") && /tour|every place/.test(state) ? "yes" : "no"]),
  ),
});

describe("direct jev", () => {
  test.each([
    ["typesafe", 1],
    ["ollama", 10],
  ])("%s takes %i request(s) a reading", async (provider, calls) => {
    const { server, env } = await aServer(soundly);
    const decision = await route("jev", {
      ...env,
      TYPESAFE_PROVIDER: provider,
      TYPESAFE_API_KEY: "dummy-key",
    });
    expect(decision).toMatchObject({ route: "scout", reading: { provider, calls, agreed: 5 } });
    expect([server.requests.length, server.requests.flatMap(({ questions }) => questions).length]).toEqual([
      calls,
      10,
    ]);
  });

  test("a prompt with a credential is not sent", async () => {
    const { server, env } = await aServer(soundly);
    expect(
      (await route("jev", env, [], "Connect with DB_PASSWORD=swordfish and list the tables")).reason,
    ).toBe("withheld");
    expect(server.requests).toEqual([]);
  });

  test("eval reports on the readings, and replays them offline", async () => {
    const { server, env } = await aServer(soundly);
    env.HOME = scratchFolder();
    server.enqueue({});
    const rows = scratchFile(
      jsonLines([
        { prompt: "Make the heading a little bigger", route: "direct" },
        { prompt: TOUR, route: "scout" },
      ]),
    );
    const kept = join(scratchFolder(), "answers.jsonl");
    const live = JSON.parse(
      (await runCli(["eval", rows, "--reader", "jev", "--json", "--record", kept, ...PATIENT], { env }))
        .stdout,
    );
    expect(live).toMatchObject({
      accuracy: { count: 2 },
      baselines: { oneOrder: { wrongAdvice: { count: 1 } } },
      readings: {
        orderAgreement: { count: 5, of: 10 },
        pickedFirst: { count: 5 },
        discarded: { count: 1 },
        tokens: { inputTokens: expect.any(Number) },
      },
    });
    expect(readFileSync(kept, "utf8")).not.toMatch(/heading|tour/);

    const replayed = JSON.parse((await runCli(["eval", rows, "--json", "--replay", kept], { env })).stdout);
    expect(replayed).toEqual({ ...live, readings: { ...live.readings, latencyMs: expect.any(Object) } });
    expect(server.requests).toHaveLength(2);
    expect((await runCli(["eval", "--replay", kept], { env })).stderr).toContain("not_recorded");
    expect(await runCli(["eval", rows, "--reader", "jev", "--record", rows], { env })).toMatchObject({
      code: 2,
    });
  });

  test.each([
    [soundly, 0, "does not follow position"],
    [undefined, 1, "; follows position"],
    [() => ({ status: 402, body: "{}" }), 1, "unreachable (billing). The account has no credit"],
  ])("doctor tells readers apart (%#)", async (respond, code, verdict) => {
    const { env } = await aServer(respond);
    expect(await runCli(["doctor", "--reader", "jev", ...PATIENT], { env })).toMatchObject({
      code,
      stdout: expect.stringContaining(verdict),
    });
  });
});

test("a missing program, key or server is one line that says what to do", async () => {
  const { server, env } = await aServer();
  await server.close();
  const empty = { PATH: join(scratchFolder(), "bin") };
  mkdirSync(empty.PATH);
  for (const [reader, given, remedy] of [
    ["nobodywho", empty, "Install NobodyWho's `decision`"],
    ["jev", empty, "Set TYPESAFE_API_KEY"],
    ["jev", { ...env, TYPESAFE_PROVIDER: "openrouter" }, "There is no API key"],
    ["jev", env, "start the local server"],
  ]) {
    const { source, stderr } = await route(reader, given);
    expect([source, stderr.trim().split("\n")]).toEqual(["none", [expect.stringContaining(remedy)]]);
  }
});
