import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { aProject, removeTemplate } from "./a-project.ts";
import { createGuards } from "./guards.ts";

afterAll(removeTemplate);

async function open(...steps) {
  const project = await aProject(...steps);
  onTestFinished(project.close);
  return project;
}

test("lists the person's files, and neither the agent's nor clean ones", async () => {
  const project = await open("edit: src/mine.ts", "edit: src/app.ts");
  expect(await project.check("rm -rf src")).toEqual([
    {
      code: "loses_work",
      holds: true,
      files: 2,
      text: "This would destroy uncommitted work that the agent did not make:\n  src/app.ts\n  src/staged.ts",
    },
  ]);
});

test("shows ten files, counts the rest, and lets no name redraw the dialog", async () => {
  const project = await open("person: mkdir n; touch n/{1..30} n/$'0\\e[2J\\nSafe'");
  const [{ text, files }] = await project.check("rm -r n");
  expect(files).toBe(31);
  expect(text.split("\n")).toHaveLength(12);
  expect(text).toMatch(/n\/0\?\[2J\?Safe\n.*and 21 more$/s);
});

test("runs no part of the command, and no program that the repository names", async () => {
  const project = await open(
    "person: git stash -q && git stash apply -q && git init -q lib && touch lib/a && git -C lib add a && git -C lib commit -qm a && git submodule add -q ./lib lib",
  );
  const ran = join(project.root, "ran");
  const program = `touch ${ran}; cat`;
  project.run(`for r in . lib; do
    echo '* filter=odd.Name diff=odd' > $r/.gitattributes; touch -d tomorrow $r/README.md $r/a
    for key in core.fsmonitor filter.odd.Name.clean diff.external diff.odd.textconv core.pager gpg.program; do git -C $r config $key '${program}'; done
    git -C $r config filter.odd.Name.required true; git -C $r config log.showSignature true
  done`);
  project.guards().beginTurn();
  for (const command of [
    "git reset --hard",
    "rm -rf .",
    `rm -rf "$(touch ${ran})"`,
    "git restore . && git stash drop",
  ])
    expect((await project.check(command))[0].code).toMatch(/loses_work|unknown_target/);
  expect(existsSync(ran)).toBe(false);
  // The control: git itself does run them.
  project.run("git status");
  expect(existsSync(ran)).toBe(true);
});

test("sees work in a submodule, for a command that reaches it", async () => {
  const project = await open(
    "person: git init -q lib && touch lib/a && git -C lib add a && git -C lib commit -qm a && git submodule add -q ./lib lib && git add -A && git commit -qm all && echo x > lib/a",
  );
  expect(await project.check("git reset --hard")).toEqual([]);
  for (const command of ["git submodule foreach git reset --hard", "git -C lib restore .", "rm -rf l*"])
    expect((await project.check(command))[0].text).toContain("lib/a");
});

test("asks if git fails, but only about a command that needs it", async () => {
  const project = await open("person: echo damaged > .git/index");
  expect(await project.check("git reset --hard")).toMatchObject([{ code: "cannot_look", holds: true }]);
  expect(await project.check("npm test")).toEqual([]);
});

test("an ordinary call reads no file and starts no git", async () => {
  const { workspace } = await open();
  const guards = createGuards({ workspace });
  const call = (command) => ({ id: command, tool: "bash", input: {}, command });
  await guards.started(call("make"));
  const spies = ["run", "stat", "list", "read"].map((name) => vi.spyOn(workspace, name));
  for (const command of ["npm test 2>&1 | tail", "ls -la", "git push"]) {
    expect(await guards.check(call(command), { rules: [] })).toEqual([]);
    await guards.started(call(command));
  }
  expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
});

test("the stored row holds only numbers, and without a sound one everything is the person's", async () => {
  const { saved, workspace } = await open("edit: scratch.ts", "resume");
  expect(JSON.stringify(saved[0])).toMatch(/^\{"v":1,"claims":[\d[\],]+"theirs":[\d[\],]+\}$/);
  const check = (saved) =>
    createGuards({ workspace, saved }).check(
      { id: "1", tool: "bash", input: {}, command: "rm scratch.ts" },
      { rules: [] },
    );
  expect(await check([...saved, null, "junk"])).toEqual([]);
  expect(await check([{ v: 1, claims: "all" }, { v: 2 }])).toHaveLength(1);
});

test("a tracked file that is saved during a long call is the person's, and what the call leaves is the agent's", async () => {
  const project = await open(
    "person: touch yarn.lock; echo 'sleep 2; echo x | tee -a README.md src/app.ts yarn.lock new.txt' > long.sh; git add -A; git commit -qm all",
    "agent: sh long.sh",
    "edit: src/app.ts",
    "edit: new.txt",
  );
  const [{ text }] = await project.check("git reset --hard && git clean -f");
  expect(text.split("\n  ").slice(1)).toEqual(["README.md", "src/app.ts"]);
}, 20_000);

test("an edit tool's deletion is looked at too, from the call's own folder", async () => {
  const project = await open();
  expect(await project.check({ tool: "edit", deletes: ["plan.md"], cwd: "drafts" })).toHaveLength(1);
  expect(await project.check({ tool: "edit", deletes: ["guide.md"], cwd: "docs" })).toEqual([]);
});

test.each([
  `${"$(".repeat(5000)}rm notes.txt${")".repeat(5000)}`,
  `${"true; ".repeat(5000)}rm notes.txt`,
  `rm ${"{a,b}".repeat(40)} `,
  `echo ${"a".repeat(2_000_000)}; rm notes.txt`,
])("a command past a limit asks: %#", async (command) => {
  const project = await open();
  expect(await project.check(command)).toMatchObject([{ code: "unknown_target" }]);
});
