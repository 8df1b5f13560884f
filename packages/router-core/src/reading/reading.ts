import type { Feature } from "../model/route.ts";
import type { Choice, Classification, Usage } from "./reader.ts";

/** Four in five. Fewer features agreeing across the two orders means that position was answered, not the text. */
export const floorFor = (features: number): number => Math.ceil((features * 4) / 5);
/** Three in five. More features affirmed is an answer to everything. */
const capFor = (features: number): number => Math.ceil((features * 3) / 5);

export const DISCARDS = ["reader-failed", "wrong-provider", "orders-disagree", "affirms-too-much"] as const;
export type Discard = (typeof DISCARDS)[number];

/** One feature, once both orders have been compared. */
export interface FeatureReading {
  readonly answer: Classification["answer"];
  readonly strength: number | null;
  /** The answer in each order; null where there was none, or no options were shown. */
  readonly yesFirst: Choice | null;
  readonly noFirst: Choice | null;
  readonly words: readonly string[];
}

/** A reader's checked answers about one task. It holds no free text of the provider's. */
export interface Reading<Name extends string = Feature> {
  /** In order of priority. One that was not asked about is undecided. */
  readonly features: Readonly<Record<Name, FeatureReading>>;
  /** Only where it was asked about. It stands outside the floor and the cap. */
  readonly complaint?: FeatureReading;
  /** Features that got the same answer in both orders; null where no order check applied. */
  readonly agreed: number | null;
  /** Why the reading does not count; null if it does. */
  readonly discarded: Discard | null;
  /** The reader's own code for a failure. */
  readonly failure: string | null;
  readonly provider: string | null;
  readonly model: string | null;
  readonly receipts: readonly string[];
  readonly calls: number;
  readonly answered: number;
  readonly wallMs: number;
  /** The provider's own latencies, summed. */
  readonly providerMs: number | null;
  readonly usage: Usage | null;
}

export function featuresAnswered<Name extends string>(
  features: Reading<Name>["features"],
  answer: FeatureReading["answer"],
): Name[] {
  return (Object.keys(features) as Name[]).filter((feature) => features[feature].answer === answer);
}

export const exceedsCap = (features: Reading<string>["features"]): boolean =>
  featuresAnswered(features, "yes").length > capFor(Object.keys(features).length);
