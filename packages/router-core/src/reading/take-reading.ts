import type { Clock } from "@evenhand/jev-client/timing";
import { toToken } from "@evenhand/ledger";
import type { Parts } from "../intake/own-words.ts";
import { mapFeatures } from "../route.ts";
import { checkReply } from "./check-reply.ts";
import { QUESTIONS } from "./questions.ts";
import type { Classifier, OptionReader, Question, Reply } from "./reader.ts";
import { exceedsCap, type Reading } from "./reading.ts";
import { failedReply } from "./replies.ts";

/** After the deadline, time for a reader to end its work and hand over the answers that it has. */
const GRACE_MS = 100;

/** Never rejects, and never outlasts the reader's deadline by more than a moment. */
export async function askOptionReader(
  reader: OptionReader,
  state: string,
  clock: Clock,
  questions: readonly Question[] = QUESTIONS,
): Promise<Reading> {
  const startedAt = clock.now();
  const check = (reply: Reply): Reading => checkReply(reader, reply, Math.max(0, clock.now() - startedAt));
  const deadline = new AbortController();
  const timers = [clock.after(reader.deadlineMs, () => deadline.abort())];
  const abandoned = new Promise<Reply>((resolve) => {
    timers.push(clock.after(reader.deadlineMs + GRACE_MS, () => resolve(failedReply(questions, "timeout"))));
  });
  try {
    return check(await Promise.race([reader.ask({ state, questions, signal: deadline.signal }), abandoned]));
  } catch {
    return check(failedReply(questions, deadline.signal.aborted ? "timeout" : "reader_error"));
  } finally {
    for (const cancel of timers) cancel();
  }
}

/** Never throws. */
export function runClassifier(classifier: Classifier, message: Parts, clock: Clock): Reading {
  const startedAt = clock.now();
  try {
    const classes = classifier.classify(message);
    const features = mapFeatures((feature) => {
      const { answer, strength, words } = classes[feature];
      return { answer, strength, words, yesFirst: null, noFirst: null };
    });
    return {
      features,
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
    return {
      ...checkReply(classifier, { ...failedReply(QUESTIONS, "reader_error"), calls: 0 }, 0),
      agreed: null,
    };
  }
}
