import { type Clock, systemClock } from "@evenhand/jev-client/timing";
import { FEATURES } from "../model/route.ts";
import { type Outbound, outboundOf } from "../prompt/outbound.ts";
import { surveyOf } from "../reading/questions.ts";
import type { Classifier, Reader, Subject } from "../reading/reader.ts";
import type { Reading } from "../reading/reading.ts";
import { askOptionReader, runClassifier } from "../reading/take-reading.ts";
import type { Assessment, Skip } from "./assess.ts";

/** These hold no words of the person's. */
const WORDLESS: readonly (Skip | null)[] = ["command", "machine", "empty", "too-large"];

/** What a reader would be asked about a message: the features of an open task, and a complaint after a change. */
export function subjectsOf({ skip, situation }: Assessment): Subject[] {
  const mayComplain = situation.afterChange === true && !WORDLESS.includes(skip);
  return [...(skip ? [] : FEATURES), ...(mayComplain ? (["complaint"] as const) : [])];
}

/** What is known at once, or else the call that asks a reader outside the process. That call never rejects. */
export type Consultation = { readonly now: Reading | Skip } | { readonly later: () => Promise<Reading> };

/** Whether the filter sees some chance of anything that is due. One that fails, or has no answer, holds nothing back. */
export function passesFilter(filter: Classifier, assessment: Assessment): boolean {
  const subjects = subjectsOf(assessment);
  const { features, complaint } = runClassifier(filter, subjects, assessment.message, systemClock);
  return subjects.some(
    (subject) => (subject === "complaint" ? complaint : features[subject])?.answer !== "no",
  );
}

/** What a reader outside the process would be sent; null if nothing is due. */
export const outboundFor = (prompt: string, assessment: Assessment): Outbound | null =>
  subjectsOf(assessment).length > 0 ? outboundOf(prompt, assessment.message) : null;

/** Does all that needs no waiting: the word model, the filter and the credential screen. Sends nothing. */
export function prepare(
  reader: Reader | undefined,
  prompt: string,
  assessment: Assessment,
  clock: Clock,
): Consultation {
  const { message, skip } = assessment;
  const subjects = subjectsOf(assessment);
  if (!reader || subjects.length === 0) return { now: skip ?? "no-reader" };
  if (reader.kind === "classifier") return { now: runClassifier(reader, subjects, message, clock) };
  if (reader.filter && !passesFilter(reader.filter, assessment)) return { now: "filtered" };
  const outbound = outboundOf(prompt, message);
  if (outbound.isWithheld) return { now: "withheld" };
  return { later: () => askOptionReader(reader, surveyOf(subjects), outbound.state, clock) };
}

/** The reading of a message, or why none was taken. Never rejects. */
export async function consult(...given: Parameters<typeof prepare>): Promise<Reading | Skip> {
  const consultation = prepare(...given);
  return "now" in consultation ? consultation.now : consultation.later();
}
