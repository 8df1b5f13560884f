import type { JevError, JevErrorCode } from "../../http/jev-error.ts";
import { isLoopback } from "../../http/proxy.ts";
import type { HttpResponse } from "../../http/transport.ts";
import { PROVIDERS, type Provider } from "../providers.ts";
import { type Exchange, errorIn, parseBody } from "./exchange.ts";
import { fieldAtFault, problemIn, serverText } from "./problem.ts";

/** Every server has words of its own for this, and changes them. What they share is an excess, and of what. */
const TOO_MANY_TOKENS = new RegExp(
  [
    /(?:exceed|longer than|larger than|greater than|more than|overflow|too (?:long|large)|not fit).{0,60}(?:context(?! deadline)|n_ctx|(?:model|sequence|input|prompt).len)/,
    /context.(?:size|length|window|limit).{0,60}(?:exceed|overflow|too small|not enough|of only)|maximum context length/,
    /(?:prompt|input|state|messages?) (?:is |was |are )?too (?:long|large)|too large to process/,
    /max_tokens_exceeded|too many (?:input )?tokens|has \d+ tokens; expected|token count.{0,30}exceeds/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);
const UNKNOWN_MODEL =
  /model_not_found|(?:unknown|invalid|no such|not a valid) model|\bmodel\b.{0,120}(?:not found|does not exist)/i;

const NO_KEY_SENT =
  'The server wants a key, and none was sent. Pass apiKey or, if it is a relay to TypeSafe, name the provider "typesafe".';

/** What a local server needs to have the System One route, as a sentence. Empty for any other. */
export function versionAdvice(url: string, { name, needs }: Provider): string {
  if (!url.endsWith("/v1/systemone")) return "";
  // Their ports do not say which of the local servers it is.
  const isUnnamed = name === "custom" && isLoopback(new URL(url));
  const all = Object.values(PROVIDERS).flatMap((preset) => preset.needs ?? []);
  const needed = needs ?? (isUnnamed ? `one of ${all.join(", ")}` : undefined);
  return needed ? ` This route needs ${needed}, with a decision model.` : "";
}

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

export const codeOfStatus = (status: number): JevErrorCode =>
  BY_STATUS[status] ?? (status >= 500 ? "server_error" : status < 400 ? "redirect" : "bad_request");

const SUMMARIES: Partial<Record<JevErrorCode, string>> = {
  redirect: "The server redirected, and redirects are never followed. Check the base URL.",
  blocked:
    "A firewall blocked this request's content, as it may for shell commands. The key is not at fault.",
  authentication: "The API key is missing or was refused.",
  billing: "The account has no credit.",
  forbidden: "This key may not do that.",
  invalid_config: "A proxy wants a user and password, or refused them.",
  request_too_large: "The request is too large for the server.",
  rate_limited: "The rate limit was reached.",
  too_many_tokens: "The state has too many tokens.",
  unsupported: "This server or model does not answer System One questions.",
  server_error: "The server failed.",
  unknown_model: "The server has no such model.",
  not_found: "Nothing is at this URL. Check the base URL.",
  bad_request: "The request was refused.",
};

export function classify({ status, body }: HttpResponse, json: unknown): JevErrorCode {
  const code = codeOfStatus(status);
  const { kind, message } = problemIn(json ?? body);
  const said = `${kind} ${message}`.slice(0, 1000);
  if (status === 403 && body.trimStart().startsWith("<")) return "blocked";
  if (status === 403 && kind === "authentication_error") return "authentication";
  // OpenAI reports an empty account as a rate limit.
  if (status === 429 && kind === "insufficient_quota") return "billing";
  const isRefused = code === "bad_request" || code === "not_found";
  // Some local servers report this as a failure of their own.
  if ((isRefused || status >= 500) && TOO_MANY_TOKENS.test(said)) return "too_many_tokens";
  return isRefused && UNKNOWN_MODEL.test(said) ? "unknown_model" : code;
}

export function retryAfterMs({ headers }: HttpResponse, now: number): number | undefined {
  const amount = (value = ""): number => (/^\d+(?:\.\d+)?$/.test(value.trim()) ? Number(value) : Number.NaN);
  const after = headers["retry-after"] ?? "";
  const untilDate = /^\s*[a-z]{3}/i.test(after) ? Math.max(0, Date.parse(after) - now) : Number.NaN;
  return [amount(headers["retry-after-ms"]), amount(after) * 1000, untilDate].find(Number.isFinite);
}

/** The error for a response that is not a 2xx. The status decides; a gateway's wording can mislead. */
export function readFailure(exchange: Exchange, provider: Provider, now: number): JevError {
  const { response, url } = exchange;
  const json = parseBody(response);
  const code = classify(response, json);
  const lacksKey = !exchange.hasKey && (code === "authentication" || code === "forbidden");
  const summary = lacksKey ? NO_KEY_SENT : SUMMARIES[code];
  const advice = code === "not_found" ? versionAdvice(url, provider) : "";
  const { field, question } = fieldAtFault(exchange, json);
  const said = `${field && ` At ${field}.`}${serverText(exchange, json)}`;
  return errorIn(exchange, code, `${summary}${advice} (HTTP ${response.status} from ${url})${said}`, {
    retryAfterMs: retryAfterMs(response, now),
    question,
    proxyFault: response.status === 407 ? "proxy_login" : undefined,
  });
}
