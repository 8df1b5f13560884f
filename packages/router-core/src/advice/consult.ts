import { FEATURES } from "../model/route.ts";
import { type Outbound, outboundOf } from "../prompt/outbound.ts";
import { takeReading } from "../reading/poll.ts";
import type { Classifier, Reader, Subject } from "../reading/reader.ts";
import { type Reading, runClassifier } from "../reading/reading.ts";
import type { Assessment, Skip } from "./assess.ts";

/** These hold no words of the person's. */
const WORDLESS: readonly (Skip | null)[] = ["command", "machine", "empty", "too-large"];

/** What a reader would be asked about a message: the features of an open task, and a complaint after a change. */
export function subjectsOf({ skip, situation }: Assessment): readonly Subject[] {
  const features = skip ? [] : FEATURES;
  return situation.afterChange && !WORDLESS.includes(skip) ? [...features, "complaint"] : features;
}

/** Whether the filter sees some chance of anything that is due. One that fails, or has no answer, holds nothing back. */
export function passesFilter(filter: Classifier, assessment: Assessment): boolean {
  const subjects = subjectsOf(assessment);
  const { features, complaint } = runClassifier(filter, subjects, assessment.message);
  return subjects.some((subject) => ({ ...features, complaint })[subject]?.answer !== "no");
}

/** What a reader outside the process would be sent; null if nothing is due. */
export const outboundFor = (prompt: string, assessment: Assessment): Outbound | null =>
  subjectsOf(assessment).length > 0 ? outboundOf(prompt, assessment.message) : null;

/** The reading of a message, or why none was taken. Only a reader outside the process takes time, and it never rejects. */
export function consult(reader: Classifier, prompt: string, assessment: Assessment): Reading | Skip;
export function consult(
  reader: Reader | undefined,
  prompt: string,
  assessment: Assessment,
): Reading | Skip | Promise<Reading>;
export function consult(reader: Reader | undefined, prompt: string, assessment: Assessment) {
  const { message, skip } = assessment;
  const subjects = subjectsOf(assessment);
  if (!reader || subjects.length === 0) return skip ?? "no-reader";
  if (reader.kind === "classifier") return runClassifier(reader, subjects, message);
  if (reader.filter && !passesFilter(reader.filter, assessment)) return "filtered";
  const outbound = outboundOf(prompt, message);
  return outbound.isWithheld ? "withheld" : takeReading(reader, subjects, outbound.state);
}
