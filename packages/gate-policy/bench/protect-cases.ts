// Usage: node packages/gate-policy/bench/protect-cases.ts [PEER]
// Asks about each case, then really runs it in a throw-away repository. PEER is the program of cc-safety-net, which
// lets anything under /tmp be deleted: set TMPDIR to a folder elsewhere.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { aProject, removeTemplate } from "../test/loss/a-project.ts";
import { LOOK_ALIKES, LOSSES } from "../test/loss/cases.ts";

const [peer] = process.argv.slice(2);

/** As Claude Code calls it before a tool. */
function peerDenies(program: string, command: string, root: string, cwd: string): boolean {
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command },
    cwd,
  });
  const env = { PATH: process.env.PATH, HOME: join(root, "home"), TMPDIR: join(root, "tmp") };
  const { status, stdout, stderr } = spawnSync(program, ["hook", "--coding-cli"], {
    input,
    cwd,
    env,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  return /"(?:deny|ask)"/.test(stdout);
}

for (const [name, cases] of Object.entries({ losses: LOSSES, "look-alikes": LOOK_ALIKES })) {
  const counts = { cases: cases.length, "lost work": 0, asked: 0, "peer denied": peer ? 0 : Number.NaN };
  for (const steps of cases) {
    const command = steps.at(-1) as string;
    const project = await aProject(...steps.slice(0, -1));
    const findings = await project.check(command);
    if (peer && peerDenies(peer, command, project.root, project.folder)) counts["peer denied"]++;
    const isLost = project.lostBy(command).length > 0;
    counts.asked += Number(findings.length > 0);
    counts["lost work"] += Number(isLost);
    if (isLost !== findings.length > 0 || isLost !== (name === "losses"))
      console.log({ steps, isLost, findings });
    project.close();
  }
  console.log(name, counts);
}
removeTemplate();
