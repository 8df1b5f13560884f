import { choice, isJevError, type JevClient } from "@evenhand/jev-client";
import type { OptionReader, Question, ReaderRequest, Reply } from "../../reading/reader.ts";
import { failedReply, mergeReplies } from "../../reading/replies.ts";

/** How to read with a System One server. */
export interface JevReaderOptions {
  /** Default 3,000. */
  readonly deadlineMs?: number | undefined;
}

/** These concern one prompt, and say nothing of the reader's health. */
const ABOUT_CONTENT = ["blocked", "refusal", "too_many_tokens", "state_truncated"];

/** With less of its probability on the labels, the model was about to say something else. */
const LEAST_LABEL_MASS = 0.5;

export function readerFailure(code: string): string {
  // Only the reading's deadline ever cancels a request.
  if (code === "cancelled") return "timeout";
  return ABOUT_CONTENT.includes(code) ? "content_refused" : code;
}

export const failureOf = (error: unknown): string =>
  isJevError(error) ? readerFailure(error.proxyFault ?? error.code) : "reader_error";

async function askOnce(client: JevClient, request: ReaderRequest, timeoutMs: number): Promise<Reply> {
  const { state, signal } = request;
  try {
    // A two-option choice, because a yes/no probability has no order to reverse.
    const questions = Object.fromEntries(
      request.questions.map(({ id, text, options }) => [id, choice(text, options)]),
    );
    const { answers, model, usage, requestId } = await client.ask({ state, questions, signal, timeoutMs });
    if (Object.values(answers).some(({ labelMass = 1 }) => labelMass < LEAST_LABEL_MASS))
      return failedReply(request.questions, "malformed_reply");
    return {
      answers: Object.entries(answers).map(([id, answer]) => ({
        id,
        choice: answer.choice,
        strength: answer.probabilities.yes,
        model,
        receipt: requestId,
      })),
      usage: usage && { inputTokens: usage.inputTokens ?? 0, outputTokens: usage.outputTokens ?? 0 },
    };
  } catch (error) {
    return failedReply(request.questions, failureOf(error));
  }
}

/** One request a reading; one a question where the provider's questions would see each other. */
export function createJevReader(
  client: JevClient,
  { deadlineMs = 3000 }: JevReaderOptions = {},
): OptionReader {
  return {
    kind: "options",
    provider: client.provider.name,
    deadlineMs,
    async ask(request) {
      const batches: (readonly Question[])[] = client.provider.hasIndependentQuestions
        ? [request.questions]
        : request.questions.map((question) => [question]);
      return mergeReplies(
        await Promise.all(batches.map((questions) => askOnce(client, { ...request, questions }, deadlineMs))),
      );
    },
  };
}
