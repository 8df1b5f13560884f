import type { Question, Reply, Usage } from "./reader.ts";

/** The reply of a reader that could answer none of its questions. */
export function failedReply(questions: readonly Question<string>[], failure: string): Reply {
  return { answers: questions.map(({ id }) => ({ id, choice: null, failure })) };
}

/** Undefined if none of them reported any. */
export function sumUsage(all: readonly { readonly usage?: Partial<Usage> | null }[]): Usage | undefined {
  const total = (key: keyof Usage): number => all.reduce((sum, { usage }) => sum + (usage?.[key] ?? 0), 0);
  if (!all.some(({ usage }) => usage)) return undefined;
  return { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") };
}
