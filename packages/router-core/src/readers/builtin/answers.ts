import type { Classification, Subject } from "../../reading/reader.ts";

/**
 * Below `some` a subject is ruled out, and a filter asks no other model about it. From `sure` it is affirmed. These
 * were chosen by cross-validation over authors; docs/model-card.md has what they give.
 */
const BARS = {
  feature: { some: 0.025, sure: 0.75 },
  // Words do not show whether two parts depend on each other: even at its surest, the model is mostly wrong.
  parallel: { some: 0.025, sure: Number.POSITIVE_INFINITY },
  complaint: { some: 0.13, sure: 0.53 },
};

export function answerAbout(subject: Subject, strength: number): Classification["answer"] {
  const { some, sure } = BARS[subject === "complaint" || subject === "parallel" ? subject : "feature"];
  if (strength < some) return "no";
  return strength >= sure ? "yes" : "undecided";
}
