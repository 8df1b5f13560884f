import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { nodeWorkspace } from "../../src/loss/node-workspace.ts";
import type { Workspace } from "../../src/loss/workspace.ts";
import type { PendingCall } from "../../src/rules/rule.ts";
import { createGuards } from "./guards.ts";

// Every piece of the person's uncommitted work holds a mark that starts with WORK.
const SET_UP = `mkdir -p home/papers tmp project/{src,docs,drafts,dist,node_modules/x} other tidy
printf '[user]\\nname = Test\\nemail = test@example.invalid\\n' > home/.gitconfig; echo WORK-thesis > home/papers/thesis.tex
for r in other tidy; do (cd $r; git init -qb main; echo one > a.txt; git add .; git commit -qm first); done
echo WORK-other >> other/a.txt; cd project; git init -qb main
printf 'dist\\nnode_modules\\n*.log\\n__pycache__\\n' > .gitignore; echo drafts > target.cfg; ln -s drafts shortcut
echo 'mkdir -p output && echo 1 > output/a.json' > make-output.sh
for f in README.md docs/guide.md src/{app,util,staged}.ts; do echo "export $f" > $f; done
git add .; git commit -qm first; git branch topic; echo more >> README.md; git commit -qam second
git update-ref refs/remotes/origin/main HEAD; mkdir src/__pycache__
for f in dist/bundle.js node_modules/x/index.js debug.log src/__pycache__/a.pyc; do echo built > $f; done
echo WORK-app >> src/app.ts; echo WORK-staged >> src/staged.ts; git add src/staged.ts
echo WORK-notes > notes.txt; echo WORK-ideas > 'my ideas.md'; echo WORK-plan > drafts/plan.md`;

const MARKS = `{ grep -rhoE 'WORK-[a-z]+' . --exclude-dir=.git
for r in project other; do git -C $r log --all -p -m; git -C $r log -g -p -m stash; done; } | grep -oE 'WORK-[a-z]+' | sort -u`;

/** Long enough for the clock that dates files to tick. */
const PAUSE_MS = 25;
let template: string | undefined;

function shellIn(root: string, folder: string, command: string) {
  const env = {
    PATH: process.env.PATH,
    HOME: join(root, "home"),
    TMPDIR: join(root, "tmp"),
    GIT_CONFIG_NOSYSTEM: "1",
  };
  return spawnSync("bash", ["-c", command], { cwd: join(root, folder), env, encoding: "utf8" });
}

const newFolder = () => realpathSync(mkdtempSync(join(tmpdir(), "protect-")));
export const removeTemplate = () => template && rmSync(template, { recursive: true });

/** A throw-away project with the person's work in it, and the guards of one conversation there. */
export async function aProject(...steps: string[]) {
  if (!template) {
    template = newFolder();
    const { status, stderr } = shellIn(template, ".", `set -e; ${SET_UP}`);
    if (status !== 0) throw new Error(stderr);
    await sleep(PAUSE_MS);
  }
  const root = newFolder();
  execFileSync("cp", ["-a", `${template}/.`, root]);
  const folder = join(root, "project");
  const folders = async () => ({ project: folder, home: join(root, "home"), temp: join(root, "tmp") });
  const disk = nodeWorkspace(folder);
  const env = { HOME: join(root, "home"), GIT_CONFIG_NOSYSTEM: "1" };
  const workspace: Workspace = {
    ...disk,
    folders,
    run: (argv, options) => disk.run(argv, { ...options, env: { ...options.env, ...env } }),
  };
  const saved: unknown[] = [];
  let guards = createGuards({ workspace });
  let calls = 0;
  const run = (command: string) => shellIn(root, "project", command);

  async function asAgent(call: Partial<PendingCall>, work: () => void) {
    const id = String(++calls);
    await guards.started({ id, tool: "bash", input: {}, ...call });
    work();
    guards.finished(id);
  }

  async function step(text: string) {
    const [, who, what = ""] = /^(\w+)(?:: (.*))?$/s.exec(text) ?? [];
    const path = join(folder, what);
    if (who === "agent") await asAgent({ command: what }, () => run(what));
    if (who === "edit")
      await asAgent({ tool: "edit", writes: [what] }, () => {
        mkdirSync(join(path, ".."), { recursive: true });
        appendFileSync(path, "by the agent\n");
      });
    if (who === "person" || who === "resume")
      saved.push(JSON.parse(JSON.stringify(guards.endTurn() ?? null)));
    if (who === "person" || who === "meanwhile") run(what);
    if (who === "resume") guards = createGuards({ workspace, saved });
    await sleep(PAUSE_MS);
    if (who === "person" || who === "resume") guards.beginTurn();
  }

  for (const text of steps) await step(text);
  const marks = () => shellIn(root, ".", MARKS).stdout.split("\n");
  return {
    root,
    folder,
    workspace,
    saved,
    run,
    guards: () => guards,
    /** Takes a command, or the fields of a call. */
    check: (call: string | Partial<PendingCall>, options = {}) =>
      guards.check(
        { id: "checked", tool: "bash", input: {}, ...(typeof call === "string" ? { command: call } : call) },
        { rules: [], ...options },
      ),
    /** Really runs the command, and gives the marks that are then in no file, commit or stash. */
    lostBy(command: string) {
      const before = marks();
      run(command);
      const after = marks();
      return before.filter((mark) => !after.includes(mark));
    },
    close: () => rmSync(root, { recursive: true, force: true }),
  };
}
