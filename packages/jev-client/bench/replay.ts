// Replays logged answers through a judge and pickThreshold: node bench/replay.ts LOG.jsonl SUITE.json
// The files are in the form of github.com/Jevals/jevals-data (CC BY 4.0), such as runs/jev__banking77__0.1.0.jsonl and
// suites/0.1.0/banking77.json.
import { readFileSync } from "node:fs";
import { bothOrders, choice, type Judge } from "@evenhand/jev-client";
import { askEach, type LabelledAnswer, pickThreshold } from "@evenhand/jev-client/batch";
import { readJsonLines } from "../../../scripts/json-lines.ts";

interface Logged {
  readonly item_id?: string;
  readonly target: number;
  readonly order_seed: number;
  readonly output: object;
}

const SPLITS = 1000;
const [log = "", suite = ""] = process.argv.slice(2);
const { options, instructions }: { options: string[]; instructions: string } = JSON.parse(
  readFileSync(suite, "utf8"),
);
const items = Map.groupBy(
  (readJsonLines(log) as Logged[]).filter(({ item_id }) => item_id),
  ({ item_id }) => item_id as string,
);
const hasOrders = [...items.values()].every((lines) => lines.some(({ order_seed }) => order_seed === 1));

/** The log's first order stands for the written one, and its second for the reordered one. */
const judge: Judge = {
  ask({ state, questions: { intent } }) {
    const seed = intent?.type === "choice" && intent.options[0]?.label === options[0] ? 0 : 1;
    return {
      answers: { intent: items.get(state as string)?.find(({ order_seed }) => order_seed === seed)?.output },
    };
  },
};

let seed = 1;
function random(): number {
  seed = (seed * 48271) % (2 ** 31 - 1);
  return seed / 2 ** 31;
}

const percent = (share: number): string => (Number.isNaN(share) ? "-" : `${(100 * share).toFixed(1)}%`);
const share = <T>(all: readonly T[], has: (one: T) => unknown): number => all.filter(has).length / all.length;

/** Picks on one random half and checks on the other, beside the lowest cut that merely reaches the precision. */
function onHalves(answers: readonly LabelledAnswer[], precision: number): object {
  const trials = Array.from({ length: SPLITS }, () => {
    const shuffled = answers
      .map((answer) => ({ answer, at: random() }))
      .sort((one, other) => one.at - other.at)
      .map(({ answer }) => answer);
    const [seen, unseen] = [shuffled.slice(0, answers.length / 2), shuffled.slice(answers.length / 2)];
    const above = (rows: readonly LabelledAnswer[], cut: number) =>
      rows.filter(({ confidence }) => confidence >= cut);
    const holds = (rows: readonly LabelledAnswer[], cut: number) =>
      share(above(rows, cut), ({ correct }) => correct) >= precision;
    const check = (cut?: number) =>
      cut === undefined
        ? []
        : [{ held: holds(unseen, cut), coverage: above(unseen, cut).length / unseen.length }];
    const tuned = [...new Set(seen.map(({ confidence }) => confidence))]
      .sort((one, other) => one - other)
      .find((cut) => holds(seen, cut));
    return { picked: check(pickThreshold(seen, { precision })?.threshold), tuned: check(tuned) };
  });
  const picked = trials.flatMap((trial) => trial.picked);
  return {
    precision,
    given: percent(picked.length / SPLITS),
    held: percent(share(picked, ({ held }) => held)),
    coverage: percent(picked.reduce((sum, { coverage }) => sum + coverage, 0) / picked.length),
    "a tuned cut held": percent(
      share(
        trials.flatMap(({ tuned }) => tuned),
        ({ held }) => held,
      ),
    ),
  };
}

const plain = choice(instructions, options);
for (const intent of hasOrders ? [plain, bothOrders(plain)] : [plain]) {
  const answers: (LabelledAnswer & { isKept: boolean })[] = [];
  for await (const { row, answers: found } of askEach(judge, items.keys(), { questions: { intent } })) {
    const correct = found?.intent.choice === options[items.get(row)?.[0]?.target ?? -1];
    answers.push({
      confidence: found?.intent.confidence ?? 0,
      correct,
      isKept: found !== undefined && found.intent.agrees !== false,
    });
  }
  const kept = answers.filter(({ isKept }) => isKept);
  console.log(
    `${intent === plain ? "One order" : "Both orders"}: ${answers.length} rows, ${percent(kept.length / answers.length)} kept, ${percent(share(kept, ({ correct }) => correct))} of those right`,
  );
  console.table([0.9, 0.95].map((precision) => onHalves(answers, precision)));
}
