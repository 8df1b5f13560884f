// What Cockpit adds to a prompt inside the real Claude Code: pnpm e2e node e2e/bench/claude-code.ts [FILE]
// FILE is JSON Lines with `prompt`. The time runs from writing the prompt to the model's receiving the request.

import { EXAMPLES_FILE } from "../../packages/router-core/src/package-files.ts";
import { readJsonLines } from "../../scripts/json-lines.ts";
import { describeMachine, median } from "../../scripts/measure.ts";
import { affirming, createClaudeWorld } from "../claude-code/host.ts";

const ROUND_TRIP_MS = 100;
const prompts = readJsonLines(process.argv[2] ?? EXAMPLES_FILE)
  .slice(0, 60)
  .map(({ prompt }) => prompt);
const world = await createClaudeWorld();
try {
  world.jev.respondWith((request) => ({ ...affirming("none")(request), delayMs: ROUND_TRIP_MS }));
  const options = { allowHeadlessJev: true, jevBaseUrl: world.jev.url };
  const sessions = [{ name: "no plugin", claude: world.start({ plugins: [] }), times: [] }];
  for (const name of ["off", "builtin", "jev"]) {
    sessions.push({ name, claude: world.start({ options }), times: [] });
    await sessions.at(-1).claude.command(`router ${name}`);
  }
  for (const [round, prompt] of prompts.entries()) {
    for (const { name, claude, times } of round % 2 ? sessions : sessions.toReversed()) {
      const [asked, start] = [world.jev.requests.length, performance.now()];
      await claude.say(prompt);
      // A task that the rules settle makes no round trip, and would flatter `jev`.
      if (round > 0 && (name !== "jev" || world.jev.requests.length > asked))
        times.push(world.model.requests.at(-1).receivedAt - start);
    }
  }
  console.log(`${describeMachine()}. The Jev server answers after ${ROUND_TRIP_MS} ms.`);
  const bare = median(sessions[0].times);
  console.table(
    sessions.map(({ name, times }) => ({
      name,
      prompts: times.length,
      "median, ms": +median(times).toFixed(1),
      "added, ms": +(median(times) - bare).toFixed(1),
    })),
  );
} finally {
  await world.close();
}
