/** Why a call failed. Branch on this, not on the message. */
export type JevErrorCode =
  // Before anything is sent.
  | "invalid_config"
  | "missing_key"
  | "invalid_question"
  | "invalid_state"
  | "paused"
  | "over_budget"
  // On the way.
  | "connection"
  | "timeout"
  | "cancelled"
  | "redirect"
  | "response_too_large"
  // The server said no.
  | "authentication"
  | "billing"
  | "forbidden"
  | "blocked"
  | "bad_request"
  | "too_many_tokens"
  | "request_too_large"
  | "unknown_model"
  | "not_found"
  | "rate_limited"
  | "unsupported"
  | "server_error"
  // The server said yes, but the reply cannot be used.
  | "not_json"
  | "invalid_response"
  | "invalid_answer"
  | "refusal"
  | "state_truncated"
  | "model_thinks"
  | "unsupported_dialect";

/** How a proxy was at fault: its variable is unusable, it wants a login, or it gave no connection. */
export type ProxyFault = "proxy_invalid" | "proxy_login" | "proxy_failed";

/**
 * Where the cause of a failure lies: with this one `request`, so that the next may pass; in the `setup`; with the
 * `service`; or with the `caller`, who cancelled.
 */
export type Blame = "request" | "setup" | "service" | "caller";

/** Tokens as the server counted them, summed over the requests of one call. */
export interface Usage {
  readonly inputTokens?: number;
  readonly outputTokens?: number;
}

const MARKER = Symbol.for("@evenhand/jev-client/error");
const RETRYABLE: JevErrorCode[] = ["connection", "timeout", "rate_limited", "server_error", "paused"];
const BLAMES: Partial<Record<JevErrorCode, Blame>> = {
  invalid_config: "setup",
  missing_key: "setup",
  model_thinks: "setup",
  invalid_question: "request",
  invalid_state: "request",
  blocked: "request",
  refusal: "request",
  too_many_tokens: "request",
  request_too_large: "request",
  state_truncated: "request",
  over_budget: "caller",
  cancelled: "caller",
};

type Details = Partial<Omit<JevError, keyof Error | "code" | "retryable">>;

/** The only error that the client throws. It holds no key, state, body or cause, so it is safe to log. */
export class JevError extends Error {
  override readonly name = "JevError";
  declare readonly code: JevErrorCode;
  /** Whether the same call may succeed later. */
  declare readonly retryable: boolean;
  declare readonly blame: Blame;
  declare readonly status: number | undefined;
  declare readonly requestId: string | undefined;
  /** How long the server asked to be left alone. */
  declare readonly retryAfterMs: number | undefined;
  /** The id of the question at fault. */
  declare readonly question: string | undefined;
  /** Set where a proxy, and not the server, is the cause. */
  declare readonly proxyFault?: ProxyFault | undefined;
  /** What the call was billed, although it gave no answer. */
  declare readonly usage: Usage | undefined;

  constructor(code: JevErrorCode, message: string, details: Details = {}) {
    super(message);
    Object.assign(this, details);
    this.code = code;
    this.retryable = RETRYABLE.includes(code);
    this.blame = details.blame ?? BLAMES[code] ?? "service";
    Object.defineProperty(this, MARKER, { value: true });
  }
}

/** Unlike `instanceof`, this also holds across two installed or bundled copies of the package. */
export const isJevError = (error: unknown): error is JevError => error instanceof Object && MARKER in error;

export const invalidConfig = (message: string): JevError => new JevError("invalid_config", message);
