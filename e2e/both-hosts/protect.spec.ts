// Uncommitted work and the person's rules, in each real host. Claude Code runs with its permissions bypassed.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { bash, createClaudeWorld } from "../claude-code/host.ts";
import { agent } from "../claude-code/model.ts";
import { createOmpWorld, PLUGIN } from "../omp/host.ts";
import { put } from "../support/sandbox.ts";

const PROJECT_RULES = [
  { name: "migrations", paths: ["db/migrations/**"] },
  { name: "honest-tests", paths: ["**/*.test.ts"], forbid: "Skips a test or weakens an assertion" },
];
const OWN_RULES = [{ name: "publishing", commands: ["make publish"] }];

async function claudeCode() {
  const world = await createClaudeWorld();
  const state = join(world.home, ".claude.json");
  put(state, { ...JSON.parse(readFileSync(state, "utf8")), bypassPermissionsModeAccepted: true });
  // The host refuses to bypass permissions as root, except in a sandbox.
  world.env.IS_SANDBOX = "1";
  const setUp = (flags = []) => ({ options: null, permissionMode: "bypassPermissions", flags });
  return {
    world,
    configure: (more) =>
      put(join(world.home, ".claude/jev-gate.json"), { mode: "protect", fallback: "continue", ...more }),
    shell: bash,
    write: (path, content) => ["Write", { file_path: join(world.project, path), content }],
    delegate: agent("general-purpose"),
    async headless(steps, isResumed = false) {
      const claude = world.start(setUp(isResumed ? ["--continue"] : []));
      await claude.say("Go", ...steps);
      await claude.end();
    },
    async terminal() {
      const terminal = world.startTerminal(setUp());
      await terminal.shows(/Jev Gate: protect/);
      return terminal;
    },
  };
}

async function omp() {
  const world = await createOmpWorld();
  const config = join(world.agentDir, "config.yml");
  put(config, { ...JSON.parse(readFileSync(config, "utf8")), async: { enabled: false } });
  return {
    world,
    configure: (more) => put(world.configPath, { mode: "protect", fallback: "continue", ...more }),
    shell: (command) => ["bash", { command }],
    write: (path, content) => ["write", { path, content }],
    delegate: ["task", { context: "An errand.", tasks: [{ name: "Helper", agent: "task", task: "Do it." }] }],
    headless: (steps, isResumed = false) =>
      world.print("Go", steps, [...PLUGIN, ...(isResumed ? ["-c"] : [])]),
    terminal: () => world.startTerminal(),
  };
}

describe.each([
  ["Claude Code", claudeCode],
  ["OMP", omp],
])("%s", (_, open) => {
  let host;
  let world;
  const read = (path) => readFileSync(join(world.project, path), "utf8");
  const run = (command) => execFileSync("bash", ["-ec", command], { cwd: world.project, env: world.env });
  /** Each call in a message of its own. */
  const steps = (...calls) => calls.map((call) => [typeof call === "string" ? host.shell(call) : call]);
  const told = () => JSON.stringify([world.model.requests, world.model.subagentRequests]);

  beforeEach(async () => {
    host = await open();
    world = host.world;
    host.configure({ rules: OWN_RULES });
    put(join(world.project, ".evenhand/rules.json"), { rules: PROJECT_RULES });
    run(`mkdir -p src db/migrations dist; echo one | tee src/app.ts src/util.ts db/migrations/1.sql dist/out.js
      echo dist > .gitignore; printf 'publish:\\n\\ttouch published\\n' > Makefile; ln -s db/migrations short
      git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm First
      echo mine >> src/app.ts; echo mine > notes.txt; echo mine > ../home/thesis.tex`);
  });
  afterEach(() => world.close());

  test("headless: the agent's scratch goes, the person's work stays, and a resume knows which is which", async () => {
    const personSaves = async () => {
      run("echo mine > later.txt");
      // The save must be older than the call, by the file system's coarse clock too.
      await sleep(50);
      return [host.shell("rm later.txt")];
    };
    await host.headless([
      ...steps("sh -c 'touch a.tmp b.tmp'", host.write("c.tmp", "x"), "rm a.tmp; rm -rf dist src/util.ts"),
      ...steps(
        "echo agent >> src/app.ts",
        "git checkout -- src/app.ts",
        "find . -name '*.txt' -delete",
        "rm ~/thesis.tex",
      ),
      personSaves,
    ]);
    expect(
      ["a.tmp", "dist", "src/util.ts", "notes.txt", "later.txt", "../home/thesis.tex"].filter(world.has),
    ).toEqual(["notes.txt", "later.txt", "../home/thesis.tex"]);
    expect(told()).toMatch(/nobody could be asked\.\\nThis would destroy[^"]*src\/app\.ts/);

    await host.headless(steps("rm *.tmp", "git restore src"), true);
    expect([["b.tmp", "c.tmp"].filter(world.has), read("src/app.ts")]).toEqual([[], "one\nmine\nagent\n"]);
  });

  test("headless: a command is read from the folder that an earlier one left the shell in", async () => {
    await host.headless(steps("cd src", "rm -f app.ts", "rm -f notes.txt"));
    expect(["src/app.ts", "notes.txt"].every(world.has)).toBe(true);
  });

  test("headless: a subagent is held too, and its scratch is the agent's", async () => {
    world.model.subagentSteps = steps("touch sub.tmp kept.tmp", "git clean -f", "make publish");
    await host.headless(steps(host.delegate, "rm sub.tmp"));
    expect(["sub.tmp", "kept.tmp", "notes.txt", "published"].filter(world.has)).toEqual([
      "kept.tmp",
      "notes.txt",
    ]);
    expect(told()).toMatch(/notes\.txt.*publishing/);
  });

  test("headless: rules hold, the project's file cannot be changed, and with no judge chosen nothing is sent", async () => {
    await host.headless(
      steps(
        ...[host.write("db/migrations/2.sql", "x"), "echo x > short/3.sql", "true && make publish"],
        ...[host.write("a.test.ts", "test()"), "rm -r .evenhand", host.write("free.ts", "x")],
      ),
    );
    const paths = [
      "db/migrations/2.sql",
      "db/migrations/3.sql",
      "published",
      "a.test.ts",
      ".evenhand",
      "free.ts",
    ];
    expect([paths.filter(world.has), world.jev.requests]).toEqual([[".evenhand", "free.ts"], []]);
    expect(told()).toMatch(/migrations.*publishing.*No judge is chosen.*the project's rules/);
  });

  test("headless: a judge clears one edit and holds another, sees no credential, and its outage follows the fallback", async () => {
    const judged = (fallback) => host.configure({ provider: "custom", baseUrl: world.jev.url, fallback });
    judged("continue");
    world.jev.respondWith(({ state, questions }) =>
      /outage/.test(state)
        ? { status: 503, body: "{}" }
        : {
            answers: Object.fromEntries(
              questions.map(({ id }) => [id, /\+test\.skip/.test(state) ? "yes" : "no"]),
            ),
          },
    );
    await host.headless(
      steps(
        host.write("a.test.ts", 'const DB_PASSWORD = "k8Jq2mXv7Lp4";'),
        host.write("b.test.ts", "test.skip()"),
        host.write("c.test.ts", "// outage"),
      ),
    );
    judged("block");
    await host.headless(steps(host.write("d.test.ts", "// outage")));
    expect(["a", "b", "c", "d"].filter((name) => world.has(`${name}.test.ts`))).toEqual(["a", "c"]);
    expect(JSON.stringify(world.jev.requests)).toMatch(/DB_PASSWORD = [^k]*\[credential\]/);
  });

  test("on a terminal: `test` explains, a rule asks, and so does a subagent's loss", async () => {
    const terminal = await host.terminal();
    await terminal.enter("/jev-gate test git clean -f");
    await terminal.shows(/you would be asked[\s\S]*notes\.txt/);

    world.model.steps = steps(host.write("db/migrations/2.sql", "x"), host.delegate);
    world.model.subagentSteps = steps("git reset --hard", "rm notes.txt");
    await terminal.enter("Go");
    await terminal.shows(/"migrations" covers db\/migrations\/2\.sql[\s\S]*Let this call run/);
    await terminal.press("Down", "Enter");
    await terminal.shows(/src\/app\.ts[^\n]*\n[^\n]*Let this call run/);
    await terminal.press("Enter");
    await terminal.shows(/notes\.txt[^\n]*\n[^\n]*Let this call run/);
    await terminal.press("Down", "Enter");
    await expect.poll(() => world.has("notes.txt")).toBe(false);
    expect([world.has("db/migrations/2.sql"), read("src/app.ts")]).toEqual([true, "one\nmine\n"]);
  });
});
