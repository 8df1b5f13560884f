// A small real model through `defineRouter`, on the SNIPS intents (Coucke et al. 2018, arXiv 1805.10190; CC0):
//   python bench/system-one-server.py google/flan-t5-base 8090 &
//   node bench/snips.ts CLONE http://127.0.0.1:8090 READINGS.jsonl
// CLONE is github.com/sonos/nlu-benchmark. Rows that READINGS.jsonl already holds are not asked again.

import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openJudge } from "@evenhand/jev-client";
import { type LabelledAnswer, pickThreshold } from "@evenhand/jev-client/batch";
import { digest } from "@evenhand/ledger";
import { readJsonLines } from "../../../scripts/json-lines.ts";
import { median } from "../../../scripts/measure.ts";
import { counted, percent } from "../src/cli/display.ts";
import { shareOf } from "../src/evaluation/rate.ts";
import { defineRouter, type Routed } from "../src/index.ts";

const ROWS_AN_INTENT = 45;
const SPLITS = 1000;

// The narrow questions go before the two broad ones.
const routes = {
  AddToPlaylist: "Does it ask to add music to a playlist?",
  BookRestaurant: "Does it ask to book a table at a restaurant?",
  GetWeather: "Does it ask about the weather?",
  RateBook: "Does it give a rating to a book?",
  SearchScreeningEvent: "Does it ask about movie times at a cinema?",
  PlayMusic: "Does it ask to play music?",
  SearchCreativeWork: "Does it ask to find a creative work, such as a book, a show, a game or a picture?",
};
type Intent = keyof typeof routes;
type Row = Routed<Intent, "none"> & { intent: Intent };
const INTENTS = Object.keys(routes) as Intent[];

const [clone = "", baseUrl, kept = ""] = process.argv.slice(2);
const texts = INTENTS.flatMap((intent) => {
  const file = join(clone, "2017-06-custom-intent-engines", intent, `validate_${intent}.json`);
  const queries: { data: { text: string }[] }[] = JSON.parse(readFileSync(file, "utf8"))[intent];
  return queries
    .slice(0, ROWS_AN_INTENT)
    .map(({ data }) => ({ intent, text: data.map(({ text }) => text).join("") }));
});

const router = defineRouter({ routes, fallback: "none" });
const judge = openJudge({ provider: "custom", baseUrl, timeoutMs: 300_000 });
const rows = existsSync(kept) ? readJsonLines<Row>(kept) : [];
for (const { intent, text } of texts.slice(rows.length)) {
  const row = { intent, ...(await router.route(text, { judge })) };
  if (row.reading?.failure) throw new Error(`The judge failed: ${row.reading.failure}`);
  rows.push(row);
  appendFileSync(kept, `${JSON.stringify(row)}\n`);
}

function summary(routeOf: (row: Row) => string | undefined): object {
  const isRouted = (row: Row): boolean => (routeOf(row) ?? "none") !== "none";
  const isRight = (row: Row): boolean => routeOf(row) === row.intent;
  return {
    coverage: counted(shareOf(rows, isRouted)),
    "right when routed": counted(shareOf(rows.filter(isRouted), isRight)),
    "right, of all": counted(shareOf(rows, isRight)),
    "wrong, of all": counted(shareOf(rows, (row) => isRouted(row) && !isRight(row))),
  };
}
const believing = (order: "yesFirst" | "noFirst") => (row: Row) =>
  INTENTS.find((intent) => row.reading?.features[intent][order] === "yes");
console.table({
  "one order, yes first": summary(believing("yesFirst")),
  "one order, no first": summary(believing("noFirst")),
  "with the checks": summary(({ route }) => route),
});
const pairs = rows.flatMap(({ reading }) => Object.values(reading?.features ?? {}));
console.log(
  "Answers that changed with the order:",
  counted(shareOf(pairs, (pair) => pair.yesFirst !== pair.noFirst)),
);
console.log(
  Object.fromEntries(
    [...Map.groupBy(rows, ({ reason }) => reason)].map(([reason, some]) => [reason, some.length]),
  ),
);

// A threshold is picked on the routed rows of one half, and tried on those of the other.
const marksOf = (half: readonly Row[]): LabelledAnswer[] =>
  half.flatMap(({ confidence, route, intent }) =>
    confidence === null ? [] : { confidence, correct: route === intent },
  );
function trials(precision: number): object {
  const tried = Array.from({ length: SPLITS }, (_, split) => {
    const shuffled = rows
      .map((row, index) => ({ row, place: digest(`${split} ${index}`) }))
      .sort((a, b) => a.place.localeCompare(b.place))
      .map(({ row }) => row);
    const other = shuffled.splice(rows.length / 2);
    const picked = pickThreshold(marksOf(shuffled), { precision });
    const kept = marksOf(other).filter(({ confidence }) => picked && confidence >= picked.threshold);
    const { rate } = shareOf(kept, ({ correct }) => correct);
    return picked ? { hasHeld: (rate ?? 1) >= precision, coverage: kept.length / other.length } : [];
  }).flat();
  return {
    picked: `${tried.length}/${SPLITS}`,
    "held on the other half": counted(shareOf(tried, ({ hasHeld }) => hasHeld)),
    "median coverage": tried.length > 0 ? percent(median(tried.map(({ coverage }) => coverage))) : "-",
  };
}
console.table(
  Object.fromEntries([0.8, 0.9, 0.95].map((precision) => [`precision ${precision}`, trials(precision)])),
);
