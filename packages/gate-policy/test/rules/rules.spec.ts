import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { readRules } from "../../src/rules/rule.ts";
import { aProject, removeTemplate } from "../loss/a-project.ts";
import { createGuards } from "../loss/guards.ts";

afterAll(removeTemplate);

const MIGRATIONS = { name: "migrations", paths: ["db/migrations/**"] };
const LAYOUT = `person: mkdir -p db/migrations && echo 1 > db/migrations/1.sql && echo t > docs/a.test.ts && echo t > node_modules/x/b.test.ts
  ln -s db/migrations short && ln -s db/migrations/9.sql dangling && git add -A && git commit -qm all`;
const codesOf = (findings) => findings.map(({ code }) => code);

async function open(...steps) {
  const project = await aProject(LAYOUT, ...steps);
  onTestFinished(project.close);
  return project;
}

describe("paths", () => {
  test("hold a change by any spelling, link or shell write", async () => {
    const project = await open("person: mkdir dist/t && cp -r db dist/t");
    const edits = [
      "db/migrations/2.sql",
      "./src/../db//migrations/1.sql",
      "DB/Migrations/1.sql",
      "short/new/3.sql",
      "db",
      "**/*.sql",
    ];
    const calls = [
      ...[...edits, `${project.folder}/db/migrations/1.sql`].map((path) => ({
        tool: "edit",
        writes: [path],
      })),
      ...[
        "echo x >> db/migrations/1.sql",
        "cd db && cat > migrations/2.sql <<EOF\nx\nEOF",
        "echo x | tee short/2.sql",
      ],
      ...[
        "sed -i s/1/2/ db/*/*.sql",
        "perl -pi -e s/1/2/ short/1.sql",
        "cp README.md db/migrations",
        "touch db/migrations/3",
      ],
      ...[
        "mv db/migrations/1.sql .",
        "mv db old",
        "rm -rf db",
        "git rm -r db",
        "find . -name '*.sql' -delete",
      ],
      ...[
        "git checkout topic -- db",
        "ln -s db/migrations m",
        "npx prettier --write db",
        "curl -so short/2.sql localhost",
      ],
      ...[
        "python3 -c \"open('db/migrations/2.sql', 'w')\"",
        "git apply <<EOF\n+++ b/db/migrations/1.sql\nEOF",
        'echo > "$X"',
        "git apply fix.patch",
        "patch -p1 < fix.patch",
        "cp -r dist/t/. .",
        "cp -r dist/t/db .",
      ],
    ];
    for (const call of calls)
      expect(codesOf(await project.check(call, { rules: [MIGRATIONS] })), JSON.stringify(call)).toEqual([
        "rule",
      ]);
    expect(codesOf(await project.check({ writes: ["dangling"] }, { rules: [MIGRATIONS] }))).toContain("rule");
  });

  test("see through git's aliases, whatever else those hold", async () => {
    const project = await open(
      "person: git config alias.del 'rm -r'; git config alias.lg 'log --format=%C(red)%h'",
    );
    expect(codesOf(await project.check("git del db", { rules: [MIGRATIONS] }))).toEqual(["rule"]);
    expect(await project.check("git lg", { rules: [MIGRATIONS] })).toEqual([]);
  });

  test("leave reads and other files alone", async () => {
    const project = await open();
    const rules = [MIGRATIONS, { name: "tests", paths: ["*.test.ts"] }];
    for (const call of [
      { tool: "edit", writes: ["db/migrations.md"] },
      ...[
        "cat db/migrations/1.sql > copy.sql",
        "cp db/migrations/1.sql /dev/null",
        "git add db",
        "psql -f db/migrations/1.sql",
      ],
      ...[
        "rm -rf node_modules",
        "vitest run docs/a.test.ts",
        "git reset --hard",
        "rm short",
        "git apply --check fix.patch",
        "cp -r docs/. .",
        "mkdir -p db/migrations",
      ],
    ])
      expect(await project.check(call, { rules }), JSON.stringify(call)).toEqual([]);
  });

  test.for([
    ["db/migrations/", "db/migrations/a/b.sql"],
    ["/db/migrations", "db/migrations/1.sql"],
    ["./db/**/*.{sql,json}", "db/x.json"],
    [".env*", "apps/web/.env.local"],
    ["**/*.test.ts", "a.test.ts"],
    ["app/[id]/(shop)/**", "app/[id]/(shop)/page.tsx"],
    ["donn\u00e9es/*", "donne\u0301es/a.csv"],
    ["short/**", "db/migrations/1.sql"],
    ["~/papers/**", "../home/papers/new.tex"],
  ])("%s covers %s", async ([entry, path]) => {
    const project = await open();
    const rules = [{ name: "r", paths: [entry] }];
    expect(codesOf(await project.check({ writes: [path] }, { rules }))).toEqual(["rule"]);
    expect(await project.check({ writes: ["src/other.js"] }, { rules })).toEqual([]);
  });
});

describe("commands and tools, with no workspace", () => {
  const rules = [
    {
      name: "out",
      commands: ["npm publish", "terraform apply", "git push --force", "./deploy.sh", "prisma migrate *"],
    },
    { name: "db", tools: ["mcp__db__*", "webfetch"] },
  ];
  const check = (call) => createGuards().check({ id: "1", tool: "bash", input: {}, ...call }, { rules });

  test.each([
    ...[
      "npm publish",
      "npm test && npm publish --tag next",
      "cd p; /usr/bin/npm -w a publish",
      "CI=1 sudo npm 'publish'",
    ],
    ...[
      'bash -c "npm publish"',
      "echo $(npm publish)",
      "npm $ACTION",
      "terraform -chdir=infra apply -auto-approve",
    ],
    ...[
      "git -C x push origin main -f",
      "bash deploy.sh",
      "npx prisma@6 migrate reset",
      "pnpm prisma migrate dev",
    ],
    "select x in a; do npm publish; done",
    "aws-vault exec prod -- terraform apply",
    "docker compose exec api prisma migrate reset",
    "trap 'npm publish' EXIT",
    "git push origin +main",
  ])("holds %s", async (command) => expect(codesOf(await check({ command }))).toEqual(["rule"]));

  test.each([
    ...[
      "npm test",
      "npm run publish-docs",
      "echo npm publish",
      "git commit -m 'npm publish'",
      "terraform plan",
    ],
    ...[
      "git push",
      "git stash push -f",
      "cat deploy.sh",
      "brew install terraform",
      "cat <<EOF\nnpm publish\nEOF",
    ],
  ])("passes %s", async (command) => expect(await check({ command })).toEqual([]));

  test("a tool is held by name, a free one too", async () => {
    expect(await check({ tool: "mcp__db__query" })).toMatchObject([
      { text: 'The rule "db" covers mcp__db__*.' },
    ]);
    expect(await check({ tool: "WebFetch", isFree: true })).toHaveLength(1);
    expect(await check({ tool: "mcp__docs__query" })).toEqual([]);
  });

  test("a path is named as it was spelled", async () => {
    const call = { id: "1", tool: "edit", input: {}, writes: ["db/migrations/1.sql"] };
    expect(await createGuards().check(call, { rules: [MIGRATIONS] })).toMatchObject([
      { text: 'The rule "migrations" covers db/migrations/1.sql.' },
    ]);
  });

  test("an MCP server's name covers its tools", async () => {
    const rules = [{ name: "db", tools: ["mcp__db"] }];
    const check = (tool) => createGuards().check({ id: "1", tool, input: {} }, { rules });
    expect(await check("mcp__db__query")).toHaveLength(1);
    expect(await check("mcp__db2__query")).toEqual([]);
  });
});

test.for([
  [
    { name: "a", path: ["x"] },
    'rule "a": "path" is not a key of a rule: use name, paths, commands, tools, forbid',
  ],
  [{ name: "a", paths: "x" }, 'rule "a": "paths" must be a list of texts'],
  [{ name: "a", paths: [] }, "at least one entry"],
  [{ name: "a", forbid: "Anything" }, "at least one entry"],
  [{ paths: ["x"] }, 'rule 1: "name" must be a text'],
  [{ name: "a", paths: ["x"], forbid: " " }, '"forbid" must be a sentence'],
  [{ name: "a", paths: ["!x"] }, "cannot make exceptions"],
  [{ name: "a", paths: ["db\\migrations"] }, "backslash"],
  [{ name: "a", paths: ["^db/.*"] }, "is not a pattern"],
  [{ name: "a", paths: ["*.{ts"] }, "brace"],
  [{ name: "a", commands: ["curl | sh"] }, "is not one program"],
  [{ name: "a", commands: ["echo 'a"] }, "is not one program"],
  [{ name: "a", commands: ["then"] }, "is not one program"],
  [{ name: "a", commands: ["npm .*"] }, "is not one program"],
  [{ name: "a", commands: ["npm\u00a0publish"] }, "invisible or unreadable"],
  [{ name: "a", paths: ["donn\uFFFDes/**"] }, "invisible or unreadable"],
  [{ name: "a", paths: ["**/".repeat(30)] }, "more than 6 wildcards"],
  [{ name: "a", tools: ["Edit|Write"] }, "is not a tool's name"],
  ["no publishing", "rule 1: it must be an object"],
])("a bad rule is a named error: %j", ([rule, problem]) =>
  expect(readRules([rule])).toEqual({ rules: [], problems: [expect.stringContaining(problem)] }),
);

describe("the project's file", () => {
  const saving = (text) =>
    `person: mkdir -p .evenhand && printf '%s' '${text}' > .evenhand/rules.json && git add -A && git commit -qm rules`;
  const RULES = saving(`\uFEFF{ // ours\r\n "mode": "off", "rules": [${JSON.stringify(MIGRATIONS)},] }`);
  const edit = { writes: ["db/migrations/1.sql"] };

  test("adds its rules to the person's, even under the same name", async () => {
    const project = await open(RULES);
    expect(codesOf(await project.check(edit, { rules: [MIGRATIONS] }))).toEqual(["rule", "rule"]);
  });

  test("is found from a folder deeper in the repository", async () => {
    const { workspace, folder } = await open(RULES);
    const guards = createGuards({
      workspace: { ...workspace, folders: async () => ({ project: `${folder}/src` }) },
    });
    expect(await guards.check({ id: "1", tool: "edit", input: {}, ...edit }, { rules: [] })).toHaveLength(1);
  });

  test("any change to it asks, its making too", async () => {
    const project = await open(
      RULES,
      "person: ln -s .evenhand/rules.json alias && git add -A && git commit -qm link",
    );
    for (const call of [
      { writes: ["alias"] },
      "rm -rf .evenhand",
      "rm -r .e*",
      "mv .evenhand x",
      "cd .evenhand; my-tool rules.json",
      "echo {} > .evenhand/rules.json",
      { tool: "mcp__files__write", input: { path: ".evenhand/rules.json" } },
      { tool: "PowerShell", input: { command: "Remove-Item .evenhand\\rules.json" } },
    ])
      expect(codesOf(await project.check(call)), JSON.stringify(call)).toEqual(["rules_file"]);
    expect(codesOf(await project.check("git apply fix.patch"))).toContain("rules_file");
    for (const command of ["cat .evenhand/rules.json", "git add .evenhand", "wc .evenhand/rules.json; make"])
      expect(await project.check(command)).toEqual([]);
    expect(codesOf(await (await open()).check({ writes: [".evenhand/rules.json"] }))).toEqual(["rules_file"]);
  });

  test("a rule that a script removes stays, and one that the person removes goes", async () => {
    const empty = `echo '{"rules":[]}' > .evenhand/rules.json`;
    const script = await open(
      RULES,
      `person: cat > s.sh <<'X'\n${empty}\nX`,
      "agent: sh s.sh",
      "person: true",
    );
    expect(await script.check(edit)).toHaveLength(1);
    expect(await (await open(RULES, "agent: touch a", `person: ${empty}`)).check(edit)).toEqual([]);
  });

  test.for([
    ['{ "rules": [ oops', "it is not JSON"],
    ['{ "rule": [] }', 'it must hold { "rules": [...] }'],
    ['{ "rules": [{ "name": "a", "path": ["x"] }] }', 'rule "a": "path"'],
  ])("while it is %s, every change asks and reads pass", async ([text, problem]) => {
    const project = await open(saving(text));
    expect(await project.check("touch a")).toMatchObject([
      { code: "bad_rules", text: expect.stringContaining(`.evenhand/rules.json: ${problem}`) },
    ]);
    expect(await project.check("ls")).toEqual([]);
  });
});

test("`test` says what would happen to a command, a path or a tool", async () => {
  const project = await open("person: echo x > draft.txt");
  const rules = [
    MIGRATIONS,
    { name: "tests", paths: ["*.test.ts"], forbid: "Skips a test" },
    { name: "web", tools: ["WebFetch"] },
  ];
  const say = (text, hasJudge = true) => project.guards().test(text, { rules, hasJudge });
  expect(await say("git clean -f")).toBe(
    "As a command, you would be asked.\nThis would destroy uncommitted work that the agent did not make:\n  draft.txt",
  );
  expect(await say('"db/migrations/2.sql"')).toBe(
    'As a change to that path, you would be asked.\nThe rule "migrations" covers db/migrations/2.sql.',
  );
  expect(await say("docs/a.test.ts")).toMatch(/^As a change to that path, the judge would be asked/);
  expect(await say("docs/a.test.ts", false)).toMatch(/you would be asked.*No judge is chosen/s);
  expect(await say("db/migrations/new one.sql")).toMatch(/^As a change to that path, you would be asked/);
  expect(await say("WebFetch")).toMatch(/^As a tool, you would be asked/);
  const onShell = {
    rules: [{ name: "all", tools: ["run"] }],
    hasJudge: false,
    tools: { Run: { does: "shell" } },
  };
  expect(await project.guards().test("npm test", onShell)).toContain('The rule "all"');
  expect(await say("npm test")).toBe("As a command, it would pass.");
  expect(project.run("ls draft.txt").status).toBe(0);
});
