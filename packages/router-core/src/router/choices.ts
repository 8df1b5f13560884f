/** What an offer is about. Each topic has a standing choice of its own. */
export const TOPICS = ["effort", "review", "stuck"] as const;
/** A hard bug or a first complaint, work that merits a review, or a stuck task. */
export type Topic = (typeof TOPICS)[number];

const STANDING_CHOICES = ["ask", "always", "never", "review"] as const;
/** What the person wants done about a topic's offers from now on. For a stuck task, `always` is effort. */
export type StandingChoice = (typeof STANDING_CHOICES)[number];

/** Only a stuck task has two actions to choose between. */
export const choicesFor = (topic: Topic): StandingChoice[] =>
  STANDING_CHOICES.filter((choice) => choice !== "review" || topic === "stuck");

/** More effort for this task alone, or a review by the architect. */
export type Action = "effort" | "review";

export const OFFER_ANSWERS = ["effort", "review", "always", "never", "dismiss"] as const;
/** `always` takes the offer's first action, now and from now on. */
export type OfferAnswer = (typeof OFFER_ANSWERS)[number];

/** What can be muted for good, by the name that the person types. */
export const HINTS = ["complaint", "stuck"] as const;

/** The person's choices that outlast a conversation. */
export interface Preferences {
  readonly offers?: Readonly<Partial<Record<Topic, StandingChoice>>>;
  readonly mutedHints?: Readonly<Record<string, boolean>>;
}
