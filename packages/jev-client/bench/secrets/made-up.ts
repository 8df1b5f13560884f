import { readFileSync } from "node:fs";

/** A text, and the secret in it if it has one. */
export interface Sample {
  readonly text: string;
  readonly secret?: string;
}

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const DIGITS = "0123456789";
const ALPHABETS: Record<string, string> = {
  a: LOWER + UPPER + DIGITS,
  b: `${LOWER + UPPER + DIGITS}+/`,
  u: `${LOWER + UPPER + DIGITS}-_`,
  h: `${DIGITS}abcdef`,
  l: LOWER + DIGITS,
  c: `${UPPER}234567`,
  d: DIGITS,
};
const WORDS = "harbor maple falcon winter orange rocket silver tiger copper meadow dragon velvet".split(" ");
const NOUNS = "cart invoice profile order search report upload billing inbox catalog".split(" ");

/**
 * Fills `‹a32›` with 32 characters of an alphabet, and `‹pw›`, `‹uuid›` and the like with one of those.
 * `«…»` marks the secret. `⏎`, `⇥` and `␛` stand for a line break, a tab and an escape.
 */
export function createFiller(seed: number): (template: string) => Sample {
  let state = seed;
  const below = (limit: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (from: ArrayLike<string>): string => from[below(from.length)] ?? "";
  const run = (alphabet: string, length: number): string =>
    Array.from({ length }, () => pick(ALPHABETS[alphabet] ?? "")).join("");
  const title = (): string => pick(WORDS).replace(/./, (letter) => letter.toUpperCase());
  const part = (fields: object): string => Buffer.from(JSON.stringify(fields)).toString("base64url");
  const makers: Record<string, () => string> = {
    pw: () =>
      pick([
        title() + run("d", 4) + pick("!#*"),
        pick(WORDS) + run("d", 3),
        run("a", 16),
        run("a", 5) + pick("!#$*^") + run("a", 6) + run("d", 1),
        `${title()}_${title()}${run("d", 2)}`,
      ]),
    word: () => pick(WORDS) + pick(WORDS),
    noun: () => pick(NOUNS),
    uuid: () => [8, 4, 4, 4, 12].map((length) => run("h", length)).join("-"),
    jwt: () => [part({ alg: "HS256" }), part({ sub: run("d", 8), iat: 1 }), run("u", 43)].join("."),
    pem: () => "PRIVATE KEY-----",
  };
  return (template) => {
    const marked = template
      .replace(
        /‹([a-z]+)(\d*)›/g,
        (_, name: string, length: string) => makers[name]?.() ?? run(name, Number(length)),
      )
      .replaceAll("⏎", "\n")
      .replaceAll("⇥", "\t")
      .replaceAll("␛", "\x1b");
    const secret = /«([^»]*)»/.exec(marked)?.[1];
    return { text: marked.replace(/[«»]/g, ""), ...(secret && { secret }) };
  };
}

/** Each line of a file of templates, filled as many times as it takes to reach the count. */
export function samplesOf(name: string, count: number, seed: number): Sample[] {
  const lines = readFileSync(new URL(`${name}.txt`, import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/);
  const fill = createFiller(seed);
  return Array.from({ length: Math.ceil(count / lines.length) }, () => lines.map(fill)).flat();
}

/** Whether no four characters in a row of the secret are left in the masked text, beyond what stood around it. */
export function isWhollyMasked({ text, secret = "" }: Sample, masked: string): boolean {
  const around = `${text.replace(secret, "\0")}[credential][long-value]`;
  const pieces = Array.from({ length: secret.length - 3 }, (_, at) => secret.slice(at, at + 4));
  return pieces.every((piece) => around.includes(piece) || !masked.includes(piece));
}
