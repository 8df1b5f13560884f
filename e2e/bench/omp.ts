// What the gate's calls, and each job's start, cost inside the real OMP: pnpm e2e node e2e/bench/omp.ts [ROUNDS]
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describeMachine, median } from "../../scripts/measure.ts";
import { createOmpWorld, DIRECT, PLUGIN } from "../omp/host.ts";
import { put } from "../support/sandbox.ts";
import { TURNS } from "./omp-probe.ts";

const ROUNDS = Number(process.argv[2] ?? 11);

const world = await createOmpWorld();
try {
  console.log(describeMachine());
  world.jev.respondWith(() => DIRECT);
  const probed = await world.startRpc(["--no-extensions", "-e", join(import.meta.dirname, "omp-probe.ts")]);
  const { said, frames } = await probed.command("/measure");
  if (!said) throw new Error(`The probe failed: ${JSON.stringify(frames)}`);
  const figures = JSON.parse(said);
  figures["requests a preflight"] = world.jev.requests.length / TURNS;
  await probed.end();

  // OMP loads plugins side by side and defers work of its own, so only the whole process can be compared.
  const [empty, meter] = ["empty", "meter"].map((name) => join(world.root, `${name}.js`));
  put(empty, "export default () => {};");
  put(
    meter,
    `export default (pi) => pi.registerCommand("used", { handler: async (_, ctx) => {
      const { user, system } = process.cpuUsage();
      ctx.ui.notify(JSON.stringify({ ms: (user + system) / 1000, modules: Object.keys(require.cache).length }), "info");
    } });`,
  );
  const { TYPESAFE_API_KEY } = world.env;
  const samples = { empty: [], off: [], builtin: [], protect: [], enforce: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, runs] of Object.entries(samples)) {
      if (name === "protect" || name === "enforce") world.configure(name);
      else rmSync(world.configPath, { force: true });
      put(join(world.agentDir, "cockpit.json"), { startMode: name === "builtin" ? name : "off" });
      world.env.TYPESAFE_API_KEY = name === "enforce" ? TYPESAFE_API_KEY : "";
      const omp = await world.startRpc([
        "--no-extensions",
        "-e",
        name === "empty" ? empty : PLUGIN[2],
        "-e",
        meter,
      ]);
      await omp.prompt("Go");
      runs.push(JSON.parse((await omp.command("/used")).said));
      await omp.end();
    }
  }
  figures["CPU to the first answer with an empty plugin, ms"] = median(samples.empty.map(({ ms }) => ms));
  for (const name of Object.keys(samples).slice(1)) {
    const added = samples[name].map(({ ms }, round) => ms - samples.empty[round].ms);
    Object.assign(figures, {
      [`${name}: CPU added, median, ms`]: median(added),
      [`${name}: least`]: Math.min(...added),
      [`${name}: most`]: Math.max(...added),
      [`${name}: modules added`]: samples[name][0].modules - samples.empty[0].modules,
    });
  }
  console.table(
    Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, +value.toPrecision(4)])),
  );
} finally {
  await world.close();
}
