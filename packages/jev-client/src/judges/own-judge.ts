import { JevError } from "../http/jev-error.ts";
import type { Answer } from "../system-one/answers.ts";
import type { JevClient } from "../system-one/client.ts";
import { answerOf } from "../system-one/combine-orders.ts";
import { PROVIDERS } from "../system-one/providers.ts";
import { labelsOf, type Question } from "../system-one/questions.ts";
import { countOf, fieldsOf, isProbability, isRecord, textOf } from "../system-one/reply/fields.ts";
import { readAnswer } from "../system-one/reply/read-answer.ts";
import type { Backend, Vote } from "./backend.ts";
import type { Judge } from "./judge.ts";

export const isClient = (judge: unknown): judge is JevClient =>
  judge instanceof Object && "listModels" in judge && "timeoutMs" in judge;

/** The probabilities that a bare label or score stands for, with the confidence that came with it. */
function rowFor({ choice, score, confidence }: Record<string, unknown>, question: Question): number[] {
  const labels = labelsOf(question);
  if (question.type === "score")
    return labels.map((_, level) => Math.max(0, 1 - Math.abs(level - Number(score))));
  const lead = isProbability(confidence) ? confidence : 1;
  return labels.map((label) => (1 - lead) / labels.length + (label === choice ? lead : 0));
}

/** Fills in what the judge left out, and checks the whole as a server's answer. Undefined if it names no option. */
function checked(raw: unknown, id: string, question: Question): Answer | undefined {
  const sent = fieldsOf(raw);
  if (sent.agrees === false) return undefined;
  if (question.type === "bool")
    return isProbability(sent.probability)
      ? { ...sent, type: "bool", probability: sent.probability }
      : undefined;
  const given = fieldsOf(sent.probabilities);
  // Probabilities that were filled in here cannot contradict the answer.
  const strict = Object.keys(given).length > 0;
  const row = strict
    ? labelsOf(question).map((label) => (Object.hasOwn(given, label) ? (given[label] as number) : 0))
    : rowFor(sent, question);
  const { confidence, probabilities } = fieldsOf(answerOf(question, row));
  const whole = { ...sent, type: question.type, confidence: sent.confidence ?? confidence, probabilities };
  const answer = readAnswer(whole, question, { provider: PROVIDERS.custom, strict });
  if (!("flaw" in answer)) return { ...sent, ...answer } as Answer;
  if (answer.blame === undefined) return undefined;
  throw new JevError("invalid_answer", `The answer to "${id}" ${answer.flaw}.`, {
    question: id,
    blame: answer.blame,
  });
}

/** Any object with `ask`. Nothing that it gives is trusted. */
export function ownJudge(judge: Judge): Backend {
  const { provider, url, model, hasProbabilities } = fieldsOf(judge);
  const vote: Vote = async ({ state, questions, deadline, isPaced }) => {
    const timeoutMs = Math.max(1, deadline.remainingMs());
    const reply = fieldsOf(
      await judge.ask({ state, questions, signal: deadline.signal, timeoutMs, isPaced }),
    );
    if (!isRecord(reply.answers))
      throw new JevError("invalid_response", "The judge must give { answers }, by the questions' ids.");
    const { answers } = reply;
    const { inputTokens, outputTokens } = fieldsOf(reply.usage);
    return {
      answers: Object.fromEntries(
        Object.entries(questions).map(([id, question]) => [id, checked(answers[id], id, question)]),
      ),
      model: textOf(reply.model),
      usage: reply.usage
        ? { inputTokens: countOf(inputTokens) ?? 0, outputTokens: countOf(outputTokens) ?? 0 }
        : undefined,
      requestId: textOf(reply.requestId),
      requestIds: Array.isArray(reply.requestIds)
        ? reply.requestIds.flatMap((id) => textOf(id) ?? [])
        : undefined,
      requests: countOf(reply.requests),
    };
  };
  return {
    provider: textOf(provider) ?? textOf(fieldsOf(provider).name) ?? "own",
    url: textOf(url),
    model: textOf(model),
    hasProbabilities: hasProbabilities !== false,
    // A Jev client says whether its server's questions see each other. Of any other judge, assume that they do.
    layout: { isTogether: fieldsOf(provider).hasIndependentQuestions === true, keepsIds: true },
    connect() {
      if (typeof judge?.ask === "function") return vote;
      throw new JevError("invalid_config", "A judge must have a method ask({ state, questions }).");
    },
  };
}
