// A judge is asked through `openJudge`, which reorders the options and keeps the deadline.
import type { CallOptions, JevError, OpenJudge } from "@evenhand/jev-client";
import { bothOrders, choice } from "@evenhand/jev-client";
import { FEATURES } from "../model/route.ts";
import { asModel } from "./option-reader.ts";
import { questionsAbout } from "./questions.ts";
import type { ModelReader, OptionReader, Picks, Poll, Reader, Subject, Survey } from "./reader.ts";
import { checkPoll, type Reading, sumUsage } from "./reading.ts";

function failureOf({ code, blame, proxyFault }: JevError): string {
  // A server that contradicts itself will do so on the next text too, so that cause must show.
  return blame === "request" && code !== "invalid_answer" ? "content_refused" : (proxyFault ?? code);
}

/** Never rejects. */
export async function pollJudge(judge: OpenJudge, survey: Survey, options: CallOptions): Promise<Poll> {
  const startedAt = performance.now();
  const asked = Object.entries(survey.questions).map(([id, text]) => {
    // A two-option choice, because a yes/no probability has no order to reverse.
    const question = choice(text, ["yes", "no"]);
    return [id, survey.isOneOrder ? question : bothOrders(question)] as const;
  });
  const answers: Record<string, Picks> = {};
  let source: Partial<Poll>;
  try {
    const result = await judge.ask({ ...options, state: survey.state, questions: Object.fromEntries(asked) });
    const { model, requestIds: receipts, requests: calls } = result;
    source = { provider: judge.provider, model, receipts, calls, usage: sumUsage([result]) };
    for (const [id, { choice, picks = [choice, choice], orders = [] }] of Object.entries(result.answers)) {
      const isClear = picks.every(Boolean);
      const sum = orders.reduce((total, { probabilities }) => total + probabilities.yes, 0);
      const strength = isClear && judge.hasProbabilities ? sum / 2 : null;
      answers[id] = { yesFirst: picks[0], noFirst: picks[1], strength } as Picks;
      if (!isClear) source = { ...source, failure: "malformed_reply" };
    }
  } catch (error) {
    source = { failure: failureOf(error as JevError), calls: 1, usage: sumUsage([error as JevError]) };
  }
  return { ...source, answers, wallMs: performance.now() - startedAt };
}

/** One try, as a prompt is waiting and the next is the retry. A conversation keeps the pause in its own history. */
export function judgeReader(judge: OpenJudge, timeoutMs = 3000): ModelReader {
  return {
    kind: "model",
    provider: judge.provider,
    poll: (survey) => pollJudge(judge, survey, { timeoutMs, isPaced: true }),
  };
}

/** Asks about an excerpt of a coding prompt. Never rejects, and never outlasts the reader's deadline. */
export async function takeReading(
  reader: ModelReader | OptionReader<string>,
  subjects: readonly Subject[],
  state: string,
  isOneOrder = false,
): Promise<Reading> {
  const poll = await asModel(reader)
    .poll({ state, questions: questionsAbout(subjects), isOneOrder })
    .catch((): Poll => ({ answers: {}, failure: "reader_error" }));
  return checkPoll(FEATURES, subjects, poll);
}

/** How a reader answered one fixed question. `failure` is null if it is up. */
export type Probe = Pick<Reading, "provider" | "model" | "wallMs" | "failure">;

/** The question carries nothing of the user's. Never rejects. */
export async function probeReader(reader: Reader): Promise<Probe> {
  if (reader.kind === "classifier")
    return { provider: reader.provider, model: null, wallMs: 0, failure: null };
  const state = "task: Correct a spelling mistake in the README.";
  const { provider, model, wallMs, failure } = await takeReading(reader, ["security"], state, true);
  return { provider, model, wallMs, failure };
}
