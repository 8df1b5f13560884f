import type { Question, Reply, Usage } from "./reader.ts";

/** The reply of a reader that could answer none of its questions. */
export function failedReply(questions: readonly Question<string>[], failure: string): Reply {
  return { answers: questions.map(({ id }) => ({ id, choice: null, failure })) };
}

/** Undefined if none of them reported any. */
export function sumUsage(usages: readonly (Usage | null | undefined)[]): Usage | undefined {
  const total = (key: keyof Usage): number => usages.reduce((sum, usage) => sum + (usage?.[key] ?? 0), 0);
  return usages.some(Boolean)
    ? { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") }
    : undefined;
}

/** Joins the replies to the several calls of one reading. */
export function mergeReplies(replies: readonly Reply[]): Reply {
  const usage = sumUsage(replies.map((reply) => reply.usage));
  const calls = replies.reduce((total, reply) => total + (reply.calls ?? 1), 0);
  return { answers: replies.flatMap((reply) => reply.answers), calls, usage };
}
