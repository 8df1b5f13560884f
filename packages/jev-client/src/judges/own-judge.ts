import { invalidConfig, isJevError, JevError, type JevErrorCode } from "../http/jev-error.ts";
import type { Answer } from "../system-one/answers.ts";
import type { JevClient } from "../system-one/client.ts";
import { countOf, fieldsOf, isProbability, isRecord, mapValues, textOf } from "../system-one/fields.ts";
import { answerOf, rowOfChoice, rowOfScore } from "../system-one/probabilities.ts";
import { PROVIDERS } from "../system-one/providers.ts";
import { labelsOf, type Question } from "../system-one/questions.ts";
import { readAnswer } from "../system-one/read-answer.ts";
import { codeOfStatus } from "../system-one/read-failure.ts";
import type { Backend, Judge, Vote } from "./judge.ts";

export const isClient = (judge: unknown): judge is JevClient =>
  ["listModels", "timeoutMs"].every((name) => name in fieldsOf(judge));

/** Of another's error only a plain code and the status are kept: its message could hold a key or the state. */
export function asJevError(error: unknown): JevError {
  if (isJevError(error)) return error;
  const { code, name, statusCode, status: given = statusCode, retryAfterMs } = fieldsOf(error);
  const status = countOf(given);
  const word = textOf(code)?.match(/^[a-z_]{1,40}$/)?.[0] as JevErrorCode | undefined;
  const what = word ?? textOf(name)?.match(/^\w{1,40}$/) ?? "an error";
  // Only the caller's signal makes a cancellation, and that has been settled before a judge can report it.
  const own = status ? codeOfStatus(status) : word === "cancelled" ? "timeout" : (word ?? "server_error");
  const message = `The judge failed with ${what}${status ? ` (HTTP ${status})` : ""}.`;
  return new JevError(own, message, { status, retryAfterMs: countOf(retryAfterMs) });
}

/** Fills in what the judge left out, and checks the whole as a server's answer. Undefined if it names no option. */
function checked(id: string, sent: Record<string, unknown>, question: Question): Answer | undefined {
  const { type } = question;
  const { choice, score, confidence, probability } = sent;
  if (sent.agrees === false) return undefined;
  if (type === "bool") return isProbability(probability) ? { ...sent, type, probability } : undefined;
  const labels = labelsOf(question);
  const given = new Map(Object.entries(fieldsOf(sent.probabilities)));
  // Probabilities that were filled in here cannot contradict the answer.
  const strict = given.size > 0;
  const row = strict
    ? labels.map((label) => (given.has(label) ? (given.get(label) as number) : 0))
    : type === "score"
      ? rowOfScore(Number(score), labels)
      : rowOfChoice(choice, labels, isProbability(confidence) ? confidence : 1);
  const whole = { ...answerOf(question, row), choice, score, ...(confidence != null && { confidence }) };
  const answer = readAnswer(id, whole, question, { provider: PROVIDERS.custom, strict });
  return answer && ({ ...sent, ...answer } as Answer);
}

/** Any object with `ask`. Nothing that it gives is trusted. */
export function ownJudge(judge: Judge): Backend {
  const { provider, url, model, hasProbabilities } = fieldsOf(judge);
  const vote: Vote = async (ballot, { signal, remainingMs, isPaced }) => {
    const reply = fieldsOf(await judge.ask({ ...ballot, signal, timeoutMs: remainingMs(), isPaced }));
    const { answers, usage } = reply;
    if (!isRecord(answers))
      throw new JevError("invalid_response", "The judge must give { answers }, by the questions' ids.");
    return {
      answers: mapValues(ballot.questions, (question, id) => checked(id, fieldsOf(answers[id]), question)),
      model: textOf(reply.model),
      usage: isRecord(usage)
        ? { inputTokens: countOf(usage.inputTokens) ?? 0, outputTokens: countOf(usage.outputTokens) ?? 0 }
        : undefined,
      requestId: textOf(reply.requestId),
    };
  };
  return {
    provider: textOf(fieldsOf(provider).name ?? provider) ?? "own",
    url: textOf(url),
    model: textOf(model),
    hasProbabilities: hasProbabilities !== false,
    // A Jev client says whether its server's questions see each other. Of any other judge, assume that they do.
    layout: { isTogether: fieldsOf(provider).hasIndependentQuestions === true, keepsIds: true },
    connect() {
      if (typeof judge?.ask === "function") return vote;
      throw invalidConfig("A judge must have a method ask({ state, questions }).");
    },
  };
}
