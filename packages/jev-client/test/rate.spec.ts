import { expect, test } from "vitest";
import { createRateFinder } from "../src/batch/rate.ts";

const RATE = 400;
const LATENCY_MS = 20;

function bucket(size, rateAt = () => RATE) {
  let [room, last] = [size, 0];
  return (now) => {
    [room, last] = [Math.min(size, room + ((now - last) * rateAt(now)) / 1000), now];
    return room >= 1 && room-- > 0;
  };
}

function eachSecond() {
  const counts = [];
  return (now) => {
    const second = Math.floor((now + 300) / 1000);
    counts[second] = (counts[second] ?? 0) + 1;
    return counts[second] <= RATE;
  };
}

/** Sends for 200 simulated seconds as fast as the finder allows. Gives both outcomes as shares of the limit. */
function simulate(admits, retryAfterMs) {
  const finder = createRateFinder();
  const underWay = [];
  let [accepted, refused, next] = [0, 0, 0];
  for (let now = 1; now < 200_000; now++) {
    while (underWay[0]?.sentAt + LATENCY_MS <= now) {
      const { sentAt, isAdmitted } = underWay.shift();
      if (isAdmitted) finder.accepted(sentAt);
      else finder.refused(sentAt, now, retryAfterMs);
      [accepted, refused] = isAdmitted ? [accepted + 1, refused] : [accepted, refused + 1];
    }
    while (underWay.length < Math.min(128, 8 + accepted) && now >= Math.max(next, finder.pausedUntil())) {
      next = Math.max(next, now - 1) + 1000 / finder.rate(now);
      underWay.push({ sentAt: now, isAdmitted: admits(now) });
    }
  }
  return [accepted, refused].map((count) => count / 200 / RATE);
}

test.each(
  [undefined, 1000].flatMap((retryAfterMs) => [
    ["a bucket of one second", retryAfterMs, () => bucket(RATE)],
    ["a bucket of a tenth of a second", retryAfterMs, () => bucket(RATE / 10)],
    ["a count for each second", retryAfterMs, eachSecond],
  ]),
)("%s, with a Retry-After of %s, is used to 90%% with few refusals", (_, retryAfterMs, limit) => {
  const [accepted, refused] = simulate(limit(), retryAfterMs);
  expect([accepted > 0.9, refused < 0.02]).toEqual([true, true]);
});

test("a limit that rises is found", () => {
  const [accepted] = simulate(bucket(40, (now) => (now < 20_000 ? RATE / 4 : RATE)));
  expect(accepted).toBeGreaterThan(0.85);
});

test("refusals that have nothing to do with the rate do not end in a standstill", () => {
  let count = 0;
  const [accepted] = simulate(() => ++count % 10 !== 0);
  expect(accepted * RATE).toBeGreaterThan(100);
});
