import type { Clock } from "@evenhand/jev-client/timing";
import { FEATURES } from "../model/route.ts";
import { outboundOf } from "../prompt/outbound.ts";
import { surveyOf } from "../reading/questions.ts";
import type { Reader, Subject } from "../reading/reader.ts";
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

/** A filter that fails, or that cannot read complaints, holds nothing back. */
function seesNoChance({ features, complaint }: Reading, subjects: readonly Subject[]): boolean {
  return subjects.every(
    (subject) => (subject === "complaint" ? complaint : features[subject])?.answer === "no",
  );
}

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
  if (reader.filter && seesNoChance(runClassifier(reader.filter, subjects, message, clock), subjects))
    return { now: "filtered" };
  const outbound = outboundOf(prompt, message);
  if (outbound.isWithheld) return { now: "withheld" };
  return { later: () => askOptionReader(reader, surveyOf(subjects), outbound.state, clock) };
}

/** The reading of a message, or why none was taken. Never rejects. */
export async function consult(...given: Parameters<typeof prepare>): Promise<Reading | Skip> {
  const consultation = prepare(...given);
  return "now" in consultation ? consultation.now : consultation.later();
}
