import type { Completion, CompletionRequest } from "@evenhand/jev-client";
import type { Host } from "./host.ts";

export async function askSmallModel(
  host: Host,
  { signal, ...request }: CompletionRequest,
): Promise<Completion> {
  // With no effort set, the model may think before it answers.
  const reply = await host.complete(
    { ...request, model: "haiku", maxTokens: 100, effort: "low" },
    { signal },
  );
  if (!reply.isAnswered) return { failure: reply.reason === "aborted" ? "timeout" : reply.reason };
  return {
    text: reply.text,
    model: reply.model,
    usage: { inputTokens: reply.usage.input_tokens, outputTokens: reply.usage.output_tokens },
  };
}
