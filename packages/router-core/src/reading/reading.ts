// The checks that a reading must pass, whoever gave it.
import { toToken } from "@evenhand/ledger";
import { FEATURES, type Feature } from "../model/route.ts";
import type { SplitPrompt } from "../model/split-prompt.ts";
import type { Classification, Classifier, Picks, Poll, Source, Subject, Usage } from "./reader.ts";

export const DISCARDS = ["reader-failed", "wrong-provider", "orders-disagree", "affirms-too-much"] as const;
export type Discard = (typeof DISCARDS)[number];

export const MAX_RECEIPT_LENGTH = 64;
const MAX_RECEIPTS = 4;

/** One feature, once both orders have been compared. */
export interface FeatureReading extends Picks, Omit<Classification, "strength"> {}

/** A reader's checked answers about one task. It holds no free text of the provider's. */
export interface Reading<Name extends string = Feature> extends Source {
  /** In order of priority. One that was not asked about is undecided. */
  readonly features: Readonly<Record<Name, FeatureReading>>;
  /** Only where it was asked about. It stands outside the floor and the cap. */
  readonly complaint?: FeatureReading | undefined;
  /** Features that got the same answer in both orders; null where no order check applied. */
  readonly agreed: number | null;
  /** Why the reading does not count; null if it does. */
  readonly discarded: Discard | null;
  readonly answered: number;
}

const UNREAD: FeatureReading = {
  answer: "undecided",
  strength: null,
  yesFirst: null,
  noFirst: null,
  words: [],
};

export function featuresAnswered<Name extends string>(
  features: Reading<Name>["features"],
  answer: FeatureReading["answer"],
): Name[] {
  return (Object.keys(features) as Name[]).filter((feature) => features[feature].answer === answer);
}

/** 0 for anything else that a reader gives in place of a count. */
export const countOf = (value = 0): number => (Number.isSafeInteger(value) && value > 0 ? value : 0);

/** Undefined if none of them reported any. */
export function sumUsage(all: readonly { readonly usage?: Partial<Usage> | null }[]): Usage | undefined {
  const total = (key: keyof Usage): number => all.reduce((sum, { usage }) => sum + countOf(usage?.[key]), 0);
  if (!all.some(({ usage }) => usage)) return undefined;
  return { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") };
}

/** Applies the cap, three in five: more features affirmed is an answer to everything. No free text survives. */
function readingOf<Name extends string>(
  names: readonly Name[],
  read: (name: Name) => FeatureReading,
  source: Partial<Source>,
): Reading<Name> {
  const features = Object.fromEntries(names.map((name) => [name, read(name)])) as Reading<Name>["features"];
  const exceedsCap = featuresAnswered(features, "yes").length > Math.ceil((names.length * 3) / 5);
  const receipts = source.receipts?.flatMap((receipt) => toToken(receipt, MAX_RECEIPT_LENGTH) ?? []);
  return {
    features,
    agreed: null,
    discarded: exceedsCap ? "affirms-too-much" : null,
    failure: null,
    provider: toToken(source.provider),
    model: toToken(source.model),
    receipts: [...new Set(receipts)].slice(0, MAX_RECEIPTS),
    calls: source.calls ?? 0,
    answered: 0,
    wallMs: Math.round(source.wallMs ?? 0),
    providerMs: source.providerMs ?? null,
    usage: source.usage ?? null,
  };
}

/**
 * Applies the floor too, four in five: fewer features agreeing across the two orders means that position was answered,
 * not the text. What is `asked` and is none of the `names` is the complaint.
 */
export function checkPoll<Name extends string>(
  names: readonly Name[],
  asked: readonly string[],
  poll: Poll,
): Reading<Name> {
  function read(name: string): FeatureReading {
    const picks = { ...UNREAD, ...(asked.includes(name) && poll.answers[name]) };
    return { ...picks, answer: (picks.yesFirst === picks.noFirst && picks.yesFirst) || "undecided" };
  }
  const reading = readingOf(names, read, poll);
  const aside = asked.find((name) => !names.includes(name as Name));
  const complaint = aside === undefined ? undefined : read(aside);
  const agreed = names.length - featuresAnswered(reading.features, "undecided").length;
  const answered = asked
    .map(read)
    .flatMap(({ yesFirst, noFirst }) => [yesFirst, noFirst].filter(Boolean)).length;
  const checked = { ...reading, ...(complaint && { complaint }), agreed, answered };
  if (poll.failure === "wrong_provider")
    return { ...checked, discarded: "wrong-provider", failure: poll.failure };
  const isSteady =
    complaint && asked.length === 1 ? complaint.answer !== "undecided" : agreed >= (names.length * 4) / 5;
  if (isSteady) return checked;
  if (!poll.failure) return { ...checked, discarded: "orders-disagree" };
  const failure = toToken(poll.failure) ?? "unknown";
  return {
    ...checked,
    discarded: "reader-failed",
    failure,
    provider: answered > 0 ? checked.provider : null,
  };
}

/** Only these fields: any other that a classifier gives could carry the prompt into a record. */
const classed = ({ answer, strength, words }: Classification): FeatureReading => ({
  ...UNREAD,
  answer,
  strength,
  words,
});

/** Never throws. A classifier keeps the cap, and has no floor. */
export function runClassifier(
  classifier: Classifier,
  subjects: readonly Subject[],
  message: SplitPrompt,
): Reading {
  const startedAt = Date.now();
  try {
    const classes = subjects.some((subject) => subject !== "complaint")
      ? classifier.classify(message)
      : undefined;
    const complaint = subjects.includes("complaint") && classifier.complaint?.(message);
    const source = { provider: classifier.provider, wallMs: Math.max(0, Date.now() - startedAt) };
    const reading = readingOf(
      FEATURES,
      (feature) => (classes ? classed(classes[feature]) : { ...UNREAD, strength: 0 }),
      source,
    );
    return complaint ? { ...reading, complaint: classed(complaint) } : reading;
  } catch {
    return { ...checkPoll(FEATURES, subjects, { answers: {}, failure: "reader_error" }), agreed: null };
  }
}
