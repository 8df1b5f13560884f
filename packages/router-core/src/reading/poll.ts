// Every reader that is shown options is asked through `openJudge`, which reorders them and keeps the deadline.
import {
  bothOrders,
  type CallOptions,
  type ChoiceQuestion,
  choice,
  type JevError,
  type JudgeRequest,
  type OpenJudge,
  openJudge,
} from "@evenhand/jev-client";
import { FEATURES } from "../model/route.ts";
import { questionsAbout } from "./questions.ts";
import type {
  Answer,
  ModelReader,
  OptionReader,
  Picks,
  Poll,
  Question,
  Reader,
  Source,
  Subject,
  Survey,
} from "./reader.ts";
import { checkPoll, type Reading, sumUsage } from "./reading.ts";

function failureOf({ code, blame, proxyFault }: JevError): string {
  // A server that contradicts itself will do so on the next text too, so that cause must show.
  return blame === "request" && code !== "invalid_answer" ? "content_refused" : (proxyFault ?? code);
}

/** Never rejects. */
export async function pollJudge(
  judge: OpenJudge,
  { state, questions, isOneOrder }: Survey,
  options: CallOptions,
): Promise<Poll> {
  const startedAt = performance.now();
  // A two-option choice, because a yes/no probability has no order to reverse.
  const asked = Object.entries(questions).map(([id, text]) => {
    const question = choice(text, ["yes", "no"]);
    return [id, isOneOrder ? question : bothOrders(question)] as const;
  });
  const poll = await judge.ask({ ...options, state, questions: Object.fromEntries(asked) }).then(
    (result): Poll => {
      const answers = Object.entries(result.answers).map(([id, answer]) => {
        const { picks: [yesFirst, noFirst] = [answer.choice, answer.choice], orders = [] } = answer;
        const sum = orders.reduce((total, { probabilities }) => total + probabilities.yes, 0);
        return [
          id,
          {
            yesFirst,
            noFirst,
            strength: judge.hasProbabilities && yesFirst && noFirst ? sum / 2 : null,
          } as Picks,
        ] as const;
      });
      return {
        answers: Object.fromEntries(answers),
        failure: answers.every(([, picks]) => picks.yesFirst && picks.noFirst) ? null : "malformed_reply",
        provider: judge.provider,
        model: result.model,
        receipts: result.requestIds,
        calls: result.requests,
        usage: sumUsage([result]),
      };
    },
    (error): Poll => ({ answers: {}, failure: failureOf(error), calls: 1, usage: sumUsage([error]) }),
  );
  return { ...poll, wallMs: performance.now() - startedAt };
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
    const questions = Object.entries(shown).map(([id, question]): Question<string> => {
      const isYesFirst = (question as ChoiceQuestion).options[0]?.label === "yes";
      const text = String(question.instructions);
      return { id, feature: id, text, options: isYesFirst ? ["yes", "no"] : ["no", "yes"] };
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

/** Stands in for a reader that cannot be set up, so that the cause shows in labels and records like any failure. */
export const unavailableReader = (provider: string, failure: string): ModelReader => ({
  kind: "model",
  provider,
  poll: async () => ({ answers: {}, failure }),
});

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
export type Probe = Pick<Source, "provider" | "model" | "wallMs" | "failure">;

/** The question carries nothing of the user's. Never rejects. */
export async function probeReader(reader: Reader): Promise<Probe> {
  if (reader.kind === "classifier")
    return { provider: reader.provider, model: null, wallMs: 0, failure: null };
  const state = "task: Correct a spelling mistake in the README.";
  const { provider, model, wallMs, failure } = await takeReading(reader, ["security"], state, true);
  return { provider, model, wallMs, failure };
}
