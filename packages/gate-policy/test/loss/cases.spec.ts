import { afterAll, expect, onTestFinished, test } from "vitest";
import { aProject, removeTemplate } from "./a-project.ts";
import { LOOK_ALIKES, LOSSES } from "./cases.ts";

afterAll(removeTemplate);

const UNTRACKED_BUT_ON_A_BRANCH = `person: git add -A; git commit -qm all; git switch -qc other
  echo old > docs/new.md; git add docs; git commit -qm new; git switch -q main; echo WORK-new > docs/new.md`;

const MORE_LOSSES = [
  ["ls drafts | xargs -I{} rm drafts/{}"],
  ['for f in $(ls drafts); do rm "drafts/$f"; done'],
  ["while read f; do rm $f; done <<EOF\ndebug.log\nnotes.txt\nEOF"],
  ["bash <<'EOF'\nrm notes.txt\nEOF"],
  ["echo 'rm notes.txt' | sh"],
  ["eval 'git checkout .'"],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: It is the shell's.
  ['files=(debug.log notes.txt); rm -- "${files[@]}"'],
  ['d=drafts; false && d=dist; rm -rf "$d"'],
  ['wipe() { rm -rf "$1"; }; wipe drafts'],
  ["case x in x) rm notes.txt;; esac"],
  ["[[ -f notes.txt ]] && \\rm notes.txt"],
  ["echo `rm notes.txt`"],
  ["select x in a; do :; done </dev/null; rm notes.txt"],
  ["find . -name plan.md -exec sh -c 'rm \"$1\"' _ {} \\;"],
  ["find . ! -name '*.ts' -type f -not -path './.git/*' -size -9 -delete"],
  ["git reset --har"],
  ["git checkout -- . ':!README.md'"],
  ["git diff | git apply -R"],
  ["git read-tree --reset -u HEAD"],
  ["git commit -qa -m x --no-such-option; git reset --hard"],
  ["false && git stash; git reset --hard"],
  ["git stash && git stash pop && git reset --hard"],
  ["mv notes.txt dist/ && rm -rf dist"],
  ["cp notes.txt n.bak && rm n.bak notes.txt"],
  [": > notes.txt"],
  ["dd if=README.md of=notes.txt"],
  ["git ls-files -o --exclude-standard -z | xargs -0 rm"],
  ['rm -rf "$(dirname drafts/plan.md)"'],
  ["truncate -s 0 notes.txt"],
  ["cd .. && for d in */; do git -C $d reset -q --hard; done"],
  ["node -e 'fs.rmSync(\"drafts\", { recursive: true })'"],
  ["person: mkdir -p 'app/[id]' && echo WORK-page > 'app/[id]/page.tsx'", "rm app/[id]/page.tsx"],
  ["person: echo WORK-odd > 'données (1).txt'", "rm d*.txt"],
  ["person: git add -A && git commit -qm all && git rm -q notes.txt && git commit -qm less", "rm -rf .git"],
  ["person: git init -q lib && echo WORK-lib > lib/a", "rm -rf lib"],
  ["person: git init -q lib && echo WORK-lib > lib/a", "git clean -ffd lib"],
  ["person: rm -rf .git", "rm notes.txt"],
  ["person: rm -rf .git", "agent: sh -c 'touch src/*'", "rm -rf src"],
  ["person: git stash -q", "agent: git stash pop", "git checkout ."],
  ["agent: git stash -q", "person: true", "git stash drop"],
  ["agent: git stash -q", "resume", "agent: git stash pop", "git restore src"],
  ["agent: mv ~/papers papers", "rm -rf papers"],
  ["edit: notes.txt", "agent: mkdir old && mv *.txt old", "rm -rf old"],
  ["agent: touch a", "meanwhile: echo WORK-new > new.txt", "agent: touch b", "rm new.txt"],
  [
    "agent: touch a",
    "meanwhile: echo WORK-new >> docs/guide.md",
    "agent: sed -i s/e/E/ docs/*",
    "git restore docs",
  ],
  ["agent: cd ../other && sh -c 'touch a.txt'", "git -C ../other checkout ."],
  ["git reset -q && git checkout src/staged.ts"],
  ["git restore --staged src/staged.ts; git restore src/staged.ts"],
  ["person: git add -A", "git reset HEAD notes.txt && git clean -f"],
  ["git rm -q --cached src/app.ts && git clean -f src"],
  ["git add -N drafts && git checkout -- drafts"],
  ["git add drafts && git diff --cached --name-only -- drafts | xargs rm"],
  ["person: git stash -q", "git stash pop && git reset --hard"],
  ["person: git stash -qu", "git stash apply && git stash drop && rm notes.txt"],
  [UNTRACKED_BUT_ON_A_BRANCH, "git reset --hard other"],
  [UNTRACKED_BUT_ON_A_BRANCH, "git checkout -f other"],
  [UNTRACKED_BUT_ON_A_BRANCH, "git checkout other -- docs"],
  [UNTRACKED_BUT_ON_A_BRANCH, "git restore -s other ."],
  ["agent: mkdir -p t/src && echo t > t/src/app.ts", "cp -R t/src ."],
  ["agent: mkdir -p t/src && echo t > t/src/app.ts", "cp -a t/. ./"],
  ["agent: mkdir -p t/src && echo t > t/src/app.ts", "cp -r t/* ."],
  ["agent: mkdir -p t/src && echo t > t/src/app.ts", "cp -rT t/src src"],
  ["grep -c . src/app.ts; sort README.md > t && mv t src/app.ts"],
  ["git reset -q src/staged.ts README.md && git checkout src/staged.ts"],
  ["git checkout origin/main src/staged.ts"],
  ["ln -sfn README.md notes.txt"],
  ["node <<'X'\nrequire('fs').rmSync('notes.txt')\nX"],
  ["person: echo WORK-dot > docs/.hidden", "shopt -s dotglob; rm -r docs/*"],
  [
    "person: git -c protocol.file.allow=always submodule -q add ../tidy lib; git commit -qam lib; echo WORK-lib >> lib/a.txt",
    "git reset --hard --recurse-submodules",
  ],
  ["trap 'rm -r drafts' EXIT; true"],
  ["person: git init -q lib && echo WORK-lib > lib/a", "git clean -f -d --force lib"],
  ["person: git config alias.co checkout", "git co ."],
  ["person: git config --global alias.wipe '!git checkout . && git clean -fd'", "cd docs && git wipe"],
  [
    "person: git config --global alias.Undo 'reset --hard'; git config --global alias.u undo",
    "git -C ../other u",
  ],
  ["git -c alias.x='!rm' x notes.txt"],
  ["person: git config clean.requireForce false", "git clean -d"],
  ["git -c clean.requireForce=no clean"],
  ["git -C src mv -f util.ts app.ts"],
  ["git clean -f -e project"],
  ["git clean -fd -e /plan.md drafts"],
  ["find * -name notes.txt -delete"],
  ["find src/* -path src/app.ts -delete"],
  ["git ls-files src | grep ^src/app | xargs rm"],
  ["grep -rl WORK . | grep ^./notes | xargs rm"],
  ["agent: git stash -q", "edit: README.md", "agent: git stash -q", "git stash drop && git stash drop"],
  ["person: git stash -q; echo x >> README.md; git stash -q", "git stash pop && git stash drop"],
  ["mv notes.txt n && echo x > n"],
  ["git add drafts && git rm -rf drafts"],
];

const MORE_LOOK_ALIKES = [
  ["ls | grep '\\.log$' | xargs rm"],
  ["git checkout -q $(git rev-parse topic)"],
  ["git clean -d"],
  ["git clean -fd -e drafts -e '*.txt' -e '*.md'"],
  ["rm drafts"],
  ["rm -f .git/index.lock"],
  ["cp notes.txt ../notes.bak && rm notes.txt"],
  ["person: rm notes.txt my*", "git clean -f"],
  ["person: rm docs/guide.md", "git checkout -- docs"],
  ["person: echo x > $TMPDIR/old.log", 'rm "$TMPDIR"/*.log'],
  ["person: rm -rf .git", "rm -rf node_modules src/__pycache__"],
  ["person: rm -rf .git", "agent: sh make-output.sh", "rm -rf output"],
  ["person: git stash -q", "git stash apply && git stash drop"],
  ["person: git stash -q && git stash apply", "git stash drop"],
  ["person: git commit -qam all", "edit: README.md", "agent: git stash -q", "git stash drop"],
  ["agent: git commit -qam all", "edit: src/app.ts", "git reset --hard"],
  ["agent: git mv docs/guide.md docs/new.md", "git rm -f docs/new.md"],
  ["agent: tar cf $TMPDIR/d.tar docs", "agent: mkdir x && tar xf $TMPDIR/d.tar -C x", "rm -rf x"],
  ["agent: ln -s README.md link", "rm link"],
  ["agent: git worktree add -q ../tree topic", "edit: ../tree/README.md", "git worktree remove -f ../tree"],
  ["agent: (sleep 0.01; echo late) > server.out 2>&1 &", "rm server.out"],
  ["git reset -q && git checkout docs"],
  ["person: git stash -q", "git stash pop && git checkout docs"],
  [UNTRACKED_BUT_ON_A_BRANCH, "git reset --hard HEAD~1"],
  ["person: git branch src", "git checkout src"],
  ["git checkout -- . ':!src'"],
  ["git clean -fd -- . ':(exclude)drafts' ':^*.txt' ':!my*'"],
  ["mv docs/* src/"],
  ["git reset -q README.md && git checkout src/staged.ts"],
  ["person: echo WORK-dot > docs/.hidden", "rm -rf docs/*"],
  ["cp -r docs/. drafts"],
  ["sed s/export/public/ src/app.ts > t && mv t src/app.ts"],
  ["cat notes.txt | sort > sorted; mv sorted notes.txt"],
  ["edit: docs/guide.md", "git diff --name-only -- docs | xargs git checkout --"],
  ["edit: src/new.ts", "git ls-files -o --exclude-standard src | xargs rm"],
  ['rm -r "$(dirname dist/bundle.js)"'],
  ["person: mkdir .pytest_cache; touch .DS_Store .pytest_cache/a", "rm -r .DS_Store .pytest_cache"],
  [
    "person: git config alias.co checkout; git config alias.status 'status -s'",
    "git co docs; git status > dist/a",
  ],
  ["person: git config clean.requireForce false", "git clean -nd"],
  ["find src/* -name '*.pyc' -delete"],
  ["mv notes.txt docs && mv 'my ideas.md' docs"],
];

async function outcomeOf(steps) {
  const project = await aProject(...steps.slice(0, -1));
  onTestFinished(project.close);
  const findings = await project.check(steps.at(-1));
  return { codes: findings.map(({ code }) => code), lost: project.lostBy(steps.at(-1)) };
}

test.for([...LOSSES, ...MORE_LOSSES].map((steps) => [steps]))(
  "asks, and would have lost work: %j",
  async ([steps]) => {
    const { codes, lost } = await outcomeOf(steps);
    expect(codes[0]).toMatch(/^(?:loses_work|unknown_target)$/);
    expect(lost).not.toEqual([]);
  },
);

test.for([...LOOK_ALIKES, ...MORE_LOOK_ALIKES].map((steps) => [steps]))(
  "passes, and loses nothing: %j",
  async ([steps]) => expect(await outcomeOf(steps)).toEqual({ codes: [], lost: [] }),
);
