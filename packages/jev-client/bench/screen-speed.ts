// Whether the credential screen is linear, on hostile input too: node bench/screen-speed.ts
import { describeMachine, median } from "../../../scripts/measure.ts";
import { maskCredentials } from "../src/secrets/index.ts";
import { samplesOf } from "./secrets/made-up.ts";

const ROUNDS = 5;
const joined = (name: string): string =>
  `${samplesOf(name, 1, 1)
    .map(({ text }) => text)
    .join("\n")}\n`;
const UNITS: [label: string, unit: string][] = [
  ["ordinary prompts", joined("tuned-ordinary")],
  ["secrets", joined("tuned-secrets")],
  ...[
    ...[
      "a",
      " ",
      "a1",
      "\\",
      "%25",
      "%3D",
      "\x1b[0m",
      "\u200b",
      "ａ",
      "eyJ",
      "sk-",
      "re_a.",
      "a://",
      "a:",
      "a:1@",
    ],
    ...[
      "key",
      "key=",
      "token: ",
      'key"',
      "password is ",
      "mysql ",
      "login a / ",
      "Cookie: a=b; ",
      "-----BEGIN ",
      "seed word ",
      "ab1d ",
      "password,a\n",
      "kind: Secret\ndata:\n a: bcde\n---\n",
      'jwt.sign(a, "bcde", ',
      "password: ${a:-",
      "Ab1$Cd2e3f ",
      "backup codes 1aaaaaaa ",
      "cookie: a=bcdefg1; ",
      "echo a | ",
      `password: ${"type: ".repeat(60)}`,
    ],
  ].map((unit): [string, string] => [JSON.stringify(unit), unit]),
];

/** CPU time, which other work on the machine disturbs less than the clock. */
function cpuMs(text: string, times: number): number {
  const start = process.threadCpuUsage();
  for (let run = 0; run < times; run += 1) maskCredentials(text);
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000 / times;
}

console.log(describeMachine());
for (const [label, unit] of UNITS) {
  const large = "".padEnd(1_000_000, unit);
  const small = large.slice(0, 100_000);
  cpuMs(small, 2);
  const pairs = Array.from({ length: ROUNDS }, () => [cpuMs(small, 10), cpuMs(large, 1)] as const);
  const ms = median(pairs.map(([, long]) => long)).toFixed(0);
  console.log(
    `${label.padEnd(18)} 1 MB: ${ms} ms, ${median(pairs.map(([a, b]) => b / a)).toFixed(1)} times 100 kB`,
  );
}
