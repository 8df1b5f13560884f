// One run of a batch, in a process of its own: job.ts URL ROWS JOURNAL. Prints a line of JSON now and then.
import { bool, createJevClient } from "@evenhand/jev-client";
import { askEach } from "@evenhand/jev-client/batch";
import { probabilityFor } from "./limited-server.ts";

const [baseUrl, count, journal] = process.argv.slice(2);
const rows = Number(count);

function* tickets(): Generator<string> {
  for (let row = 0; row < rows; row++)
    yield `ticket ${row}: ${"The export button does nothing. ".repeat(30)}`;
}

const judge = createJevClient({ baseUrl, apiKey: "dummy" });
let [done, wrong] = [0, 0];
for await (const { id, answers } of askEach(judge, tickets(), {
  questions: { urgent: bool("Is it urgent?") },
  journal,
})) {
  if (id !== done++ || answers?.urgent.probability !== probabilityFor(id)) wrong += 1;
  if (done % (rows / 100) !== 0) continue;
  const isMeasured = done % (rows / 5) === 0;
  if (isMeasured) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  console.log(
    JSON.stringify({ done, wrong, mb: isMeasured ? Math.round((heapUsed + arrayBuffers) / 1e6) : undefined }),
  );
}
