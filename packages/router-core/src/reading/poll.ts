// Every reader that is shown options is asked through `openJudge`, which reorders them and keeps the deadline.
import type { CallOptions, ChoiceQuestion, JevError, JudgeRequest, OpenJudge } from "@evenhand/jev-client";
import { bothOrders, choice, openJudge } from "@evenhand/jev-client";
import { FEATURES } from "../model/route.ts";
import { questionsAbout } from "./questions.ts";
import type { Answer, ModelReader, OptionReader, Picks, Poll, Reader, Subject, Survey } from "./reader.ts";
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

/** The reader is the judge. Its own answers add what a judge's have no place for: who gave each, or why nobody did. */
async function pollOptionReader(reader: OptionReader<string>, survey: Survey): Promise<Poll> {
  const { provider, deadlineMs } = reader;
  const heard: Answer[] = [];
  let calls = 0;
  async function ask({ questions: shown, signal }: JudgeRequest) {
    const questions = Object.entries(shown).map(([id, question]) => {
      const isYesFirst = (question as ChoiceQuestion).options[0]?.label === "yes";
      const text = String(question.instructions);
      const options = isYesFirst ? (["yes", "no"] as const) : (["no", "yes"] as const);
      return { id, feature: id, text, options };
    });
    const reply = await reader.ask({ state: survey.state, questions, signal: signal as AbortSignal });
    const answers = reply.answers.map(({ id, choice, failure }) => [id, !failure && { choice }]);
    heard.push(...reply.answers);
    calls += reply.calls ?? 1;
    return { answers: Object.fromEntries(answers), usage: reply.usage };
  }
  const judge = { provider, hasProbabilities: false, ask };
  const poll = await judgeReader(openJudge({ judge }), deadlineMs).poll(survey);
  const stranger = heard.find((answer) => (answer.provider ?? provider) !== provider);
  const latencies = heard.map(({ latencyMs }) => Number(latencyMs)).filter((ms) => ms >= 0);
  return {
    ...poll,
    failure: stranger ? "wrong_provider" : (heard.find(({ failure }) => failure)?.failure ?? poll.failure),
    provider: stranger?.provider ?? poll.provider,
    model: (stranger ?? heard.find(({ model }) => model))?.model,
    receipts: heard.flatMap(({ receipt }) => receipt ?? []),
    calls,
    providerMs: latencies.length > 0 ? Math.round(latencies.reduce((sum, ms) => sum + ms)) : null,
  };
}

export function asModel(reader: ModelReader | OptionReader<string>): ModelReader {
  if (reader.kind === "model") return reader;
  const { provider, filter } = reader;
  return { kind: "model", provider, filter, poll: (survey) => pollOptionReader(reader, survey) };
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
