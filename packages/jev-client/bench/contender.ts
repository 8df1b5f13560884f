// One measurement of one client, in a process of its own: contender.ts CLIENT MEASURE URL. Prints a number.
const [client, measure, url = ""] = process.argv.slice(2);
const STALL_TIMEOUT_MS = 1000;
const timeoutMs = measure === "stall" ? STALL_TIMEOUT_MS : 10_000;
const state = "I was charged twice this month, and the export button does nothing. Please look into both.";
const kinds = { billing: "About money", bug: "Something is broken", other: null };
const levels = ["Not urgent", "Soon", "Now"] as const;

async function openOurs(): Promise<() => Promise<unknown>> {
  const { bool, choice, createJevClient, score } = await import("@evenhand/jev-client");
  const jev = createJevClient({ apiKey: "dummy", baseUrl: url, timeoutMs });
  const questions = {
    kind: choice("What is it?", kinds),
    urgency: score("How urgent?", levels),
    refund: bool("Is a refund due?"),
  };
  return () => jev.ask({ state, questions });
}

async function openSdk(): Promise<() => Promise<unknown>> {
  const { choice, noul, score, TypeSafeClient } = await import("@typesafe-ai/sdk");
  const sdk = new TypeSafeClient({ apiKey: "dummy", baseURL: url, timeout: timeoutMs });
  const questions = {
    kind: choice("What is it?", kinds),
    urgency: score("How urgent?", [...levels]),
    refund: noul("Is a refund due?"),
  };
  return () => sdk.systemOne({ state, questions });
}

async function callsPerSecond(call: () => Promise<unknown>, calls: number): Promise<number> {
  const start = performance.now();
  await Promise.all(
    Array.from({ length: 10 }, async () => {
      for (let made = 0; made < calls / 10; made++) await call();
    }),
  );
  return (calls * 1000) / (performance.now() - start);
}

let start = performance.now();
const call = await (client === "sdk" ? openSdk() : openOurs());
if (measure === "throughput") {
  await callsPerSecond(call, 2000);
  console.log(await callsPerSecond(call, 5000));
} else {
  if (measure === "stall") start = performance.now();
  await (measure === "stall" ? call().catch(() => {}) : call());
  console.log(performance.now() - start);
}
