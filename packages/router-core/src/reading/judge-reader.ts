import { bothOrders, choice, isJevError, type JudgeRequest, type OpenJudge } from "@evenhand/jev-client";
import { keyOf } from "./questions.ts";
import type { OptionReader, ReaderRequest, Reply } from "./reader.ts";
import { failedReply, sumUsage } from "./replies.ts";

function failureOf(error: unknown): string {
  if (!isJevError(error)) return "reader_error";
  const { code, blame, proxyFault } = error;
  // Only the reading's deadline ever cancels a request.
  if (code === "cancelled") return "timeout";
  // A server that contradicts itself will do so on the next text too, so that cause must show.
  const isAboutText = blame === "request" && code !== "invalid_answer";
  return isAboutText ? "content_refused" : (proxyFault ?? code);
}

/** Puts a reading's questions to a judge, which does the reordering. Never rejects. */
export async function askJudge(
  judge: OpenJudge,
  { questions, ...request }: Omit<JudgeRequest, "questions"> & Pick<ReaderRequest<string>, "questions">,
): Promise<Reply> {
  try {
    // A two-option choice, because a yes/no probability has no order to reverse.
    const asked = Object.fromEntries(
      questions.map((question) => [keyOf(question), bothOrders(choice(question.text, ["yes", "no"]))]),
    );
    const { answers, model, usage, requestIds, requests } = await judge.ask({ ...request, questions: asked });
    return {
      calls: requests,
      usage: sumUsage([{ usage }]),
      answers: questions.map((question, index) => {
        const { id, options } = question;
        const order = options[0] === "yes" ? 0 : 1;
        const answer = answers[keyOf(question)];
        const pick = answer?.picks[order];
        if (!pick) return { id, choice: null, failure: "malformed_reply" };
        const strength = judge.hasProbabilities ? answer.orders[order].probabilities.yes : undefined;
        return { id, choice: pick, strength, model, receipt: requestIds[index] };
      }),
    };
  } catch (error) {
    return {
      ...failedReply(questions, failureOf(error)),
      usage: sumUsage(isJevError(error) ? [error] : []),
    };
  }
}

export function judgeReader(judge: OpenJudge, deadlineMs = 3000): OptionReader<string> {
  return {
    kind: "options",
    provider: judge.provider,
    deadlineMs,
    // One try, as a prompt is waiting and the next is the retry. A conversation keeps the pause in its own history.
    ask: (request) => askJudge(judge, { ...request, timeoutMs: deadlineMs, isPaced: true }),
  };
}
