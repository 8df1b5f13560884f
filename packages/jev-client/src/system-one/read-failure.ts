import { JevError, type JevErrorCode } from "../http/jev-error.ts";
import type { HttpResponse } from "../http/transport.ts";
import { fieldsOf, textOf } from "./fields.ts";

/** Every server has words of its own for this, and changes them. What they share is an excess, and of what. */
const TOO_MANY_TOKENS = [
  /(?:exceed|longer than|larger than|greater than|more than|overflow|too (?:long|large)|not fit).{0,60}(?:context(?! deadline)|n_ctx|(?:model|sequence|input|prompt).len)/i,
  /context.(?:size|length|window|limit).{0,60}(?:exceed|overflow|too small|not enough|of only)|maximum context length/i,
  /(?:prompt|input|state|messages?) (?:is |was |are )?too (?:long|large)|too large to process/i,
  /max_tokens_exceeded|too many (?:input )?tokens|has \d+ tokens; expected|token count.{0,30}exceeds/i,
];
const UNKNOWN_MODEL =
  /model_not_found|(?:unknown|invalid|no such|not a valid) model|\bmodel\b.{0,120}(?:not found|does not exist)/i;

const BY_STATUS: Readonly<Record<number, JevErrorCode>> = {
  401: "authentication",
  402: "billing",
  403: "forbidden",
  404: "not_found",
  407: "invalid_config",
  408: "server_error",
  413: "request_too_large",
  429: "rate_limited",
  501: "unsupported",
};

export const TOO_LONG = "The text is too long for the judge's model.";

/** The cause and the remedy of each way in which a server says no. */
export const REFUSALS = {
  redirect: "The server redirected. Give its final URL.",
  authentication: "The API key is missing or was refused. Check it.",
  billing: "The account has no credit. Add some.",
  forbidden: "This key may not do that. Check its permissions.",
  blocked:
    "The service's firewall refused this text, as it may for shell commands and system paths. The key and the service are fine; other wording may pass.",
  bad_request: "The service refused the request. Check the provider and the model.",
  too_many_tokens: TOO_LONG,
  request_too_large: TOO_LONG,
  unknown_model: "The service has no such model. Name one that it has.",
  not_found:
    "Nothing is at that URL. Check it. A local server needs Ollama 0.35, llama.cpp b11361, vLLM 0.32 or later; an older one can judge as the provider chat.",
  rate_limited: "The service's rate limit was reached. Wait, or raise it.",
  unsupported:
    "The model does not answer System One questions. Serve one that does, or ask it as the provider chat.",
  server_error: "The service failed. The next request may pass.",
  unsupported_dialect: "The URL speaks Vercel's or Cloudflare's own dialect. Give the one for System One.",
  proxy_login:
    "The proxy wants a user and password, or refused them. Put them in its URL, as user:password@host.",
};

export const refusal = (code: keyof typeof REFUSALS & JevErrorCode): JevError =>
  new JevError(code, REFUSALS[code]);

/** The first problem that a body names, in any of the servers' layouts. A 422's `input` can echo the request, and is not read. */
export function problemIn(json: unknown): { kind: string; message: string; path: readonly unknown[] } {
  const { detail, error, errors } = fieldsOf(json);
  const [problem] = [
    [detail, error, errors].find((value) => textOf(value) || value instanceof Object) ?? json,
  ].flat();
  const { error_type, type, message, msg, loc, param } = fieldsOf(problem);
  const path = Array.isArray(loc) ? loc : (textOf(param)?.split(".") ?? []);
  return {
    kind: textOf(error_type ?? type) ?? "",
    message: textOf(message ?? msg ?? problem) ?? "",
    path: path[0] === "body" ? path.slice(1) : path,
  };
}

export const codeOfStatus = (status: number): JevErrorCode =>
  BY_STATUS[status] ?? (status >= 500 ? "server_error" : status < 400 ? "redirect" : "bad_request");

/** The code of a response that is not a 2xx. The status decides; a gateway's wording can mislead. */
export function classify({ status, body }: HttpResponse, json: unknown): JevErrorCode {
  const code = codeOfStatus(status);
  const { kind, message } = problemIn(json ?? body);
  const said = `${kind} ${message}`.slice(0, 1000);
  if (status === 403 && /^\s*</.test(body)) return "blocked";
  if (status === 403 && kind === "authentication_error") return "authentication";
  // OpenAI reports an empty account as a rate limit.
  if (status === 429 && kind === "insufficient_quota") return "billing";
  const isRefused = code === "bad_request" || code === "not_found";
  // Some local servers report this as a failure of their own.
  if ((isRefused || status >= 500) && TOO_MANY_TOKENS.some((words) => words.test(said)))
    return "too_many_tokens";
  return isRefused && UNKNOWN_MODEL.test(said) ? "unknown_model" : code;
}

export function retryAfterMs({ headers }: HttpResponse, now: number): number | undefined {
  const amount = (value = ""): number => Number(/^\s*\d+(?:\.\d+)?\s*$/.exec(value)?.[0]);
  const after = headers["retry-after"] ?? "";
  const untilDate = /^\s*[a-z]{3}/i.test(after) ? Math.max(0, Date.parse(after) - now) : undefined;
  return [amount(headers["retry-after-ms"]), amount(after) * 1000, untilDate].find(Number.isFinite);
}
