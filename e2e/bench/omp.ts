// What the gate costs inside the real OMP: pnpm e2e node e2e/bench/omp.ts
import { join } from "node:path";
import { describeMachine, median, timeAsync } from "../../scripts/measure.ts";
import { createOmpWorld, DIRECT, PLUGIN } from "../omp/host.ts";
import { put } from "../support/sandbox.ts";

const world = await createOmpWorld();
try {
  console.log(describeMachine());
  world.jev.respondWith(() => DIRECT);
  const probed = await world.startRpc(["--no-extensions", "-e", join(import.meta.dirname, "omp-probe.ts")]);
  const figures = JSON.parse((await probed.command("/measure")).said);
  figures["requests a preflight"] = world.jev.requests.length / 10_000;
  await probed.end();

  // OMP's own start varies by more than the gate adds, so the load is also timed between two neighbouring plugins.
  const [before, after] = ["before", "after"].map((name) => join(world.root, `${name}.js`));
  put(before, "globalThis.loadStart = performance.now(); export default () => {};");
  put(
    after,
    'export default (pi) => { const ms = performance.now() - loadStart; pi.registerCommand("loaded", { handler: async (_, ctx) => ctx.ui.notify(String(ms), "info") }); };',
  );
  const samples = { without: { start: [], load: [] }, with: { start: [], load: [] } };
  for (let round = 0; round < 120; round++) {
    const isWith = round % 4 === 1 || round % 4 === 2;
    const { start, load } = samples[isWith ? "with" : "without"];
    const launched = {};
    const flags = ["--no-extensions", "-e", before, ...(isWith ? PLUGIN.slice(1) : []), "-e", after];
    start.push(await timeAsync(async () => Object.assign(launched, await world.startRpc(flags))));
    load.push(Number((await launched.command("/loaded")).said));
    await launched.end();
  }
  for (const [name, { start, load }] of Object.entries(samples)) {
    Object.assign(figures, {
      [`start ${name} the gate, ms`]: median(start),
      [`loading plugins ${name} it, ms`]: median(load),
    });
  }
  figures["start, median of paired differences, ms"] = median(
    samples.with.start.map((ms, pair) => ms - samples.without.start[pair]),
  );
  console.table(
    Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, +value.toPrecision(4)])),
  );
} finally {
  await world.close();
}
