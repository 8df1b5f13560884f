import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createFiller, isWhollyMasked, samplesOf } from "../bench/secrets/made-up.ts";
import { findCredential, maskCredentials } from "../src/secrets/index.ts";

const fill = createFiller(1);
const TOKEN = fill("ghp_‹a36›").text;

const missedIn = (samples) =>
  samples.filter(
    (sample) => !findCredential(sample.text) || !isWhollyMasked(sample, maskCredentials(sample.text).text),
  );

test.each(["kinds", "fresh"])("every secret of the %s set is found and wholly masked", (set) => {
  expect(missedIn(samplesOf(`${set}-secrets`, 300, 1))).toEqual([]);
});

// A few random values come out looking like words.
test("so are 99 in 100 of the tuned set", () => {
  const samples = samplesOf("tuned-secrets", 1, 1);
  expect(missedIn(samples).length).toBeLessThan(samples.length / 100);
});

test.each(["kinds", "tuned", "fresh"])("no ordinary prompt of the %s set is withheld", (set) => {
  expect(samplesOf(`${set}-ordinary`, 300, 1).filter(({ text }) => findCredential(text))).toEqual([]);
});

test.each([
  "␛[32m«ghp_‹a36›»␛[0m done",
  "ready␛[1m«ghp_‹a36›»",
  "«ghp_␛[0m‹a36›» was highlighted",
  "\\u001b[31m«ghp_‹a36›»\\u001b[0m",
  "«gh\u200bp_‹a18›\u00ad‹a18›» wrapped",
  "use\u200b«ghp_‹a36›»",
  "😀 password\u00a0=\u202f«‹pw›» 😀",
  "ＰＡＳＳＷＯＲＤ＝«ｈａｒｂｏｒ４２»",
  "A=1\\nDB_PASSWORD=«‹pw›»\\nB=2",
  "secret\\u003d«‹a24›»\\u0026b=2",
  "x%253Ftoken%253D«‹a24›» redirects",
  "?password=«ab%20cd%26‹d4›»&b=2",
  "password: «“‹pw›”»",
  "auth: password: «‹pw›»",
  "password: |⏎  «‹pw›»⏎user: app",
  "secret=«‹a900›» and more",
  '{"name": "auth_token", "path": "/", "session": false, "value": «"‹h40›"»}',
  "Cookie: theme=dark; shop=«‹h32›»; lang=en",
  "https://example.com/a?sv=2&sig=«‹a43›%3D»&sp=r",
  "app:«‹pw›»@tcp(db:3306)/shop",
  "log in as admin / «‹pw›» please",
  "redis-cli -p 6380 -a «‹word›» ping",
])("masks the value of %j and nothing else", (template) => {
  expect(maskCredentials(fill(template).text)).toEqual({
    text: fill(template.replace(/«.*»/, "[credential]")).text,
    count: 1,
  });
});

test("whatever is normalised around a token comes back as it was", async () => {
  const noise = fc.string({
    unit: fc.constantFrom("\x1b[0m", "\\n", "%20", "\u200b", "ａ", "&amp;", "😀", "z"),
  });
  const holds = (before, after) =>
    maskCredentials(`${before} ${TOKEN} ${after}`).text === `${before} [credential] ${after}`;
  await fc.assert(fc.property(noise, noise, holds), { seed: 1 });
});

test("a session's UUID is a credential in a cookie, and not in a tool's output", () => {
  expect(findCredential(fill("Cookie: session=‹uuid›").text)).toBe("auth-header");
  expect(findCredential(fill('{"session_id":"‹uuid›"}').text)).toBeUndefined();
});
