import { type Clock, withDeadline } from "@evenhand/jev-client/timing";
import { toToken } from "@evenhand/ledger";
import { mapFeatures } from "../model/route.ts";
import type { SplitPrompt } from "../model/split-prompt.ts";
import { checkReply } from "./check-reply.ts";
import { type Survey, surveyOf } from "./questions.ts";
import type { Classification, Classifier, OptionReader, Reply, Subject } from "./reader.ts";
import { exceedsCap, type FeatureReading, type Reading } from "./reading.ts";
import { failedReply } from "./replies.ts";

/** After the deadline, time for a reader to end its work and hand over the answers that it has. */
const GRACE_MS = 100;

/** Never rejects, and never outlasts the reader's deadline by more than a moment. */
export async function askOptionReader<Name extends string>(
  reader: OptionReader<string>,
  survey: Survey<Name>,
  state: string,
  clock: Clock,
): Promise<Reading<Name>> {
  const { questions } = survey;
  const startedAt = clock.now();
  const check = (reply: Reply): Reading<Name> =>
    checkReply(reader, survey, reply, Math.max(0, clock.now() - startedAt));
  const deadline = new AbortController();
  const cancel = clock.after(reader.deadlineMs, () => deadline.abort());
  try {
    const ask = async (): Promise<Reply> => reader.ask({ state, questions, signal: deadline.signal });
    return check(await withDeadline({ timeoutMs: reader.deadlineMs + GRACE_MS, clock }, ask));
  } catch {
    return check(failedReply(questions, deadline.signal.aborted ? "timeout" : "reader_error"));
  } finally {
    cancel();
  }
}

const UNREAD: Classification = { answer: "undecided", strength: 0, words: [] };

const withoutOrders = ({ answer, strength, words }: Classification): FeatureReading => ({
  answer,
  strength,
  words,
  yesFirst: null,
  noFirst: null,
});

/** Never throws. */
export function runClassifier(
  classifier: Classifier,
  subjects: readonly Subject[],
  message: SplitPrompt,
  clock: Clock,
): Reading {
  const startedAt = clock.now();
  try {
    const classes = subjects.some((subject) => subject !== "complaint") && classifier.classify(message);
    const features = mapFeatures((feature) => withoutOrders(classes ? classes[feature] : UNREAD));
    const complaint = subjects.includes("complaint") && classifier.complaint?.(message);
    return {
      features,
      ...(complaint && { complaint: withoutOrders(complaint) }),
      agreed: null,
      discarded: exceedsCap(features) ? "affirms-too-much" : null,
      failure: null,
      provider: toToken(classifier.provider),
      model: null,
      receipts: [],
      calls: 0,
      answered: 0,
      wallMs: Math.max(0, clock.now() - startedAt),
      providerMs: null,
      usage: null,
    };
  } catch {
    const survey = surveyOf(subjects);
    const reply = { ...failedReply(survey.questions, "reader_error"), calls: 0 };
    return { ...checkReply(classifier, survey, reply, 0), agreed: null };
  }
}
