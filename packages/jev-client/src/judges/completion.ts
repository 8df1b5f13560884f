/** One request to a chat model. */
export interface CompletionRequest {
  readonly system: string;
  readonly prompt: string;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/** The model's text, or a short code for why there is none. A `JevErrorCode` is understood best. */
export type Completion =
  | {
      readonly text: string;
      /** The model that answered, as `provider/id` where the host knows both. */
      readonly model?: string | undefined;
      readonly usage?: { readonly inputTokens: number; readonly outputTokens: number };
    }
  | { readonly failure: string };
