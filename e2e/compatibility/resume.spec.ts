// Conversations that the last release stored in each real host, resumed by today's plugins.
import { appendFileSync, copyFileSync, globSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readJsonLines } from "../../scripts/json-lines.ts";
import { sample } from "../../test/compatibility/sample.ts";
import { createClaudeWorld } from "../claude-code/host.ts";
import { createOmpWorld, PLUGIN } from "../omp/host.ts";

const append = (path, row) => appendFileSync(path, `${JSON.stringify(row)}\n`);

async function expectWhole(router, gate) {
  expect(await router("status")).toMatch(/builtin[\s\S]*review is owed[\s\S]*scout/i);
  expect(await router("ledger")).toMatch(/scout[\s\S]*effort[\s\S]*stuck/);
  expect(await gate("receipts")).toMatch(/guard +blocked[\s\S]*judgment +judged[\s\S]*10 receipts/);
}

test("Claude Code's rows", async () => {
  const world = await createClaudeWorld();
  onTestFinished(world.close);
  const bare = world.start({ plugins: [] });
  await bare.say("Hello");
  await bare.end();
  const [transcript] = globSync(join(world.home, ".claude/projects/*/*.jsonl"));
  let {
    uuid: parentUuid,
    sessionId,
    cwd,
    timestamp,
  } = readJsonLines(transcript).findLast(({ uuid }) => uuid);
  for (const job of ["router", "gate"]) {
    for (const data of readJsonLines(sample(`claude-code-${job}-rows.jsonl`))) {
      const pluginRow = { plugin: "cockpit", name: `cockpit.${job}`, data };
      const row = { type: "system", subtype: "informational", content: "", level: "info", pluginRow };
      const uuid = crypto.randomUUID();
      append(transcript, { ...row, uuid, parentUuid, sessionId, cwd, timestamp, isSidechain: false });
      parentUuid = uuid;
    }
  }
  const { command, gate } = world.start({ flags: ["--continue"] });
  await expectWhole(command, gate);
});

async function openOmp() {
  const world = await createOmpWorld();
  onTestFinished(world.close);
  world.configure("off");
  return world;
}

test("OMP's entries", async () => {
  const world = await openOmp();
  await world.print("Hello", [], ["--no-extensions"]);
  const [transcript] = globSync(join(world.agentDir, "sessions/*/*.jsonl"));
  let { id: parentId } = readJsonLines(transcript).at(-1);
  for (const entry of readJsonLines(sample("omp-entries.jsonl"))) {
    append(transcript, { ...entry, parentId });
    parentId = entry.id;
  }
  const omp = await world.startRpc([...PLUGIN, "--continue"]);
  const say = (name) => async (words) => (await omp.command(`/${name} ${words}`)).said;
  await expectWhole(say("cockpit"), say("jev-gate"));
});

test("OMP's options and standing choices", async () => {
  const world = await openOmp();
  for (const name of ["cockpit.json", "cockpit-choices.json"])
    copyFileSync(sample(name), join(world.agentDir, name));
  const omp = await world.startRpc();
  expect((await omp.command("/cockpit status")).said).toMatch(/host/i);
  expect((await omp.command("/cockpit offers")).said).toMatch(/effort.*always.*\nreview.*never/);
  expect(JSON.stringify(omp.frames)).not.toContain("cockpit.json");
});
