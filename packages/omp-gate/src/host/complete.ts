import type { Completion, CompletionRequest } from "@evenhand/jev-client";
import type { Context, Model } from "./omp.ts";

/** Room for a backend that reasons although it was told not to. */
const MAX_TOKENS = 1024;

interface Reply {
  readonly stopReason: string;
  readonly errorStatus?: number;
  readonly content: readonly { readonly type: string; readonly text?: string }[];
  readonly usage: { readonly input: number; readonly output: number };
}

/** The part of `@oh-my-pi/pi-ai` that is used. */
export interface ModelLibrary {
  completeSimple(model: Model, context: object, options: object): Promise<Reply>;
  isContextOverflow(reply: Reply): boolean;
}

let loadLibrary: () => Promise<ModelLibrary>;

/** OMP resolves its own packages only in the entry, so the entry hands the import over. */
export function useModelLibrary(load: () => Promise<ModelLibrary>): void {
  loadLibrary = load;
}

const FAILURES: Readonly<Record<number, string>> = {
  401: "authentication",
  402: "billing",
  403: "forbidden",
  404: "unknown_model",
  429: "rate_limited",
};

/** Asks OMP's `@smol` model on the person's login. Never rejects, and drops error messages, which may quote a key. */
export async function complete(
  { models, modelRegistry, sessionManager }: Context,
  { system, prompt, signal }: CompletionRequest,
): Promise<Completion> {
  try {
    if (!models) return { failure: "not_offered" };
    const model = models.resolve("@smol") ?? models.current();
    if (!model) return { failure: "unknown_model" };
    const library = await loadLibrary();
    const reply = await library.completeSimple(
      model,
      { systemPrompt: [system], messages: [{ role: "user", content: prompt, timestamp: Date.now() }] },
      {
        apiKey: modelRegistry.resolver(model, sessionManager.getSessionId()),
        maxTokens: MAX_TOKENS,
        disableReasoning: true,
        temperature: 0,
        signal,
      },
    );
    // A failed request resolves too, with whatever text had arrived.
    if (reply.stopReason === "aborted") return { failure: "timeout" };
    if (reply.stopReason === "error") {
      if (library.isContextOverflow(reply)) return { failure: "too_many_tokens" };
      return { failure: FAILURES[reply.errorStatus ?? 0] ?? "server_error" };
    }
    // A reply that was cut off is no answer, and no outage either.
    const parts = reply.stopReason === "stop" ? reply.content : [];
    return {
      text: parts.map((part) => (part.type === "text" ? part.text : "")).join(""),
      model: `${model.provider}/${model.id}`,
      usage: { inputTokens: reply.usage.input, outputTokens: reply.usage.output },
    };
  } catch {
    return { failure: signal.aborted ? "timeout" : "connection" };
  }
}
